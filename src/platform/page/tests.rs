//! The page with no browser. `tests/page` has one.

use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, IVec2};
use serde_json::{Value, json};

use super::{Page, Status, StoredTexts};
use crate::app::View;
use crate::check::Options;
use crate::level::pack::Packer;
use crate::level::project::Campaign;
use crate::platform::files::{Loader, Source};
use crate::testing::{Folder, SETTINGS};

const CORRIDOR: &str = "1111111\n1E0D0X1\n1111111\n";
const HALL: &str = "1111111\n1000001\n1000001\n100N001\n1000001\n1000001\n1111111\n";

struct Tab {
    page: Page,
    now: Duration,
    stored: StoredTexts,
}

impl Tab {
    fn new(levels: &[&str], stored: StoredTexts) -> Self {
        let folder = Folder::new();
        folder.write("cub3d.toml", "sound = true\ncells.X = { is = 'floor', exit = true }");
        let mut packer = Packer::new(|_, _| None);
        for (number, rows) in (1..).zip(levels) {
            let source = Source::File(folder.write("a.cub", format!("{SETTINGS}{rows}")));
            let level =
                Loader::for_drawing(Options::default()).level(&source, Arc::new(source.read().unwrap()));
            packer.add(&format!("{number}.cub"), &level).unwrap();
        }
        let page = Page::new(packer.finish(Some(&Campaign::default())).unwrap(), &stored);
        let mut tab = Self { page, now: Duration::ZERO, stored };
        tab.tell(json!({"resize": {"size": [844, 390], "density": 1}}));
        tab
    }

    fn tell(&mut self, event: Value) -> Status {
        let mut status = self.page.take(serde_json::from_value(event).unwrap(), self.now);
        self.stored.settings = status.to_store.settings.take().or(self.stored.settings.take());
        self.stored.progress = status.to_store.progress.take().or(self.stored.progress.take());
        status
    }

    fn wait(&mut self, milliseconds: u64) {
        for _ in 0..milliseconds / 20 {
            self.now += Duration::from_millis(20);
            self.tell(json!("tick"));
        }
    }

    fn hold(&mut self, key: &str, milliseconds: u64) {
        let code = format!("Key{}", key.to_uppercase());
        for is_down in [true, false] {
            let event = json!({"key": key, "code": code, "isDown": is_down, "isRepeat": false, "hasShift": false, "hasAlt": false});
            self.tell(json!({"key": event}));
            self.wait(if is_down { milliseconds } else { 40 });
        }
    }

    fn tap(&mut self, place: DVec2) {
        self.tell(json!({"fingerDown": [7, place.to_array()]}));
        self.wait(60);
        self.tell(json!({"fingerUp": 7}));
        self.wait(600);
    }

    fn tap_on(&mut self, text: &str) {
        self.tap(self.page.app.widget(text).unwrap().centre().as_dvec2() / DVec2::new(844.0, 390.0));
    }

    fn win_the_corridor(&mut self, wait_at_the_door: u64) {
        self.hold("w", 500 + wait_at_the_door);
        self.hold(" ", 0);
        self.hold("w", 3000);
        assert!(self.page.app.world().progress().is_complete());
    }

    fn screen(&self) -> &str {
        self.page.app.overlay().unwrap_or_default()
    }

    fn level(&self) -> &str {
        self.page.app.workspace().file_name()
    }
}

#[test]
fn no_key_or_click_reaches_the_editor_or_ends_the_game() {
    let mut tab = Tab::new(&[HALL], StoredTexts::default());
    let minimap = tab.page.app.minimap().rect.centre().as_dvec2() / DVec2::new(844.0, 390.0);
    tab.tell(json!({"mouseButton": {"place": minimap.to_array(), "button": 0, "isDown": true}}));
    let characters = ('a'..='z').filter(|&letter| letter != 'p').map(String::from);
    for key in characters.chain((2..=12).map(|number| format!("F{number}"))).chain(["Tab".into()]) {
        tab.hold(&key, 0);
        assert_eq!((tab.page.app.view(), tab.screen()), (View::Playing, ""), "{key}");
    }
    tab.hold("Escape", 0);
    assert_eq!(tab.screen(), "pause");
    assert!(tab.page.app.widget("Quit").is_none() && tab.page.app.widget("Licences").is_some());
    tab.hold("Escape", 0);
    assert!(tab.tell(json!("tick")).wants_the_mouse);
    assert!(!tab.tell(json!("mouseLost")).wants_the_mouse);
    assert_eq!(tab.screen(), "pause");
}

#[test]
fn the_hints_stay_until_the_player_has_moved() {
    let mut tab = Tab::new(&[HALL], StoredTexts::default());
    let mut corner_after = |key: &str| {
        tab.hold(key, 100);
        tab.wait(10_000);
        *tab.page.draw().last().unwrap()
    };
    let (with_hints, floor) = (corner_after("x"), u32::from_le_bytes([90, 80, 70, 255]));
    assert_ne!(with_hints, floor);
    assert_eq!(corner_after("ArrowLeft"), floor);
}

