//! Every command but `check` and `lsp`, with no display.

use std::collections::HashSet;

use crate::support::*;

/// The colours down the middle of the picture that `render a.cub` writes, each with its height in pixels.
fn middle_column(project: &Project, file_name: &str, flags: &str) -> Vec<(u32, usize)> {
    assert_eq!(project.run(&format!("render a.cub -o {file_name} {flags}")).status, 0);
    let picture = project.picture(file_name);
    let x = picture.width() / 2;
    let colors: Vec<u32> = (0..picture.height()).map(|y| packed(picture.get_pixel(x, y))).collect();
    colors.chunk_by(|upper, lower| upper == lower).map(|run| (run[0], run.len())).collect()
}

#[test]
fn render_draws_the_view_from_the_spawn_a_text_position_or_a_pose() {
    let project = Project::with(ROOM);
    assert_eq!(middle_column(&project, "a.png", ""), [(CEILING, 300), (NORTH, 400), (FLOOR, 300)]);
    assert_eq!(
        middle_column(&project, "a.BMP", "--at 10:2 --size 100x90"),
        [(CEILING, 15), (NORTH, 60), (FLOOR, 15)]
    );
    assert_eq!(
        middle_column(&project, "a.png", "--pose 2,2.5,90 --size 100x80"),
        [(CEILING, 30), (EAST, 20), (FLOOR, 30)]
    );
    assert_eq!(middle_column(&project, "a.png", "--size 1x1 --fov 10"), [(NORTH, 1)]);
}

