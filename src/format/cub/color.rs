//! Colours, written as `R,G,B`.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour as `0xRRGGBB`.
    pub fn packed(self) -> u32 {
        let [red, green, blue] = self.0;
        u32::from_be_bytes([0, red, green, blue])
    }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "{red},{green},{blue}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorFault {
    /// The colour is written as in `#ff8800`.
    Hex(Rgb),
    TrailingComma,
    /// A separator has no number on one side.
    Gap,
    NotANumber,
    /// Two numbers have only a space between them, though others have a comma.
    NoComma,
    Over255,
    /// The colour has only this many numbers.
    TooFew(usize),
    /// Something follows the third number.
    Extra,
}

/// Fails with the first of `color_faults`.
pub fn parse_color(value: &str) -> Result<Rgb, (ColorFault, Span)> {
    let (color, faults) = read_color(value);
    faults.into_iter().next().map_or(Ok(color), Err)
}

/// Each fault, with the part of `value` that it is in.
pub fn color_faults(value: &str) -> Vec<(ColorFault, Span)> {
    read_color(value).1
}

fn read_color(value: &str) -> (Rgb, Vec<(ColorFault, Span)>) {
    if let Some(color) = parse_hex(value) {
        return (color, vec![(ColorFault::Hex(color), 0..value.len())]);
    }
    let separator = [',', ';'].into_iter().find(|&separator| value.contains(separator));
    let mut reader = ColorReader { value, separator, offset: 0 };
    let mut color = Rgb([0; 3]);
    let mut faults = Vec::new();
    for index in 0..color.0.len() {
        let span = match reader.next_number(index) {
            Ok(span) => span,
            Err(fault) => {
                // What follows a word such as `#ff88` cannot be expected to be a list of numbers.
                if faults.iter().all(|(fault, _)| *fault == ColorFault::Over255) {
                    faults.push(fault);
                }
                break;
            }
        };
        let number = &value[span.clone()];
        match number.parse() {
            _ if !number.bytes().all(|byte| byte.is_ascii_digit()) => {
                faults.push((ColorFault::NotANumber, span))
            }
            Ok(channel) => color.0[index] = channel,
            Err(_) => faults.push((ColorFault::Over255, span)),
        }
        if index == color.0.len() - 1 {
            faults.extend(reader.fault_of_the_rest());
        }
    }
    // Text such as `light blue` is one mistake.
    if !value.contains(|character: char| character.is_ascii_digit()) {
        faults.truncate(1);
    }
    (color, faults)
}

struct ColorReader<'a> {
    value: &'a str,
    /// `None` if only blanks separate the numbers.
    separator: Option<char>,
    offset: usize,
}

impl ColorReader<'_> {
    fn next_number(&mut self, index: usize) -> Result<Span, (ColorFault, Span)> {
        let mut gap_start = self.offset;
        self.skip_blanks();
        if self.rest().is_empty() {
            return Err((ColorFault::TooFew(index), 0..self.value.len()));
        }
        if index > 0
            && let Some(separator) = self.separator
        {
            gap_start = self.offset;
            self.skip_separator(separator)?;
        }
        if self.rest().is_empty() {
            return Err((ColorFault::TooFew(index), gap_start..self.value.len()));
        }
        let span = self.next_word();
        if span.is_empty() {
            return Err((ColorFault::Gap, gap_start..span.end + 1));
        }
        self.offset = span.end;
        Ok(span)
    }

    fn fault_of_the_rest(&mut self) -> Option<(ColorFault, Span)> {
        self.skip_blanks();
        let fault = match self.rest() {
            "" => return None,
            "," => ColorFault::TrailingComma,
            _ => ColorFault::Extra,
        };
        Some((fault, self.offset..self.value.len()))
    }

    fn skip_separator(&mut self, separator: char) -> Result<(), (ColorFault, Span)> {
        if self.rest().starts_with(|first: char| first.is_ascii_digit()) {
            return Err((ColorFault::NoComma, self.next_word()));
        }
        if !self.rest().starts_with(separator) {
            return Err((ColorFault::NotANumber, self.next_word()));
        }
        self.offset += separator.len_utf8();
        self.skip_blanks();
        Ok(())
    }

    fn skip_blanks(&mut self) {
        self.offset = self.value.len() - self.rest().trim_start().len();
    }

    fn rest(&self) -> &str {
        &self.value[self.offset..]
    }

    fn next_word(&self) -> Span {
        let ends_word = |character: char| character.is_whitespace() || Some(character) == self.separator;
        let length = self.rest().find(ends_word).unwrap_or(self.rest().len());
        self.offset..self.offset + length
    }
}

/// Reads `#rgb`, `#rrggbb` or `0xrrggbb`.
fn parse_hex(value: &str) -> Option<Rgb> {
    let digits = ["#", "0x", "0X"].into_iter().find_map(|prefix| value.strip_prefix(prefix))?;
    if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let six_digits: String = match digits.len() {
        3 if value.starts_with('#') => digits.chars().flat_map(|digit| [digit, digit]).collect(),
        6 => digits.to_owned(),
        _ => return None,
    };
    let [_, red, green, blue] = u32::from_str_radix(&six_digits, 16).ok()?.to_be_bytes();
    Some(Rgb([red, green, blue]))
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
            ("#f80", Hex(Rgb([255, 136, 0])), "#f80"),
        ] {
            let (actual_fault, span) = parse_color(value).unwrap_err();
            assert_eq!(actual_fault, fault, "{value}");
            assert_eq!(&value[span], part, "{value}");
        }
    }
}
