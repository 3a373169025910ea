//! `cub3d export`

use image::{Rgba, RgbaImage};

use crate::support::*;

const WITH_DOOR: &str = "11111/1ND21/11111";

fn entries_of(project: &Project, folder: &str) -> Vec<String> {
    let root = project.path(folder);
    let entries = walkdir::WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| entry.path().strip_prefix(&root).unwrap().display().to_string()).collect()
}

#[test]
fn the_copy_passes_a_strict_check_from_its_folder() {
    let project = Project::with(WITH_DOOR);
    let Outcome { status, out, .. } = project.run("export a.cub -o to/friend");
    let expected = "Wrote to/friend/a.cub and its four textures. Run the engine from to/friend.\n  \
        1 door became floor\n  1 item became floor\n";
    assert_eq!((status, out.as_str()), (0, expected));
    assert!(project.read("to/friend/a.cub").ends_with("\n\n11111\n1N001\n11111\n"));
    let mut check = project.command(CUB3D);
    check.args(["check", "--strict", "--deny-warnings", "a.cub"]).current_dir(project.path("to/friend"));
    assert_eq!(outcome(&mut check).status, 0);
}

/// Every pixel has a colour of its own, and some cannot be seen, which a wall ignores.
fn many_colors(side: u32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| Rgba([x as u8, y as u8, (x * y) as u8, (x % 2 * 255) as u8]))
}

#[test]
#[ignore = "needs ImageMagick; `make test` runs it"]
fn imagemagick_reads_the_same_pixels() {
    // These need codes of one and two characters.
    for side in [8, 32] {
        let project = Project::new();
        many_colors(side).save(project.path("north.png")).unwrap();
        project.write("a.cub", map(ROOM).replace("north.xpm", "north.png"));
        assert_eq!(project.run("export a.cub -o out").status, 0);
        let mut convert = project.command("convert");
        let Outcome { status, err, .. } =
            outcome(convert.args(["out/textures/a_north.xpm", "PNG24:read.png"]));
        assert_eq!(status, 0, "{err}");
        assert!(project.picture("read.png") == project.picture("north.png"), "{side}");
    }
}

#[test]
fn flags_choose_the_format_and_the_size() {
    let project = Project::new();
    many_colors(8).save(project.path("north.png")).unwrap();
    project.write("a.cub", map(ROOM).replace("north.xpm", "north.png"));
    assert_eq!(project.run("export a.cub -o same --textures png").status, 0);
    assert_eq!(project.picture("same/textures/a_north.png"), project.picture("north.png"));
    assert!(project.read("same/a.cub").starts_with("NO ./textures/a_north.png\n"));

    let out = project.run("export a.cub -o small --textures PNG --texture-size 2x2").out;
    assert!(out.contains("the texture of `NO` went from PNG of 8x8 to PNG of 2x2"), "{out}");
    assert_eq!(Vec::from_iter(project.picture("small/textures/a_east.png").pixels().map(packed)), [EAST; 4]);
    for size in ["0", "100", "8192", "64x32", "big"] {
        let Outcome { status, err, .. } = project.run(&format!("export a.cub -o no --texture-size {size}"));
        assert!(status == 2 && err.contains("power of two"), "{size}: {err}");
    }
}

#[test]
fn a_map_with_errors_is_refused() {
    let project = Project::with(LEAKY);
    let Outcome { status, err, .. } = project.run("export a.cub -o out");
    assert!(status == 1 && err.starts_with("Error\nerror[leak]"), "{err}");
    assert!(!project.path("out").exists());
}

#[test]
fn nothing_is_overwritten_unasked_and_the_original_never() {
    let project = Project::with(WITH_DOOR);
    project.write("out/a.cub", "my map");
    project.write("out/textures/a_west.xpm", "mine");
    let Outcome { status, err, .. } = project.run("export a.cub -o out");
    assert!(status == 2 && err.contains("out/a.cub already exists; `--force`"), "{err}");
    assert_eq!(entries_of(&project, "out"), ["a.cub", "textures", "textures/a_west.xpm"]);

    assert_eq!(project.run("export a.cub -o out --force").status, 0);
    assert_eq!(project.read("out/textures/a_west.xpm"), "mine");
    assert!(project.read("out/a.cub").contains("WE ./textures/a-2_west.xpm"));
    assert_eq!(project.run("export a.cub -o out").status, 0);

    assert!(project.run("export a.cub -o out/.. --force").err.contains("a.cub is the original"));
    assert_eq!(project.read("a.cub"), map(WITH_DOOR));
    let original = project.read("out/textures/a-2_west.xpm");
    project.write("a.cub", map(ROOM).replace("north.xpm", "out/textures/a-2_west.xpm"));
    assert_eq!(project.run("export a.cub -o out --force --texture-size 2").status, 0);
    assert_eq!(project.read("out/textures/a-2_west.xpm"), original);
}

#[test]
fn another_format_removes_only_the_old_textures_that_are_provably_its_own() {
    let project = Project::with(ROOM);
    assert_eq!(project.run("export a.cub -o out").status, 0);
    project.write("out/textures/a_east.xpm", project.read("out/textures/a_east.xpm").replace('#', "#0"));
    project.write("out/textures/a_copy.xpm", project.read("out/textures/a_north.xpm"));
    project.write("out/other.cub", "NO ./textures/a_south.xpm");
    let out = project.run("export a.cub -o out --textures png --force").out;
    assert!(out.ends_with("removed 2 textures of an earlier export\n"), "{out}");
    let kept =
        ["a_copy.xpm", "a_east.png", "a_east.xpm", "a_north.png", "a_south.png", "a_south.xpm", "a_west.png"];
    assert_eq!(entries_of(&project, "out/textures"), kept);

    assert_eq!(project.run("export a.cub -o out --force").status, 0);
    assert!(entries_of(&project, "out/textures").iter().all(|name| name.ends_with(".xpm")));
}