#[test]
fn the_2020_edition_saves_a_bmp_of_its_own_size() {
    let project = Project::new();
    let item_before_the_spawn = map("1111111/1000001/1002001/100N001/1111111");
    project.write("a.cub", format!("R 320 200\nS east.xpm\n{item_before_the_spawn}"));
    assert_eq!(project.run("a.cub --save").status, 0);
    let picture = project.picture("cub3d.bmp");
    assert_eq!(picture.dimensions(), (320, 200));
    assert_eq!(packed(picture.get_pixel(160, 100)), EAST);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_not_written_to() {
    let project = Project::with(ROOM);
    assert_eq!(outcome(project.command("mkfifo").arg("a.png")).status, 0);
    assert!(project.run("render a.cub -o a.png").err.contains("not a regular file"));
}

#[track_caller]
fn assert_fails(project: &Project, arguments: &str, expected_status: i32, in_last_line: &str) {
    let Outcome { status, err, .. } = project.run(arguments);
    assert_eq!(status, expected_status, "{arguments}: {err}");
    assert!(err.starts_with("Error\n"), "{arguments}: {err}");
    assert!(err.lines().last().unwrap().contains(in_last_line), "{arguments}: {err}");
    assert!(!project.path("a.png").exists() && !project.path("cub3d.bmp").exists(), "{arguments}");
}

#[test]
fn a_broken_map_fails_with_status_1() {
    let project = Project::with(ROOM);
    project.write("leaky.cub", map(LEAKY));
    project.write("solid.cub", map("111"));
    for (arguments, in_last_line) in [
        ("leaky.cub", "cub3d --edit leaky.cub"),
        ("a.cub leaky.cub", "cub3d --edit leaky.cub"),
        ("a.cub leaky.cub --save", "cub3d --edit leaky.cub"),
        ("render leaky.cub -o a.png", "--edit"),
        ("render solid.cub --allow no-spawn -o a.png", "no floor"),
    ] {
        assert_fails(&project, arguments, 1, in_last_line);
    }
}

#[test]
fn a_command_that_cannot_run_fails_with_status_2_and_names_the_cause() {
    let project = Project::with(ROOM);
    for (arguments, in_last_line) in [
        ("gone.cub", "gone.cub cannot be read: no such file"),
        ("a.cub gone.cub --save", "gone.cub cannot be read: no such file"),
        ("render a.cub -o a.jpg", ".png or .bmp"),
        ("render a.cub -o a.png --at 8:1", "8:1 is wall"),
        ("render a.cub -o a.png --at 2:1", "lines 8 to 12"),
        ("render a.cub -o a.png --pose 1e300,2,0", "is void"),
        ("render a.cub -o a.png --plan --at 99:99", "--at 99:99 is not in the map"),
        ("render a.cub -o a.png --plan --pose 99,99,0", "is void"),
        ("render a.cub -o a.png --size 99999x99999", "over the limit"),
        ("render a.cub -o a.png --pose nan,1,1", "--help"),
        ("new a.cub", "already exists"),
        ("chek a.cub", "did you mean `cub3d check`?"),
        ("--strict check a.cub", "put the command before its flags"),
        #[cfg(target_os = "linux")]
        ("a.cub", "`cub3d render"),
    ] {
        assert_fails(&project, arguments, 2, in_last_line);
    }
}

#[test]
fn a_flag_or_a_map_that_has_no_effect_is_warned_of() {
    let project = Project::with(ROOM);
    for (arguments, warning) in [
        ("render a.cub -o a.png --plan --at 9:2", "--at has no effect with --plan"),
        ("render a.cub -o a.png --plan --pose 2,2,0", "--pose has no effect with --plan"),
        ("render a.cub -o a.png --plan --fov 90", "--fov has no effect with --plan"),
        ("a.cub --save --edit", "--edit has no effect with --save"),
        ("a.cub --save --fullscreen", "--fullscreen has no effect with --save"),
        ("a.cub --save --sensitivity 1", "--sensitivity has no effect with --save"),
        ("a.cub --save --max-fps 30", "--max-fps has no effect with --save"),
        ("a.cub a.cub --save", "--save draws only the first map"),
    ] {
        let Outcome { status, err, .. } = project.run(&format!("{arguments} --size 64x48"));
        assert_eq!(status, 0, "{arguments}");
        assert_eq!(err, format!("warning: {warning}\n"));
    }
    assert_eq!(project.run("a.cub --save --size 64x48 --at 9:2 --fov 90").err, "");
}

#[cfg(unix)]
#[test]
fn an_argument_is_echoed_as_plain_text_on_one_line() {
    let project = Project::with(ROOM);
    let nasty = "::x\ninjected\r\x1b[31m";
    project.write(&format!("{nasty}-folder/notes.txt"), "");
    for template in [
        "--@",
        "check --@",
        "check --allow @ a.cub",
        "check --format @ a.cub",
        "check @",
        "check @-folder",
        "render a.cub @ -o a.png",
        "render a.cub -o @",
        "render @ -o a.png",
        "explain @",
        "completions @",
        "new @",
        "new @.cub",
        "--size @",
        "--max-fps @",
        "--save=@",
        "@",
        "@-folder",
    ] {
        let arguments = template.split(' ').map(|word| word.replace('@', nasty));
        let Outcome { out, err, .. } = outcome(project.command(CUB3D).args(arguments));
        let output = out + &err;
        assert!(output.contains("x␊injected"), "{template}: {output}");
        assert!(!output.contains(['\r', '\x1b']), "{template}: {output}");
        assert!(!output.contains("\ninjected") && !output.contains("\n::"), "{template}: {output}");
    }
}

/// A square hall with the spawn in the south-west, and this cell in the wall at the north-east.
fn hall(side: usize, north_east_cell: char) -> String {
    let wall = "1".repeat(side);
    let floor = "0".repeat(side - 2);
    let middle_rows = format!("1{floor}1/").repeat(side - 4);
    format!("{wall}/1{floor}{north_east_cell}/{middle_rows}1N{}1/{wall}", &floor[1..])
}

fn count_error_pixels_on_the_plan(rows: &str) -> usize {
    const ERROR_COLOR: u32 = 0xFF6B66;
    let project = Project::with(rows);
    assert_eq!(project.run("render --plan a.cub -o plan.png").status, 0);
    project.picture("plan.png").pixels().filter(|pixel| packed(pixel) == ERROR_COLOR).count()
}

#[test]
fn the_plan_of_a_broken_map_shows_the_path_to_its_leak() {
    for side in [5, 500] {
        assert!(count_error_pixels_on_the_plan(&hall(side, '0')) > 5000, "{side}");
        assert_eq!(count_error_pixels_on_the_plan(&hall(side, '1')), 0, "{side}");
    }
}

#[test]
fn a_new_map_passes_strict_from_its_own_folder_and_from_a_working_folder_above_it() {
    let project = Project::new();
    project.write("here/textures/stone.xpm", "mine");
    project.write("here/é levels/textures/brick.xpm", "mine too");
    let here = project.path("here");
    let absolute_path = project.path("far/away/e.cub");
    for path in ["a.cub", "é levels/b.cub", "é levels/c.cub", "../d.cub", absolute_path.to_str().unwrap()] {
        let made = outcome(project.command(CUB3D).current_dir(&here).args(["new", path]));
        assert_eq!(made.status, 0, "{path}: {}", made.err);
        let is_outside = !matches!(path, "a.cub" | "é levels/b.cub" | "é levels/c.cub");
        assert_eq!(made.err.contains("./textures has a copy"), path.starts_with('é'), "{path}: {}", made.err);
        assert_eq!(made.err.contains("from the map's own folder"), is_outside, "{path}: {}", made.err);
        let map_path = here.join(path);
        for folder in [map_path.parent().unwrap()].into_iter().chain((!is_outside).then_some(here.as_path()))
        {
            let mut check = project.command(CUB3D);
            check.current_dir(folder).args(["check", "--strict"]).arg(&map_path);
            assert_eq!(outcome(&mut check).out, "Checked 1 map: no problems\n", "{path} from {folder:?}");
        }
    }
    assert_eq!(project.run("check .").out, "Checked 5 maps: no problems\n");
    assert_eq!(project.read("here/textures/stone.xpm"), "mine");
    assert_eq!(project.read("here/é levels/textures/brick.xpm"), "mine too");
}

#[test]
fn a_new_map_is_written_even_if_the_working_directory_can_take_no_textures() {
    let project = Project::new();
    project.write("textures", "a file, not a folder");
    let made = project.run("new levels/a.cub");
    assert_eq!(made.status, 0);
    assert!(made.err.contains("run `--strict` from the map's own folder"), "{}", made.err);
    assert_eq!(project.run("check levels/a.cub").status, 0);
}

#[test]
fn the_maps_are_clean_and_the_plain_one_and_the_garden_pass_strict() {
    let project = Project::new();
    for arguments in ["maps", "--strict --no-config maps/plain.cub", "--strict maps/5-garden.cub"] {
        let mut check = project.command(CUB3D);
        check.current_dir(env!("CARGO_MANIFEST_DIR"));
        check.args(["check", "--deny-warnings"]).args(arguments.split(' '));
        assert_eq!(outcome(&mut check).status, 0, "{arguments}");
    }
}

#[test]
fn the_levels_and_their_textures_are_built_in() {
    let project = Project::new();
    assert_eq!(project.run("--save --size 64x48").status, 0);
    let colors: HashSet<u32> = project.picture("cub3d.bmp").pixels().map(packed).collect();
    assert!(colors.len() > 100);
}

#[test]
fn help_version_explain_and_completions() {
    let project = Project::new();
    for command in ["", "check", "render", "new", "explain", "lsp", "completions", "man"] {
        assert!(project.run(&format!("{command} --help")).out.contains("Example"), "{command}");
    }
    assert_eq!(project.run("--version").out, format!("cub3d {}\n", env!("CARGO_PKG_VERSION")));
    assert!(project.run("explain leak").out.contains("Wrong:\n\n    11111\n    1N001\n    11101"));
    assert!(project.run("explain").out.contains("\nloose-door "));
    assert!(project.run("completions bash").out.contains("--deny-warnings"));
}

#[test]
fn a_picture_is_never_written_over_what_it_is_drawn_from() {
    let project = Project::new();
    let text = map(ROOM).replace("north.xpm", "no.png").replace("SO east.xpm", "SO cub3d.bmp");
    let inputs = [
        ("no.png", xpm(NORTH)),
        ("cub3d.bmp", xpm(NORTH)),
        ("lamp.png", xpm(NORTH)),
        ("map.png", text.clone()),
        ("project.png", String::new()),
        ("maps/a.cub", text),
        ("cub3d.toml", "cells.L = { is = 'prop', texture = 'lamp.png' }".into()),
    ];
    for (name, content) in &inputs {
        project.write(name, content);
    }
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut commands = vec![
        "render maps/a.cub -o no.png",
        "render maps/a.cub -o maps/../no.png --plan",
        "render maps/a.cub -o lamp.png",
        "render map.png -o map.png --plan",
        "render maps/a.cub -o project.png --config project.png",
        "maps/a.cub --save",
        // The map would find this file before its own texture.
        "render maps/a.cub -o maps/no.png",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("no.png", project.path("link.png")).unwrap();
        commands.push("render maps/a.cub -o link.png");
    }
    for command in commands {
        let Outcome { status, err, .. } = project.run(&format!("{command} --size 40x24"));
        assert!(status == 2 && err.contains("is an input of this map"), "{command}: {err}");
    }
    for (name, content) in &inputs {
        assert_eq!(&project.read(name), content);
    }
}
