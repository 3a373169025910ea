//! The editor's list of a campaign's levels, to open, add, duplicate, rename, reorder and remove them.

use glam::IVec2;

use super::pickers::{self, Thumbnails};
use super::{Destination, Handling, Screen, is_about_the_window, leave};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, Scope};
use crate::app::overlay::{Tone, theme};
use crate::app::protocol::Revision;
use crate::app::widgets::{Grid, List, Scrolling, Size, Ui};
use crate::app::{FileChoice, FileKind, LevelAction, ProjectMap};
use crate::editor::StepKind;
use crate::format::cub::printable;
use crate::format::geometry::{Compass, Rect};

const BUTTONS_OF_A_LEVEL: [(Command, &str); 5] = [
    (Command::MoveSelection(Compass::North), "↑"),
    (Command::MoveSelection(Compass::South), "↓"),
    (Command::RenameLevel, "rename"),
    (Command::Duplicate, "duplicate"),
    (Command::Delete, "remove"),
];
const BUTTONS_OF_ANOTHER_MAP: [(Command, &str); 1] = [(Command::IncludeLevel, "put it in the campaign")];

pub fn open(context: &mut Context) {
    context.run_errand(
        |browser| browser.project_maps(),
        |maps, context| context.announce(Event::ProjectMapsListed(maps)),
    );
    context.open(LevelList::default());
}

#[derive(Default)]
struct LevelList {
    /// `None` until the host has listed them.
    maps: Option<Vec<ProjectMap>>,
    /// The campaign's levels, and then the project's other maps.
    rows: Vec<Row>,
    level_count: usize,
    /// The revision of the document that the rows were made from.
    revision: Option<Revision>,
    list: List,
    thumbnails: Thumbnails,
}

struct Row {
    /// The path from the project file's folder.
    name: String,
    /// These two are safe to print.
    label: String,
    title: Option<String>,
    file: FileChoice,
    is_open: bool,
}

impl LevelList {
    fn update_rows(&mut self, context: &Context) {
        let revision = context.workspace.revision();
        let Some(maps) = &self.maps else { return };
        if self.revision.replace(revision) == Some(revision) {
            return;
        }
        let project = &context.workspace.document().texts().project;
        let mut names = project.level_names();
        if names.is_empty() {
            names.extend(maps.iter().filter(|map| map.is_played_by_default).map(|map| map.name.clone()));
        }
        self.level_count = names.len();
        let others =
            Vec::from_iter(maps.iter().map(|map| map.name.clone()).filter(|name| !names.contains(name)));
        let row = |name: String| Row {
            label: printable(&name),
            title: project.project().declarations_for(Some(&name)).title,
            file: match maps.iter().find(|map| map.name == name) {
                Some(map) => map.file.clone(),
                None => FileChoice::OnDisk(project.location.folder().join(&name)),
            },
            is_open: project.map_path.as_ref() == Some(&name),
            name,
        };
        let is_the_first_time = self.rows.is_empty();
        self.rows = names.into_iter().chain(others).map(row).collect();
        if is_the_first_time {
            self.list = List::at(self.rows.iter().position(|row| row.is_open).unwrap_or(0));
        }
    }

    /// Returns the command of the button that was clicked.
    fn show_row(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        index: usize,
        is_chosen: bool,
        context: &mut Context,
    ) -> Option<Command> {
        let (row, is_a_level) = (&self.rows[index], index < self.level_count);
        if is_chosen {
            ui.canvas.fill(rect, theme::RAISED);
        }
        let mut rest = rect.inset(ui.lines(0.3));
        let number = rest.cut_left(ui.lines(2.2));
        if is_a_level {
            ui.label(number, Size::Medium.colored(theme::ACCENT).centred(), index + 1);
        }
        let picture = rest.cut_left(rest.height * 16 / 10);
        rest.cut_left(ui.lines(0.7));
        ui.canvas.fill(picture, theme::FIELD);
        let thumbnail =
            self.thumbnails.get_or_ask(&row.file, FileKind::Map, picture.size().max(IVec2::ONE), context);
        if let Some(image) = thumbnail.and_then(|thumbnail| thumbnail.image.as_ref()) {
            ui.canvas.image(picture, image);
        }
        if !is_a_level {
            ui.canvas.tint(picture, theme::PANEL, 130);
        }
        let heading = ui.label_to_fit(
            rest.cut_top(ui.lines(1.5)),
            Size::Medium.colored(theme::TEXT),
            row.title.as_ref().unwrap_or(&row.label),
        );
        if row.is_open {
            ui.label_to_fit(heading, theme::GOOD, "  ● open");
        }
        let mut line = rest.cut_top(ui.lines(1.2));
        line = ui.path_label(line, theme::DIM, if row.title.is_some() { &row.label } else { "no title" });
        line.cut_left(ui.lines(1.0));
        if let Some(thumbnail) = thumbnail {
            ui.label_to_fit(
                line,
                if thumbnail.is_broken { theme::ERROR } else { theme::FAINT },
                &thumbnail.caption,
            );
        }
        let mut buttons = rest.cut_bottom(ui.lines(1.4));
        if !is_chosen {
            ui.label(buttons, theme::FAINT, if is_a_level { "" } else { "not in the campaign" });
            return None;
        }
        let mut clicked = None;
        for &(command, label) in if is_a_level { &BUTTONS_OF_A_LEVEL[..] } else { &BUTTONS_OF_ANOTHER_MAP } {
            let button = buttons.cut_left(ui.canvas.text_width(label) + ui.lines(1.2));
            let response = ui.area(button);
            ui.canvas.fill(button, if response.is_hovered { theme::EDGE } else { theme::FIELD });
            ui.label(button, Size::Plain.colored(theme::TEXT).centred(), label);
            ui.tooltip(response, context.keymap.label(command));
            buttons.cut_left(ui.lines(0.3));
            clicked = clicked.or(response.is_clicked().then_some(command));
        }
        clicked
    }

