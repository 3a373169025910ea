use std::time::Duration;

use super::*;

const SETTINGS_VERSION_1: &str = "\
version = 1
field_of_view = 90.0
sensitivity = 1.4
inverted_look = true
full_screen = true
minimap = false
";

const PROGRESS_VERSION_1: &str = r#"{
  "version": 1,
  "level_reached": "2-dungeon.cub",
  "best_times": {
    "built-in:1-cellar.cub": {
      "fingerprint": "8c3f0e5d1a2b4c67",
      "milliseconds": 42130
    }
  }
}
"#;

fn finished(fingerprint: &str, milliseconds: u64) -> RecordUpdate {
    let time = BestTime::new(Fingerprint(fingerprint.into()), Duration::from_millis(milliseconds));
    RecordUpdate::Finished { map: "built-in:1-cellar.cub".into(), time }
}

#[test]
fn version_1_of_the_settings_is_written_and_read_as_it_was_released() {
    let mut file = SettingsFile::default();
    for preference in [
        Preference::FieldOfView(90.0),
        Preference::Sensitivity(1.4),
        Preference::InvertedLook(true),
        Preference::FullScreen(true),
        Preference::Minimap(false),
    ] {
        file.set(preference);
    }
    assert_eq!(file.to_text(), SETTINGS_VERSION_1);
    assert_eq!(
        SettingsFile::parse(SETTINGS_VERSION_1).unwrap().preferences(),
        Preferences {
            field_of_view: 90.0,
            sensitivity: 1.4,
            inverts_look: true,
            is_full_screen: true,
            shows_minimap: false,
            ..Preferences::default()
        }
    );
}

#[test]
fn version_1_of_the_progress_is_read_whole_and_written_as_version_2() {
    let mut records = Records::default();
    records.add(&RecordUpdate::Reached { campaign: None, level: "2-dungeon.cub".into() });
    records.add(&finished("8c3f0e5d1a2b4c67", 42_130));
    assert_eq!(Records::parse(PROGRESS_VERSION_1).as_ref(), Ok(&records));
    let version_2 = PROGRESS_VERSION_1.replace("\"version\": 1", "\"version\": 2").replace(
        "\"level_reached\": \"2-dungeon.cub\"",
        "\"levels_reached\": {\n    \"built-in\": \"2-dungeon.cub\"\n  }",
    );
    assert_eq!(records.to_text(), version_2);
    assert_eq!(Records::parse(&version_2), Ok(records));
}

#[test]
fn a_change_keeps_what_was_written_by_hand() {
    let mut file = SettingsFile::parse("# Mine\nfield_of_view = 82 # wide\nbass = 3\n").unwrap();
    assert_eq!(file.preferences().field_of_view, 82.0);
    file.set(Preference::FieldOfView(85.0));
    assert_eq!(file.to_text(), "# Mine\nfield_of_view = 85.0 # wide\nbass = 3\nversion = 1\n");
}

#[test]
fn a_number_out_of_range_counts_as_the_nearest_in_range() {
    let file = SettingsFile::parse("field_of_view = inf\nsensitivity = -3").unwrap();
    assert_eq!((file.preferences().field_of_view, file.preferences().sensitivity), (110.0, 0.1));
    assert_eq!(file.remarks()[1], "sensitivity must be between 0.1 and 5, so 0.1 is used");
}

#[test]
fn an_error_names_its_cause() {
    for (text, words) in [
        ("version = 2\nminimap = 'left'", "is from a newer cub3d"),
        ("version = 'one'", "invalid version"),
        ("version = 1\nminimap = ", "line 2"),
        ("sensitivity = nan", "sensitivity must be a number"),
        ("[field_of_view]", "field_of_view must be a number"),
        ("volume = 'loud'", "volume must be a number"),
        ("minimap = 1", "minimap must be true or false"),
    ] {
        let error = SettingsFile::parse(text).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
    for (text, words) in [
        (r#"{"version": 3, "best_times": 7}"#, "is from a newer cub3d"),
        ("{}", "missing field `version`"),
        (&PROGRESS_VERSION_1[..60], "is damaged"),
        (&PROGRESS_VERSION_1.replace("42130", "0"), "is damaged"),
        (&PROGRESS_VERSION_1.replace("42130", "-5"), "is damaged"),
    ] {
        let error = Records::parse(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn only_a_faster_run_or_a_changed_map_replaces_a_best_time() {
    let mut records = Records::default();
    let mut best_after = |fingerprint: &str, milliseconds| {
        records.add(&finished(fingerprint, milliseconds));
        let best = records.best_time("built-in:1-cellar.cub").unwrap();
        assert_eq!(best.time_for(&Fingerprint("other".into())), None);
        best.time_for(&Fingerprint(fingerprint.into())).unwrap().as_millis()
    };
    assert_eq!(best_after("a", 900), 900);
    assert_eq!(best_after("a", 950), 900);
    assert_eq!(best_after("a", 800), 800);
    assert_eq!(best_after("b", 2000), 2000);
}

#[test]
fn a_slider_steps_from_any_value_to_its_next_stop() {
    assert_eq!(FIELDS_OF_VIEW.stop_above(82.0), Some(85.0));
    assert_eq!(FIELDS_OF_VIEW.stop_below(170.0), Some(110.0));
    assert_eq!(FIELDS_OF_VIEW.stop_above(170.0), None);
    assert_eq!(FIELDS_OF_VIEW.fraction_of(170.0), 1.0);
    assert_eq!(SENSITIVITIES.stop_at(SENSITIVITIES.fraction_of(1.4)), 1.4);
}
