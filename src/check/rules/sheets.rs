//! The rule about a sheet of frames that is cut the wrong way.

use std::slice;

use crate::check::rule::WARNING;
use crate::check::{Example, Findings, Lookup, Problem, Rule, RuleInput};
use crate::format::cub::{Kind, KindTexture};
use crate::format::texture::{Image, Picture, Sheet, is_visible};

pub static SHEET_LAYOUT: Rule = Rule {
    name: "sheet-layout",
    levels: WARNING,
    summary: "a picture seems to hold its frames in several rows, and `columns` is not set",
    explanation: "`frames` alone cuts a picture into slices from left to right. If the frames stand in several rows, \
        `columns` says how many are in each. If they really are thin and in one row, set `columns` equal to `frames`.",
    fix: None,
    wrong: Example::Project("cells.2 = { is = \"item\", texture = \"sheet.xpm\", frames = 4 }"),
    right: Example::Project("cells.2 = { is = \"item\", texture = \"sheet.xpm\", frames = 4, columns = 2 }"),
};

/// A frame that is at least this many times as high as it is wide is more likely a sliver of a sheet.
const SLIVER_RATIO: usize = 4;

pub fn check(input: &RuleInput, findings: &mut Findings) {
    let grid = &input.map.grid;
    for kind in grid.legend().kinds().iter().filter(|kind| kind.frames > 1 && kind.columns.is_none()) {
        let lookups = match kind.texture {
            KindTexture::Setting(key) => input.textures.frames_of(key),
            _ => input.textures.of_kind(kind.symbol).map_or(&[][..], slice::from_ref),
        };
        let mut pictures = lookups.iter().filter_map(Lookup::picture);
        if let Some((size, columns)) =
            pictures.find_map(|picture| Some((picture.size, missing_columns(picture, kind.frames)?)))
            && let Some(cell) = grid.find_symbol(kind.symbol).next()
        {
            findings.add(&SHEET_LAYOUT, || {
                let (message, help) = describe(kind, size, columns);
                Problem::new(input.map.cell_span(cell), &message, help)
                    .cells([cell])
                    .with_shared_cause(message)
            });
        }
    }
}

fn missing_columns(picture: &Picture, frames: u32) -> Option<usize> {
    let columns = likely_columns(picture.size, frames as usize)?;
    // A row of thin frames, such as lamp posts, has the size of a sheet too. But its frames look alike.
    let samples = picture.samples();
    let [in_one_row, in_columns] =
        [None, Some(columns as u32)].map(|columns| largest_change(&samples, Sheet::new(frames, columns)));
    (in_one_row * 2.0 >= in_columns).then_some(columns)
}

/// The largest mean difference between a frame and the next.
fn largest_change(image: &Image, sheet: Sheet) -> f64 {
    let frames = Vec::from_iter(sheet.frames_in([image.width, image.height]));
    let channels_at = |x: usize, y: usize| {
        let texel = image.texels[y * image.width + x];
        if is_visible(texel) { texel.to_be_bytes() } else { [0; 4] }
    };
    let mut largest = 0.0;
    for ([columns, rows], [next_columns, next_rows]) in frames.iter().zip(&frames[1..]) {
        let mut sum = 0;
        for (y, next_y) in rows.clone().zip(next_rows.clone()) {
            for (x, next_x) in columns.clone().zip(next_columns.clone()) {
                let pairs = channels_at(x, y).into_iter().zip(channels_at(next_x, next_y));
                sum += pairs.map(|(one, other)| u32::from(one.abs_diff(other))).sum::<u32>();
            }
        }
        largest = f64::max(largest, f64::from(sum) / (columns.len() * rows.len()) as f64);
    }
    largest
}

/// The number of columns that gives the squarest frames, if the size speaks against one row.
fn likely_columns([width, height]: [usize; 2], frames: usize) -> Option<usize> {
    // A frame's width is to its height as these two are to each other.
    let proportions = |columns: usize| [width * frames.div_ceil(columns), height * columns];
    let stretch = |columns: usize| {
        let [across, down] = proportions(columns);
        across.max(down) as f64 / across.min(down) as f64
    };
    let divides_evenly = |&columns: &usize| width % columns == 0 && height % frames.div_ceil(columns) == 0;
    let best =
        (1..frames).filter(divides_evenly).min_by(|&one, &other| stretch(one).total_cmp(&stretch(other)))?;
    let gives_slivers = width * SLIVER_RATIO <= height * frames;
    let gives_squares = stretch(best) == 1.0;
    (stretch(best) < stretch(frames) && (gives_slivers || gives_squares)).then_some(best)
}

fn describe(kind: &Kind, [width, height]: [usize; 2], columns: usize) -> (String, String) {
    let Kind { symbol, frames, .. } = kind;
    let message = format!(
        "the picture of `{symbol}` is {width}x{height}, so its {frames} frames are probably not in one row"
    );
    let help =
        format!("add `columns = {columns}` to `{symbol}` in cub3d.toml, or `columns = {frames}` if they are");
    (message, help)
}