    /// Changes the campaign's list, as a step of the history.
    fn edit_list(&mut self, command: Command, context: &mut Context) -> Result<(), String> {
        let (index, name) = (self.list.chosen, &self.rows[self.list.chosen].name);
        let mut names = Vec::from_iter(self.rows[..self.level_count].iter().map(|row| row.name.clone()));
        match command {
            Command::MoveSelection(direction) if index < names.len() => {
                let other = index.saturating_add_signed(direction.step().y as isize).min(names.len() - 1);
                if other == index {
                    return Ok(());
                }
                names.swap(index, other);
                self.list.chosen = other;
            }
            Command::Delete if index == 0 && names.len() == 1 => {
                return Err("a campaign needs at least one level".into());
            }
            Command::Delete if index < names.len() => {
                names.remove(index);
                context
                    .notices
                    .show(Tone::Plain, format!("Removed {name} from the campaign. Its file stays."));
            }
            Command::IncludeLevel if index >= names.len() => {
                self.list.chosen = names.len();
                names.push(name.clone());
            }
            _ => return Ok(()),
        }
        let texts = context.workspace.document().texts();
        context
            .workspace
            .change_texts(StepKind::Setting, texts.with_project(texts.project.with_levels(&names)?));
        Ok(())
    }

    fn change(&mut self, command: Command, context: &mut Context) -> Result<(), String> {
        if context.workspace.file().is_none() {
            return Err("the built-in campaign cannot be changed; `cub3d new FOLDER/` starts your own".into());
        }
        let Some(row) = self.rows.get(self.list.chosen) else { return Ok(()) };
        let action = match command {
            Command::NewMap => LevelAction::Add,
            Command::Duplicate => LevelAction::Duplicate(row.name.clone()),
            Command::RenameLevel => LevelAction::Rename(row.name.clone()),
            _ => return self.edit_list(command, context),
        };
        pickers::choose_a_name_for_a_level(action, context);
        Ok(())
    }
}

impl Screen for LevelList {
    fn scope(&self) -> Scope {
        Scope::Levels
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        self.update_rows(context);
        let mut area = context.editor_layout().large_view;
        area.width = area.width.max(ui.lines(40.0)).min(ui.window().width);
        let (area, height) = (area.inset(ui.lines(0.5)), ui.lines(5.0));
        // Notices appear below the panel.
        let rows = ((area.height - ui.lines(5.5)) / height).clamp(1, self.rows.len().max(1) as i32);
        let panel = Rect { height: rows * height + ui.lines(3.0), ..area };
        ui.panel(panel, theme::ACCENT);
        let mut rest = panel.inset(ui.lines(0.5));
        let mut heading = rest.cut_top(ui.lines(1.5));
        rest.cut_top(ui.lines(0.5));
        rest.cut_right(ui.lines(0.6));
        let mut clicked = None;
        for (command, label) in [(Command::Cancel, "close"), (Command::NewMap, "new level")] {
            let key = context.keymap.label(command);
            let rect = heading.cut_right(ui.width_of_key_and_label(key, label) + ui.lines(1.0));
            clicked = clicked.or(ui.button(rect, key, label, false).is_clicked().then_some(command));
            heading.cut_right(ui.lines(0.3));
        }
        let title = &context.workspace.document().texts().project.project().campaign.title;
        ui.label_to_fit(heading, theme::ACCENT, title.as_deref().unwrap_or("Levels"));

        let grid = Grid {
            rows: rows as usize,
            scrolling: Scrolling::ByRow,
            ..Grid::of_rows(Rect { height, ..rest }, self.rows.len())
        };
        let mut list = self.list;
        let opened = ui.list(&mut list, &grid, |ui, index, rect, is_chosen| {
            clicked = clicked.or(self.show_row(ui, rect, index, is_chosen, context));
        });
        self.list = list;
        match opened.map(|index| &self.rows[index]) {
            Some(row) if row.is_open => context.close_screen(),
            Some(row) => leave(Destination::File(row.file.clone()), context),
            None if ui.take_press_outside(panel).is_some() => context.close_screen(),
            None => clicked.into_iter().for_each(|command| context.run(command)),
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        use Command::*;
        match command {
            Cancel | ListLevels => context.close_screen(),
            NewMap | Duplicate | RenameLevel | MoveSelection(_) | Delete | IncludeLevel => {
                if let Err(why) = self.change(command, context) {
                    context.notices.show(Tone::Warning, format!("Not changed: {why}"));
                }
            }
            Save | Undo | Redo => return Handling::PassedDown,
            _ if is_about_the_window(command) => return Handling::PassedDown,
            _ => {}
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        match event {
            Event::ProjectMapsListed(maps) => (self.maps, self.revision) = (Some(maps.clone()), None),
            Event::ThumbnailMade(file, thumbnail) => self.thumbnails.add_if_asked_for(file, thumbnail),
            Event::ConflictFound(_) => context.close_screen(),
            _ => {}
        }
    }
}
