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
    assert!(outcome.err.contains("Left out 1 map with errors, such as ./level1.cub"), "{}", outcome.err);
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