#[test]
fn one_thumb_walks_while_the_other_looks() {
    let mut tab = Tab::new(&[HALL], StoredTexts::default());
    let start = tab.page.app.world().player().unwrap();
    tab.tell(json!({"fingerDown": [1, [0.2, 0.7]]}));
    tab.tell(json!({"fingerDown": [2, [0.7, 0.5]]}));
    tab.tell(json!({"fingerMove": [1, [0.2, 0.69]]}));
    tab.wait(200);
    assert_eq!(tab.page.app.world().player(), Some(start), "a thumb at rest trembles");

    tab.tell(json!({"fingerMove": [2, [0.98, 0.5]]}));
    tab.tell(json!({"fingerMove": [1, [0.2, 0.55]]}));
    tab.wait(300);
    tab.tell(json!({"fingerUp": 1}));
    let end = tab.page.app.world().player().unwrap();
    let way = end.position - start.position;
    assert!(way.x > 0.5 && way.y.abs() < 0.05, "a third of the width is a quarter turn: {way}");
    tab.wait(200);
    assert_eq!(tab.page.app.world().player(), Some(end));
}

#[test]
fn a_tap_uses_and_the_menus_work_by_touch() {
    let mut tab = Tab::new(&[CORRIDOR, HALL], StoredTexts::default());
    tab.tell(json!({"fingerDown": [1, [0.2, 0.7]]}));
    tab.tell(json!({"fingerMove": [1, [0.2, 0.55]]}));
    tab.wait(3000);
    assert_eq!(tab.screen(), "", "the door is shut");
    tab.tap(DVec2::new(0.8, 0.5));
    tab.wait(3000);
    tab.tell(json!({"fingerUp": 1}));
    tab.tap_on("next level");
    assert_eq!(tab.level(), "2");

    tab.tap(DVec2::new(0.5, 0.05));
    tab.tap_on("Levels");
    tab.tap_on("Back");
    tab.tap_on("Resume");
    assert_eq!(tab.screen(), "");
}

#[test]
fn the_level_reached_the_best_time_and_the_settings_come_back() {
    let mut tab = Tab::new(&[CORRIDOR, HALL], StoredTexts::default());
    tab.hold("m", 0);
    tab.win_the_corridor(0);
    let mut tab = Tab::new(&[CORRIDOR, HALL], tab.stored);
    assert_eq!(tab.level(), "2");
    assert!(!tab.page.app.preferences().shows_minimap);
    tab.hold("PageUp", 0);
    tab.win_the_corridor(1000);
    assert!(
        tab.page.app.text_on_screen().contains(" s behind your best"),
        "{}",
        tab.page.app.text_on_screen()
    );
}

#[test]
fn another_game_with_the_same_title_keeps_apart() {
    let mut tab = Tab::new(&[CORRIDOR, HALL], StoredTexts::default());
    tab.win_the_corridor(0);
    let mut other = Tab::new(&[&CORRIDOR.replace("X1", "X11"), HALL], tab.stored);
    assert_eq!(other.level(), "1");
    other.win_the_corridor(0);
    let mut tab = Tab::new(&[CORRIDOR, HALL], other.stored);
    tab.hold("PageUp", 0);
    tab.win_the_corridor(1000);
    assert!(tab.page.app.text_on_screen().contains("behind your best"));
}

#[test]
fn the_ending_fits_a_phone_on_its_side() {
    let mut tab = Tab::new(&[CORRIDOR], StoredTexts::default());
    tab.win_the_corridor(0);
    tab.hold("Enter", 0);
    assert!(tab.page.app.widget("play again").unwrap().bottom() <= 390);
    assert!(tab.page.app.text_on_screen().contains("add up to"));
}

#[test]
fn what_a_newer_page_stored_is_kept_and_what_is_damaged_is_replaced() {
    for (text, is_kept) in [(r#"{"version": 99}"#, true), ("{", false)] {
        let mut tab =
            Tab::new(&[CORRIDOR, HALL], StoredTexts { settings: None, progress: Some(text.into()) });
        tab.win_the_corridor(0);
        assert_eq!(tab.stored.progress.unwrap() == text, is_kept);
    }
}

#[test]
fn a_slow_device_gets_fewer_pixels_until_it_is_quick_again() {
    let mut tab = Tab::new(&[HALL], StoredTexts::default());
    tab.tell(json!({"resize": {"size": [2400, 1200], "density": 3}}));
    let mut size_after = |milliseconds_per_megapixel: f64| {
        let mut size = IVec2::from(tab.tell(json!("tick")).size);
        for _ in 0..200 {
            let milliseconds = f64::from(size.element_product()) / 1e6 * milliseconds_per_megapixel;
            size = tab.tell(json!({"drawn": {"milliseconds": milliseconds}})).size.into();
        }
        assert_eq!(tab.page.draw().len(), size.element_product() as usize);
        size.to_array()
    };
    assert_eq!(size_after(4.0), [2400, 1200]);
    assert!((816..=1155).contains(&size_after(18.0)[0]), "that takes 6 to 12 ms");
    assert_eq!(size_after(1000.0), [680, 340]);
    assert_eq!(size_after(1.0), [2400, 1200]);

    size_after(1000.0);
    tab.hold("Escape", 0);
    assert_eq!(tab.tell(json!("tick")).size, [2400, 1200], "a menu is sharp");
}

#[test]
fn a_gamepad_opens_a_door_and_that_is_heard() {
    let mut tab = Tab::new(&[CORRIDOR], StoredTexts::default());
    assert!(!tab.tell(json!({"padButton": {"pad": 0, "button": 99, "isDown": true}})).is_sounding);
    tab.tell(json!({"padAxis": {"pad": 0, "axis": 1, "value": -1}}));
    tab.tell(json!({"padButton": {"pad": 0, "button": 0, "isDown": true}}));
    tab.wait(3000);
    assert_eq!(tab.screen(), "card");
    assert!(tab.page.mix(4800).iter().any(|sample| sample.abs() > 0.01));
}
