//! Gives a setting or a kind of cell the picture that the user has chosen. Each choice is one step of the history.

use std::sync::Arc;

use super::color;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::overlay::Tone;
use crate::app::{ChosenPicture, FileChoice, Target};
use crate::editor::{StepKind, kinds};
use crate::format::cub::{Key, Kind, KindTexture, Legend, Role};
use crate::level::Texts;
use crate::level::project::{CELLS, USED_TEXTURE, set_entry};

#[derive(Clone, Copy)]
pub enum PictureUse {
    Setting(Key),
    Walls,
    Kind(char),
    /// A switch that has been used.
    UsedKind(char),
    NewKind {
        symbol: char,
        role: Role,
    },
}

impl PictureUse {
    pub fn target(self) -> Target {
        match self {
            Self::Setting(key) => Target::Setting(key),
            Self::Walls => Target::Walls,
            Self::Kind(symbol) | Self::UsedKind(symbol) | Self::NewKind { symbol, .. } => {
                Target::Kind(symbol)
            }
        }
    }

    /// The library's group whose pictures suit this use best.
    pub fn library_group(self, legend: &Legend) -> &'static str {
        let role = match self {
            Self::Setting(Key::Door) => Role::Door,
            Self::Setting(Key::Item) => Role::Item,
            Self::Setting(Key::Picture(_)) => Role::Prop,
            Self::Setting(key) if !key.is_for_a_wall() => Role::Floor,
            Self::Setting(_) | Self::Walls => Role::Wall,
            Self::UsedKind(_) => return "puzzles",
            Self::Kind(symbol) => legend.kind_of(symbol).role,
            Self::NewKind { role, .. } => role,
        };
        match role {
            Role::Wall => "walls",
            Role::Floor => "floors",
            Role::Door => "doors",
            Role::Item => "items",
            _ => "props",
        }
    }

    /// With no picture, a setting is removed or becomes a colour, and a kind shows a stand-in.
    pub fn take(self, file: Option<FileChoice>, context: &mut Context) {
        match (self, file) {
            (_, Some(file)) => context.run_edit(
                move |host, texts| host.bring_picture(&file, self.target(), texts),
                move |picture, context| self.apply(picture.map(Some), context),
            ),
            (Self::Setting(key), None) if key.takes_color() => {
                color::choose_a_color_for_the_map(key, context)
            }
            (_, None) => self.apply(Ok(None), context),
        }
    }

    fn apply(self, picture: Result<Option<ChosenPicture>, String>, context: &mut Context) {
        let texts = match picture
            .and_then(|picture| self.texts_with(picture.as_ref(), context.workspace.document().texts()))
        {
            Ok(texts) => texts,
            Err(why) => {
                context.notices.show_and_log(Tone::Warning, format!("Not changed: {why}"));
                return;
            }
        };
        let Target::Kind(symbol) = self.target() else {
            context.workspace.change_texts(StepKind::Setting, texts);
            return;
        };
        let verb = if matches!(self, Self::NewKind { .. }) { "Added" } else { "Changed" };
        let name = texts.map.grid.legend().kind_of(symbol).name();
        context.notices.show_and_log(Tone::Good, format!("{verb} the {name} `{symbol}`"));
        context.workspace.change_texts(StepKind::Kind, texts);
        context.announce(Event::KindChosen(symbol));
    }

    fn texts_with(self, picture: Option<&ChosenPicture>, texts: &Texts) -> Result<Texts, String> {
        let legend = texts.map.grid.legend();
        let (frames, columns) = picture.map_or((1, None), |picture| (picture.frames, picture.columns));
        // Another program may have changed the project file while the picker was open.
        let (symbol, role) = match self {
            Self::Setting(_) | Self::Walls => {
                let set = |texts, key| with_setting(&texts, key, picture, (frames, columns));
                return self.target().keys().into_iter().try_fold(texts.clone(), set);
            }
            Self::UsedKind(symbol) if legend.declares(symbol) => {
                let path = picture.map(|picture| texts.project.path_to(&picture.file).into());
                return kinds::with_field(texts, symbol, USED_TEXTURE, path);
            }
            Self::Kind(symbol) if kinds::can_be_edited(legend.kind_of(symbol)) => {
                (symbol, legend.kind_of(symbol).role)
            }
            Self::Kind(symbol) | Self::UsedKind(symbol) => {
                return Err(format!("`{symbol}` is no longer declared"));
            }
            Self::NewKind { symbol, role } if !legend.knows(symbol) => (symbol, role),
            Self::NewKind { symbol, .. } => {
                return Err(format!(
                    "`{symbol}` has just been declared as a {}",
                    legend.kind_of(symbol).name()
                ));
            }
        };
        let texture = picture.map_or(KindTexture::StandIn, |picture| KindTexture::File(picture.file.clone()));
        let kind = Kind { texture, frames, columns, ..Kind::declared(symbol, role) };
        let mut fields = texts.project.fields_with_picture_of(&kind);
        // A new kind with a picture from the library gets that lamp's light too.
        if let Some(entry) =
            picture.and_then(|picture| picture.library_entry).filter(|_| matches!(self, Self::NewKind { .. }))
        {
            fields.extend(
                entry
                    .fields
                    .clone()
                    .into_iter()
                    .filter(|(name, _)| ["name", "light"].contains(&name.as_str())),
            );
        }
        Ok(texts.with_project(texts.project.with_kind(symbol, Some(fields))?))
    }
}

/// The kinds that show the setting get the new picture's frames, for this map alone.
fn with_setting(
    texts: &Texts,
    key: Key,
    picture: Option<&ChosenPicture>,
    (frames, columns): (u32, Option<u32>),
) -> Result<Texts, String> {
    let edits = match picture {
        Some(picture) => {
            texts.map.set_picture(key, &picture.path_in_the_map).map_err(|why| why.to_string())?
        }
        None => texts.map.unset(key),
    };
    let edited = texts.with_map(Arc::new(texts.map.with_edits(&edits)));
    let mut settings = texts.project.settings();
    let mut project = texts.project.clone();
    for kind in texts.map.grid.legend().kinds() {
        if Target::Setting(key).is_shown_by(kind) && (kind.frames, kind.columns) != (frames, columns) {
            let fields = project.fields_with_picture_of(&Kind { frames, columns, ..kind.clone() });
            set_entry(&mut settings, CELLS, &kind.symbol.to_string(), fields.into());
            project = project.with_settings(&settings)?;
        }
    }
    Ok(edited.with_project(project))
}
