//! What playing takes from the command line and from the player's files, as far as that shows with no window.

use crate::support::*;

const SETTINGS: &str = "state/cub3d/settings.toml";
const PROGRESS: &str = "state/cub3d/progress.json";

#[test]
fn render_save_and_check_never_read_the_settings_or_the_progress() {
    let project = Project::with(ROOM);
    let run_all = || {
        let commands = ["render a.cub -o a.bmp --size 80x60", "--save --size 80x60", "check a.cub"];
        let outcomes = commands.map(|arguments| project.run(arguments));
        let pictures = ["a.bmp", "cub3d.bmp"].map(|name| project.picture(name));
        (outcomes.map(|outcome| (outcome.status, outcome.out, outcome.err)), pictures)
    };
    let with_no_files = run_all();
    assert!(!project.path("state/cub3d").exists());
    for (settings, progress) in
        [("field_of_view = 110", r#"{"version": 1, "level_reached": "3-reactor.cub"}"#), ("=", "{")]
    {
        project.write(SETTINGS, settings);
        project.write(PROGRESS, progress);
        assert!(run_all() == with_no_files, "{settings}");
        assert_eq!([project.read(SETTINGS), project.read(PROGRESS)], [settings, progress]);
    }
}

#[test]
fn a_start_that_fails_sets_no_file_aside() {
    let project = Project::with(LEAKY);
    project.write(SETTINGS, "=");
    assert_eq!(project.run("a.cub").status, 1);
    assert_eq!(project.read(SETTINGS), "=");
}

#[test]
fn a_folder_gives_its_good_maps_in_the_order_of_their_numbers() {
    let project = Project::new();
    project.write("level1.cub", map(LEAKY));
    project.write("level10.cub", map(ROOM));
    project.write("level2.cub", map(&ROOM.replace('N', "E")));
    let outcome = project.run(". --save --size 80x60");
    assert_eq!(outcome.status, 0);
    assert!(outcome.err.contains("Skipped 1 map with errors, such as ./level1.cub"), "{}", outcome.err);
    assert_eq!(packed(project.picture("cub3d.bmp").get_pixel(40, 30)), EAST);
}

#[test]
fn a_folder_with_nothing_to_play_says_why() {
    let project = Project::new();
    let outcome = project.run(".");
    assert_eq!((outcome.status, &*outcome.err), (2, "Error\n. has no .cub file\n"));
    project.write("a.cub", map(LEAKY));
    let outcome = project.run(".");
    assert!(outcome.status == 1 && outcome.err.starts_with("Error\nerror[leak]"), "{}", outcome.err);
}

#[test]
fn a_folder_with_a_campaign_plays_its_list() {
    let project = Project::new();
    project.write("a.cub", map(ROOM));
    project.write("maps/z.cub", map(&ROOM.replace('N', "E")));
    project.write("cub3d.toml", "[campaign]\nlevels = ['./maps/z.cub']");
    for folder in [".", "maps"] {
        assert_eq!(project.run(&format!("{folder} --save --size 80x60")).status, 0);
        assert_eq!(packed(project.picture("cub3d.bmp").get_pixel(40, 30)), EAST);
    }
}

#[test]
fn a_listed_level_that_is_missing_is_a_mistake_in_the_project_file() {
    let project = Project::with(ROOM);
    project.write("cub3d.toml", "\u{feff}[campaign]\r\nlevels = ['a.cub', 'gone.cub']\r\n");
    for arguments in [". --save", "check", "check a.cub"] {
        let outcome = project.run(arguments);
        let text = outcome.out + &outcome.err;
        assert!(outcome.status == 2 && text.contains("the level `gone.cub` does not exist"), "{text}");
        assert!(text.contains("cub3d.toml:2:20"), "{text}");
    }
    assert_eq!(project.run("a.cub --save --size 80x60").status, 0);
}

#[test]
fn new_starts_a_campaign_only_in_a_folder_without_maps() {
    let project = Project::new();
    assert_eq!(project.run("new my-game/").status, 0);
    assert!(project.read("my-game/cub3d.toml").contains("title = \"my game\"\nlevels = [\"level-1.cub\"]"));
    assert_eq!(project.run("check --deny-warnings my-game").status, 0);
    project.write("old/deep/a.cub", map(ROOM));
    for folder in ["my-game/", "old"] {
        let outcome = project.run(&format!("new {folder}"));
        assert!(
            outcome.status == 2 && outcome.err.contains("already has maps or a cub3d.toml"),
            "{}",
            outcome.err
        );
    }
    assert!(!project.path("old/cub3d.toml").exists());
}

#[test]
fn the_editor_does_not_offer_to_create_a_map_with_a_wrong_name() {
    let outcome = Project::new().run("--edit game/");
    assert!(outcome.status == 2 && outcome.err.contains("`cub3d new FOLDER/` starts"), "{}", outcome.err);
}