#[test]
fn the_copy_looks_the_same_in_an_engine_with_either_wall_sides() {
    for (own, flag, engine) in [
        ("room", "--wall-sides block", "block"),
        ("block", "--wall-sides room", "room"),
        ("block", "", "block"),
    ] {
        let project = Project::with(ROOM);
        project.write("cub3d.toml", format!("wall-sides = '{own}'"));
        project.write("out/cub3d.toml", format!("wall-sides = '{engine}'"));
        assert_eq!(project.run(&format!("export a.cub -o out {flag}")).status, 0);
        let is_swapped = project.read("out/textures/a_south.xpm").contains(&format!("#{NORTH:06X}"));
        assert_eq!(is_swapped, own != engine);
        for angle in [45, 225] {
            let [before, after] = ["a.cub", "out/a.cub"].map(|map| {
                let Outcome { status, err, .. } =
                    project.run(&format!("render {map} -o view.png --size 40x24 --pose 1.5,1.5,{angle}"));
                assert_eq!(status, 0, "{err}");
                project.picture("view.png")
            });
            assert!(before == after, "{own} {flag} {angle}");
        }
    }
}

#[test]
fn a_folder_keeps_its_shape_and_a_broken_map_stops_no_other() {
    let project = Project::new();
    project.write("maps/a.cub", map(ROOM));
    project.write("maps/bad.cub", map(LEAKY));
    project.write("maps/more/a.cub", map(WITH_DOOR));
    // The second run must not take the copies for maps to export.
    for _ in 0..2 {
        let Outcome { status, out, err } = project.run("export maps -o maps/out");
        assert!(status == 1 && err.contains("skipped maps/bad.cub: the map has 1 error"), "{err}");
        assert!(out.ends_with("Exported 2 of 3 maps. Run the engine from maps/out.\n"), "{out}");
    }
    let mut check = project.command(CUB3D);
    check.args(["check", "--strict", "a.cub", "more/a.cub"]).current_dir(project.path("maps/out"));
    assert_eq!(outcome(&mut check).status, 0);
    assert_eq!(entries_of(&project, "maps/out/textures").len(), 8);
}

#[test]
fn a_folders_export_overwrites_none_of_its_maps() {
    let project = Project::new();
    project.write("maps/a.cub", map(WITH_DOOR));
    project.write("maps/maps/a.cub", map(ROOM));
    for output in ["maps", "."] {
        let Outcome { status, err, .. } = project.run(&format!("export maps -o {output} --force"));
        assert!(status == 2 && err.contains("original"), "{err}");
        assert_eq!(project.read("maps/a.cub"), map(WITH_DOOR));
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_folder_as_it_was() {
    let wall = "1".repeat(2000);
    let project = Project::with(&format!("{wall}/1N{wall}/{wall}"));
    // The textures fit under the limit, and the map does not.
    let export_to = |folder: &str| {
        let script = format!("ulimit -f 2; cub3d export a.cub --force -o {folder}");
        let Outcome { status, err, .. } = outcome(project.command("sh").args(["-c", &script]));
        assert!(status == 2 && err.contains("a.cub cannot be written: file too large"), "{err}");
    };
    export_to("new/deep");
    assert!(!project.path("new").exists());

    project.write("old/textures/a_north.xpm", "mine");
    export_to("old");
    assert_eq!(entries_of(&project, "old"), ["textures", "textures/a_north.xpm"]);
    assert_eq!(project.read("old/textures/a_north.xpm"), "mine");
}

#[test]
fn an_export_never_changes_the_walls_of_another_map() {
    let long = "x".repeat(200);
    for [first, second] in
        [["지하", "다락"], ["a.b", "a_b"], ["a+b", "a=b"], [&format!("{long}1"), &format!("{long}2")]]
    {
        let project = Project::new();
        let north_of = |name: &str| {
            assert_eq!(project.run(&format!("render out/{name}.cub -o view.png --size 40x24")).status, 0);
            packed(project.picture("view.png").get_pixel(20, 12))
        };
        // Two maps may share a texture for as long as it is the same.
        for (color, flag) in [(NORTH, ""), (0x123456, "--force"), (0x654321, "--force")] {
            project.write(&format!("{first}.cub"), map(ROOM));
            project.write("other.xpm", xpm(color));
            project.write(&format!("{second}.cub"), map(ROOM).replace("north.xpm", "other.xpm"));
            assert_eq!(project.run(&format!("export {first}.cub -o out")).status, 0);
            assert_eq!(project.run(&format!("export {second}.cub -o out {flag}")).status, 0);
            assert_eq!([north_of(first), north_of(second)], [NORTH, color], "{second}");
        }
        assert_eq!(entries_of(&project, "out/textures").len(), 8);
    }
}

#[test]
fn a_copy_of_an_earlier_export_keeps_its_walls() {
    let project = Project::with(ROOM);
    assert_eq!(project.run("export a.cub -o out").status, 0);
    project.write("out/maps/old.cub", project.read("out/a.cub"));
    let old_wall = project.read("out/textures/a_north.xpm");
    project.write("north.xpm", xpm(0x123456));
    assert_eq!(project.run("export a.cub -o out --force").status, 0);
    assert_eq!(project.read("out/textures/a_north.xpm"), old_wall);
    assert!(project.read("out/a.cub").starts_with("NO ./textures/a-2_north.xpm\n"));
    assert!(project.read("out/textures/a-2_north.xpm").contains("#123456"));
}
