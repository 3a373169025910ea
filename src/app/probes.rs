//! What the tests look at, besides the frame.

use glam::IVec2;

use super::layers::ShownList;
use super::layers::menus::ShownMenu;
use super::{App, View};
use crate::geometry::{Compass, Pose, Rect};
use crate::keymap::Command;
use crate::overlay::{Banner, Dialog, EditorLayout, Minimap, Notice, PaletteButton, SettingsRow, Viewport};
use crate::profile::Preferences;

impl App {
    pub fn question(&self) -> Option<&Dialog> {
        Some(self.layers.top_overlay()?.dialog(&self.context)?.dialog)
    }

    pub fn list(&self) -> Option<ShownList> {
        self.layers.top_overlay()?.list(&self.context)
    }

    pub fn menu(&self) -> Option<ShownMenu> {
        self.layers.top_overlay()?.menu(&self.context)
    }

    pub fn put_player_on(&mut self, cell: IVec2) {
        self.context.shown.world.move_player_to(Pose::on(cell, Compass::North));
    }

    pub fn preferences(&self) -> Preferences {
        self.context.settings.preferences
    }

    pub fn cursor(&self) -> IVec2 {
        self.layers.editor().cursor()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.layers.editor().selection()
    }

    pub fn viewport(&self) -> Viewport {
        self.layers.editor().viewport(&self.context)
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

    pub fn button_of_brush(&self, symbol: char) -> Option<Rect> {
        let is_wanted = |button| matches!(button, PaletteButton::Numbered(kind) | PaletteButton::Declared(kind) if kind.symbol == symbol);
        let palette = self.layers.editor().palette(&self.context);
        palette.buttons().find(|(button, _)| is_wanted(*button)).map(|(_, rect)| rect)
    }

    /// The button of the question that is open or, with none, of the toolbar or the hint line.
    pub fn button_of_command(&self, command: Command) -> Option<Rect> {
        if let Some(dialog) = self.layers.top_overlay().and_then(|layer| layer.dialog(&self.context)) {
            return dialog
                .answers()
                .find(|(answer, _)| answer.command == Some(command))
                .map(|(_, rect)| rect);
        }
        let rows = self.layers.editor().button_rows(&self.context);
        let mut buttons = rows.iter().flat_map(|row| row.buttons());
        buttons.find(|(hint, _)| hint.command == Some(command)).map(|(_, rect)| rect)
    }

    pub fn row_of_setting(&self, name: &str) -> Option<Rect> {
        let is_wanted = |row| matches!(row, SettingsRow::Setting(setting) if setting.key.name() == name);
        let settings = self.layers.editor().settings_list(&self.context);
        settings.rows().find(|(row, _)| is_wanted(*row)).map(|(_, rect)| rect)
    }
}
