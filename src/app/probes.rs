//! What the tests look at, besides the frame.

use glam::IVec2;

use super::screens::questions::Question;
use super::widgets::Widget;
use super::{App, View};
use crate::app::keymap::{Command, HintLine, KeyRow};
use crate::app::overlay::{Banner, EditorLayout, LinkMarks, Minimap, Notice, Viewport};
use crate::app::profile::Preferences;
use crate::format::geometry::{Compass, Pose, Rect};

impl App {
    pub fn question(&self) -> Option<&Question> {
        self.screens.top_overlay()?.question()
    }

    /// The name of the file that the top overlay is written in, such as `pause` or `picker`.
    pub fn overlay(&self) -> Option<&'static str> {
        self.screens.top_overlay()?.type_name().split('<').next()?.rsplit("::").nth(1)
    }

    /// The widgets of the top screen.
    pub fn widgets(&self) -> Vec<Widget> {
        self.screens.kit.widgets()
    }

    /// The smallest widget that has this text in it.
    pub fn widget(&self, text: &str) -> Option<Rect> {
        let widgets =
            self.widgets().into_iter().rev().filter(|widget| widget.texts.iter().any(|it| it == text));
        widgets.map(|widget| widget.rect).min_by_key(|rect| rect.width * rect.height)
    }

    /// All that the top screen has written.
    pub fn text_on_screen(&self) -> String {
        self.screens.kit.texts_in(Rect::at(IVec2::ZERO, self.context.frame_size)).join(" | ")
    }

    pub fn link_marks(&self) -> LinkMarks {
        self.context.link_marks()
    }

    pub fn tooltip(&self) -> &str {
        self.screens.kit.tooltip()
    }

    pub fn put_player_on(&mut self, cell: IVec2) {
        self.context.shown.world.move_player_to(Pose::on(cell, Compass::North));
    }

    pub fn preferences(&self) -> Preferences {
        self.context.settings.preferences
    }

    pub fn cursor(&self) -> IVec2 {
        self.screens.editor().cursor()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.screens.editor().selection()
    }

    pub fn viewport(&self) -> Viewport {
        self.screens.editor().viewport(&self.context)
    }

    pub fn editor_layout(&self) -> EditorLayout {
        self.context.editor_layout()
    }

    pub fn view(&self) -> View {
        self.context.view
    }

    pub fn banner(&self) -> Option<&Banner> {
        self.context.shown.banner()
    }

    pub fn notices(&self) -> &[Notice] {
        self.context.notices.all()
    }

    pub fn minimap(&self) -> Minimap {
        self.context.minimap()
    }

    /// The first button of the kind with this symbol.
    pub fn button_of_brush(&self, symbol: char) -> Option<Rect> {
        if "012".contains(symbol) {
            let buttons =
                self.widgets().into_iter().filter(|widget| widget.rect.y < self.editor_layout().kinds.y);
            return buttons
                .filter(|widget| widget.texts.first() == Some(&symbol.to_string()))
                .map(|widget| widget.rect)
                .next();
        }
        let index = self.palette().iter().position(|&other| other == symbol)?;
        Some(self.editor_layout().kind_button(index % self.editor_layout().kinds_on_a_page()))
    }

    pub fn solution(&self) -> Option<&super::overlay::Solution> {
        self.screens.editor().solution(&self.context)
    }

    pub fn palette(&self) -> Vec<char> {
        super::screens::Palette::new(self.workspace().document().texts()).symbols
    }

    /// The button of the question that is open or, with none, of the toolbar or the hint line.
    pub fn button_of_command(&self, command: Command) -> Option<Rect> {
        let keymap = &self.context.keymap;
        if self.question().is_some() {
            return self.widget(keymap.label(command));
        }
        let lines = [HintLine::Toolbar, HintLine::Editing, HintLine::Selecting, HintLine::EditingIn3d];
        let mut rows = Vec::from_iter(lines.into_iter().flat_map(|line| keymap.hints(line)));
        rows.retain(|row| row.command == Some(command));
        let shows = |widget: &Widget, row: &KeyRow| {
            widget.texts.iter().any(|text| *text == row.keys || text == row.description)
        };
        self.widgets()
            .into_iter()
            .find(|widget| rows.iter().any(|row| shows(widget, row)))
            .map(|widget| widget.rect)
    }
}
