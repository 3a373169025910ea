//! Every texture that a map uses, and where a problem with it is shown.

use std::borrow::Cow;
use std::collections::HashMap;

use glam::IVec2;

use crate::check::wording::{quoted, quoted_ending};
use crate::check::{Lookup, Problem, RuleInput};
use crate::format::cub::{KindTexture, Span};

pub struct NamedTexture<'a> {
    pub path: Cow<'a, str>,
    pub lookup: &'a Lookup,
    pub named_by: NamedBy,
}

pub enum NamedBy {
    /// All the spans that have the path, since one path on four walls is one mistake.
    Settings(Vec<Span>),
    /// The map does not have the path, so a problem stands on the first cell of the kind that shows it.
    ProjectFile { symbol: char, cell: IVec2, span: Span },
}

impl NamedTexture<'_> {
    /// Quotes this texture's path, or another spelling of it.
    pub fn quote(&self, path: &str) -> String {
        match self.named_by {
            NamedBy::Settings(_) => quoted(path),
            // The project's folder has been put before the path, and may be long.
            NamedBy::ProjectFile { .. } => quoted_ending(path),
        }
    }

    pub fn quoted_path(&self) -> String {
        self.quote(&self.path)
    }

    pub fn problem(&self, message: String, help: &str) -> Problem {
        match &self.named_by {
            NamedBy::Settings(spans) => {
                let later_spans = spans[1..].iter().cloned();
                Problem::new(spans[0].clone(), message, help).related(later_spans, "named here too")
            }
            NamedBy::ProjectFile { symbol, cell, span } => {
                let message = format!("{message}; the project file names it for `{symbol}`");
                Problem::new(span.clone(), &message, help).cells([*cell]).with_shared_cause(message)
            }
        }
    }
}

/// The textures that `has_problem` picks. It is asked first, because to find a kind's cell takes a pass over the grid.
pub fn textures_where<'a>(
    input: &RuleInput<'a>,
    has_problem: impl Fn(&str, &Lookup) -> bool,
) -> Vec<NamedTexture<'a>> {
    let mut textures = textures_of_settings(input, &has_problem);
    textures.extend(textures_of_kinds(input, &has_problem));
    textures
}

fn textures_of_settings<'a>(
    input: &RuleInput<'a>,
    has_problem: impl Fn(&str, &Lookup) -> bool,
) -> Vec<NamedTexture<'a>> {
    let text = &input.map.text;
    let mut textures: Vec<NamedTexture> = Vec::new();
    let mut indices_by_path = HashMap::new();
    for setting in &input.map.settings {
        let spans = setting.path_spans(text).into_iter().filter(|span| !span.is_empty());
        for (span, lookup) in spans.zip(input.textures.frames_of(setting.key)) {
            let path = &text[span.clone()];
            if !has_problem(path, lookup) {
                continue;
            }
            let index = *indices_by_path.entry(path).or_insert(textures.len());
            match textures.get_mut(index) {
                Some(NamedTexture { named_by: NamedBy::Settings(spans), .. }) => spans.push(span),
                _ => textures.push(NamedTexture {
                    path: path.into(),
                    lookup,
                    named_by: NamedBy::Settings(vec![span]),
                }),
            }
        }
    }
    textures
}

/// A kind that the map does not use is left out, since the map plays without it.
fn textures_of_kinds<'a>(
    input: &RuleInput<'a>,
    has_problem: impl Fn(&str, &Lookup) -> bool,
) -> Vec<NamedTexture<'a>> {
    let grid = &input.map.grid;
    let mut textures = Vec::new();
    for kind in grid.legend().kinds() {
        let own_file = if let KindTexture::File(file) = &kind.texture { Some(file) } else { None };
        let own = own_file.zip(input.textures.of_kind(kind.symbol));
        let used = kind.behavior.used_texture.as_ref().zip(input.textures.used_of_kind(kind.symbol));
        for (file, lookup) in own.into_iter().chain(used) {
            let path = file.to_string_lossy();
            if has_problem(&path, lookup)
                && let Some(cell) = grid.find_symbol(kind.symbol).next()
            {
                let named_by =
                    NamedBy::ProjectFile { symbol: kind.symbol, cell, span: input.map.cell_span(cell) };
                textures.push(NamedTexture { path, lookup, named_by });
            }
        }
    }
    textures
}
