use crate::support::*;

#[test]
fn render_draws_the_view_from_the_spawn_a_place_or_a_pose() {
    let project = Project::with(ROOM);
    let column = |arguments: &str, name: &str| {
        assert_eq!(project.run(&format!("render a.cub -o {name} {arguments}")).status, 0);
        let picture = project.picture(name);
        let colors: Vec<u32> =
            (0..picture.height()).map(|y| packed(picture.get_pixel(picture.width() / 2, y))).collect();
        colors.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect::<Vec<_>>()
    };
    assert_eq!(column("", "a.png"), [(128, 300), (NORTH, 400), (64, 300)]);
    assert_eq!(column("--at 10:2 --size 100x90", "a.BMP"), [(128, 15), (NORTH, 60), (64, 15)]);
    assert_eq!(column("--pose 2,2.5,90 --size 100x80", "a.png"), [(128, 30), (EAST, 20), (64, 30)]);
    assert_eq!(column("--size 1x1 --fov 10", "a.png"), [(NORTH, 1)]);
}

#[test]
fn the_2020_edition_saves_a_bmp_of_its_own_size() {
    let project = Project::new();
    project.write(
        "a.cub",
        format!("R 320 200\nS east.xpm\n{}", map(&ROOM.replace("1000001/100N", "1002001/100N"))),
    );
    assert_eq!(project.run("a.cub --save").status, 0);
    let picture = project.picture("cub3d.bmp");
    assert_eq!((picture.dimensions(), packed(picture.get_pixel(160, 100))), ((320, 200), EAST));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_not_written_to() {
    let project = Project::with(ROOM);
    assert_eq!(outcome(project.command("mkfifo").arg("a.png")).status, 0);
    assert!(project.run("render a.cub -o a.png").err.contains("not a regular file"));
}

#[test]
fn failures_start_with_error_and_name_their_cause() {
    let project = Project::with(ROOM);
    project.write("leaky.cub", map(LEAKY));
    project.write("solid.cub", map("111"));
    for (arguments, status, last_line) in [
        ("leaky.cub", 1, "cub3d --edit leaky.cub"),
        ("a.cub leaky.cub", 1, "cub3d --edit leaky.cub"),
        ("render leaky.cub -o a.png", 1, "--edit"),
        ("render solid.cub --allow no-spawn -o a.png", 1, "no floor"),
        ("gone.cub", 2, "gone.cub cannot be read: no such file"),
        ("render a.cub -o a.jpg", 2, ".png or .bmp"),
        ("render a.cub -o a.png --at 8:1", 2, "8:1 is wall"),
        ("render a.cub -o a.png --at 2:1", 2, "lines 8 to 12"),
        ("render a.cub -o a.png --pose 1e300,2,0", 2, "is void"),
        ("render a.cub -o a.png --size 99999x99999", 2, "past the limit"),
        ("render a.cub -o a.png --pose nan,1,1", 2, "--help"),
        ("new a.cub", 2, "exists already"),
        ("chek a.cub", 2, "did you mean `cub3d check`?"),
        ("--strict check a.cub", 2, "a command comes before its flags"),
        (".", 2, "is a folder; to play its maps"),
        #[cfg(target_os = "linux")]
        ("a.cub", 2, "`cub3d render"),
    ] {
        let Outcome { status: found, err, .. } = project.run(arguments);
        assert!(
            found == status && err.starts_with("Error\n") && err.lines().last().unwrap().contains(last_line),
            "{arguments}: {err}"
        );
    }
    assert!(!project.path("a.png").exists());
}

#[test]
fn the_plan_of_a_broken_map_shows_the_path_to_its_leak() {
    for side in [5, 500] {
        let hall = |east: &str| format!("1{}{east}/", "0".repeat(side - 2));
        let wall = "1".repeat(side);
        let rows = |east| {
            format!("{wall}/{}{}1N{}1/{wall}", hall(east), hall("1").repeat(side - 4), "0".repeat(side - 3))
        };
        let red_pixels = |rows: String| {
            let project = Project::with(&rows);
            assert_eq!(project.run("render --plan a.cub -o plan.png").status, 0);
            project.picture("plan.png").pixels().filter(|pixel| packed(pixel) == 0xFF6B66).count()
        };
        assert!(red_pixels(rows("0")) > 5000 && red_pixels(rows("1")) == 0, "{side}");
    }
}

#[test]
fn a_new_map_passes_strict_from_its_folder_and_overwrites_no_texture() {
    let project = Project::new();
    project.write("é levels/textures/brick.xpm", "mine");
    for name in ["a.cub", "b.cub"] {
        assert_eq!(outcome(project.command(CUB3D).args(["new", &format!("é levels/{name}")])).status, 0);
    }
    let strict = outcome(
        project.command(CUB3D).current_dir(project.path("é levels")).args(["check", "--strict", "."]),
    );
    assert_eq!(strict.out, "Checked 2 maps: no problems\n");
    assert_eq!(project.read("é levels/textures/brick.xpm"), "mine");
}

#[test]
fn the_plain_level_passes_strict_and_the_levels_are_built_in() {
    let project = Project::new();
    let strict = outcome(project.command(CUB3D).current_dir(env!("CARGO_MANIFEST_DIR")).args([
        "check",
        "--strict",
        "--deny-warnings",
        "maps/5-garden.cub",
    ]));
    assert_eq!((strict.status, project.run("--save --size 64x48").status), (0, 0));
    assert!(
        project.picture("cub3d.bmp").pixels().map(packed).collect::<std::collections::HashSet<_>>().len()
            > 100
    );
}

#[test]
fn help_version_explain_and_completions() {
    let project = Project::new();
    for command in ["", "check", "render", "new", "explain", "lsp", "completions"] {
        assert!(project.run(&format!("{command} --help")).out.contains("Example"), "{command}");
    }
    assert_eq!(project.run("--version").out, format!("cub3d {}\n", env!("CARGO_PKG_VERSION")));
    assert!(project.run("explain leak").out.contains("Wrong:\n\n    11111\n    1N001\n    11101"));
    assert!(project.run("explain").out.contains("\nloose-door "));
    assert!(project.run("completions bash").out.contains("--deny-warnings"));
}
