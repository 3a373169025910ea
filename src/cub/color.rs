//! `R,G,B` values.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// `0xRRGGBB`.
    pub fn packed(self) -> u32 {
        u32::from_be_bytes([0, self.0[0], self.0[1], self.0[2]])
    }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{},{},{}", self.0[0], self.0[1], self.0[2])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorFault {
    Hex(Rgb),
    TrailingComma,
    /// A separator with no number on one side.
    Gap,
    NotANumber,
    /// Two numbers with only a space between them, among commas.
    NoComma,
    Over255,
    TooFew(usize),
    Extra,
}

/// A fault comes with the part of `value` that is at fault.
pub fn parse_color(value: &str) -> Result<Rgb, (ColorFault, Span)> {
    if let Some(rgb) = hex(value) {
        return Err((ColorFault::Hex(rgb), 0..value.len()));
    }
    let separator = [',', ';'].into_iter().find(|&c| value.contains(c));
    let mut channels = [0; 3];
    let mut rest = value;
    let at = |rest: &str| value.len() - rest.len();
    for (index, channel) in channels.iter_mut().enumerate() {
        let mut before = at(rest);
        rest = rest.trim_start();
        if rest.is_empty() {
            return Err((ColorFault::TooFew(index), 0..value.len()));
        }
        if let Some(separator) = separator.filter(|_| index > 0) {
            let Some(after) = rest.strip_prefix(separator) else {
                let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
                let fault = if is_number { ColorFault::NoComma } else { ColorFault::NotANumber };
                return Err((fault, at(rest)..at(rest) + word(rest, Some(separator)).len()));
            };
            before = at(rest);
            rest = after.trim_start();
        }
        let number = word(rest, separator);
        let span = at(rest)..at(rest) + number.len();
        if number.is_empty() {
            let fault = if rest.is_empty() { ColorFault::TooFew(index) } else { ColorFault::Gap };
            return Err((fault, before..(span.end + 1).min(value.len())));
        }
        if !number.bytes().all(|b| b.is_ascii_digit()) {
            return Err((ColorFault::NotANumber, span));
        }
        *channel = number.parse().map_err(|_| (ColorFault::Over255, span))?;
        rest = &rest[number.len()..];
    }
    match rest.trim_start() {
        "" => Ok(Rgb(channels)),
        "," => Err((ColorFault::TrailingComma, value.len() - 1..value.len())),
        extra => Err((ColorFault::Extra, at(extra)..value.len())),
    }
}

fn word(text: &str, separator: Option<char>) -> &str {
    text.split(|c: char| c.is_whitespace() || Some(c) == separator).next().unwrap_or_default()
}

fn hex(value: &str) -> Option<Rgb> {
    let digits = ["#", "0x", "0X"].into_iter().find_map(|prefix| value.strip_prefix(prefix))?;
    let digits: Vec<u8> = digits.chars().map(|c| Some(c.to_digit(16)? as u8)).collect::<Option<_>>()?;
    match digits[..] {
        [r, g, b] if value.starts_with('#') => Some(Rgb([r * 17, g * 17, b * 17])),
        [r1, r0, g1, g0, b1, b0] => Some(Rgb([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_color() {
        for value in ["1,2,30", "1 , 2 ,\t30", "0001,02,030", "1;2; 30", "1 2  30"] {
            assert_eq!(parse_color(value), Ok(Rgb([1, 2, 30])), "{value}");
        }
    }

    #[test]
    fn a_fault_points_at_the_bad_part() {
        use ColorFault::*;
        for (value, fault, part) in [
            ("1,,2,3", Gap, ",,"),
            (",1,2,3", Gap, ","),
            ("1,2,3,", TrailingComma, ","),
            ("1,2,3 x", Extra, "x"),
            ("1,2,3,4", Extra, ",4"),
            ("+1,2,3", NotANumber, "+1"),
            ("1,2;3", NotANumber, "2;3"),
            ("1,2 3", NoComma, "3"),
            ("1,256,0", Over255, "256"),
            ("1,2", TooFew(2), "1,2"),
            ("1,2,", TooFew(2), ","),
            ("#ff8800", Hex(Rgb([255, 136, 0])), "#ff8800"),
        ] {
            let (found, span) = parse_color(value).unwrap_err();
            assert_eq!((found, &value[span]), (fault, part), "{value}");
        }
    }
}
