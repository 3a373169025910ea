//! The stated limits, each tried at its value and just past it, with 2 GB of memory.

use crate::support::*;

/// The time limit only ends a test that has failed.
fn run_capped(project: &Project, arguments: &str) -> Outcome {
    let script = format!("ulimit -v 1953125; exec timeout 300 cub3d {arguments}");
    // Each thread reserves address space that it does not use, so their number must not depend on the machine.
    outcome(project.command("sh").args(["-c", &script]).env("RAYON_NUM_THREADS", "2"))
}

#[track_caller]
fn assert_accepted(project: &Project) {
    let Outcome { status, out, err } = run_capped(project, "check --format short a.cub");
    assert_eq!(status, 0, "{out}{err}");
}

/// `check` and the game must agree.
#[track_caller]
fn assert_too_large(project: &Project, limit: &str) {
    let Outcome { status, out, err } = run_capped(project, "check --format short a.cub");
    assert!(status == 1 && out.contains("error[too-large]") && out.contains(limit), "{out}{err}");
    assert!(out.ends_with("Checked 1 map: 1 error\n"), "{out}");
    for command in ["render a.cub -o view.png", "--edit a.cub"] {
        let Outcome { status, err, .. } = run_capped(project, command);
        assert!(status == 1 && err.contains(limit), "{command}: {err}");
    }
}

/// A black picture with one bit a pixel, which is quick to make at any size.
fn black_png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::Fastest);
    let rows = vec![0; (width.div_ceil(8) * height) as usize];
    encoder.write_header().unwrap().write_image_data(&rows).unwrap();
    bytes
}

fn with_animation(picture: &[u8], path_count: usize, frames: usize) -> Project {
    let project = Project::new();
    project.write("f.png", picture);
    project.write(
        "cub3d.toml",
        format!("keys.SU = 'picture'\ncells.x = {{ is = 'prop', key = 'SU', frames = {frames} }}"),
    );
    project.write("a.cub", format!("SU{}\n{}", " f.png".repeat(path_count), map("1111/1Nx1/1111")));
    project
}

#[test]
fn frames_given_as_several_paths_count_as_one_texture() {
    let large = black_png(1024, 1024);
    assert_accepted(&with_animation(&large, 64, 1));
    for path_count in [65, 1000] {
        assert_too_large(&with_animation(&large, path_count, 1), "67,108,864");
    }
    let small = black_png(2, 1);
    for (path_count, frames) in [(10_000, 1), (5000, 2)] {
        assert_accepted(&with_animation(&small, path_count, frames));
        assert_too_large(&with_animation(&small, path_count + 1, frames), "10,000");
    }
}

/// Each kind has a file of its own. The map uses the last `used_count` of them.
fn with_kinds(sort: &str, picture: &[u8], count: usize, used_count: usize) -> Project {
    let project = Project::new();
    let symbols: Vec<char> = ('一'..).take(count).collect();
    let mut project_file = String::from("[cells]\n");
    for (index, symbol) in symbols.iter().enumerate() {
        project.write(&format!("{index}.png"), picture);
        project_file += &format!("'{symbol}' = {{ is = '{sort}', texture = '{index}.png' }}\n");
    }
    project.write("cub3d.toml", project_file);
    let wall = "1".repeat(used_count + 3);
    let used = String::from_iter(&symbols[count - used_count..]);
    project.write("a.cub", map(&format!("{wall}/1N{used}1/{wall}")));
    project
}

#[test]
fn the_textures_of_a_level_have_a_total_limit() {
    assert_too_large(&with_kinds("prop", &black_png(1024, 1024), 200, 200), "768 MiB");
    assert_too_large(&with_kinds("wall", &black_png(8192, 8192), 2, 2), "768 MiB");
    // A floor is laid out as a square, so even a thin picture takes 11 MiB.
    let thin = black_png(1024, 1);
    assert_accepted(&with_kinds("floor", &thin, 70, 70));
    assert_too_large(&with_kinds("floor", &thin, 71, 71), "768 MiB");
}

#[test]
fn kinds_that_a_map_does_not_use_do_not_count_against_it() {
    assert_accepted(&with_kinds("floor", &black_png(1024, 1), 200, 70));
}

#[test]
fn the_number_of_texture_paths() {
    let with_paths = |count: usize| {
        let project = Project::new();
        project.write("cub3d.toml", "keys = { A = 'picture', B = 'picture' }");
        let [first, second] = [10_000, count - 10_004].map(|count| " east.xpm".repeat(count));
        project.write("a.cub", format!("A{first}\nB{second}\n{}", map(ROOM)));
        project
    };
    assert_accepted(&with_paths(20_000));
    assert_too_large(&with_paths(20_001), "20,000");
}

#[test]
fn the_sides_of_a_map() {
    let wide = |width: usize| {
        let wall = "1".repeat(width);
        Project::with(&format!("{wall}/1N{}/{wall}", &wall[2..]))
    };
    assert_accepted(&wide(32_768));
    assert_too_large(&wide(32_769), "32,768");
    let tall = |height: usize| Project::with(&format!("111/1N1{}", "/111".repeat(height - 2)));
    assert_accepted(&tall(32_768));
    assert_too_large(&tall(32_769), "32,768");
}

#[test]
fn the_side_and_the_file_size_of_a_texture() {
    let project = Project::with(ROOM);
    project.write("north.xpm", black_png(1, 8193));
    assert_too_large(&project, "8,192");
    project.write("north.xpm", black_png(1, 8192));
    assert_accepted(&project);

    let file = std::fs::File::options().write(true).open(project.path("north.xpm")).unwrap();
    file.set_len(128 << 20).unwrap();
    assert_accepted(&project);
    file.set_len((128 << 20) + 1).unwrap();
    assert_too_large(&project, "128 MiB");
}

#[test]
fn the_size_of_a_rendered_picture() {
    let project = Project::with(ROOM);
    for (size, status) in [("16384x1", 0), ("1x16384", 0), ("16385x1", 2), ("1x16385", 2), ("16384x4097", 2)]
    {
        assert_eq!(
            run_capped(&project, &format!("render a.cub -o view.png --size {size}")).status,
            status,
            "{size}"
        );
    }
}

#[test]
fn the_problems_that_are_listed_for_one_rule() {
    for (count, is_cut_short) in [(100, false), (101, true)] {
        let project = Project::new();
        project.write("a.cub", "x\n".repeat(count) + &map(ROOM));
        let out = run_capped(&project, "check --format short a.cub").out;
        assert_eq!(out.matches("warning[unknown-key]").count(), 100);
        assert_eq!(out.contains("and 1 more of this rule"), is_cut_short);
    }
}

#[test]
fn the_size_of_a_gap_that_has_a_fix() {
    // The edge of this rectangle of floor is 65,536 cells long.
    let floor = format!("/{}", "0".repeat(32_700)).repeat(70);
    for (one_more, has_fix) in [("", true), ("0", false)] {
        let project = Project::with(&format!("111/1N1/111/ {floor}{one_more}"));
        let out = run_capped(&project, "check --format short a.cub").out;
        assert!(out.contains("Checked 1 map: 1 error") && out.contains("fixable") == has_fix, "{out}");
    }
}

#[test]
fn the_distance_at_which_things_are_drawn() {
    for (distance, is_drawn) in [(256, true), (257, false)] {
        let wall = "1".repeat(distance + 4);
        let project = Project::new();
        let rows = format!("{wall}/1E{}201/{wall}", "0".repeat(distance - 1));
        project.write("a.cub", format!("S north.xpm\n{}", map(&rows).replace("north.xpm", "east.xpm")));
        assert_eq!(run_capped(&project, "render a.cub -o view.png --size 100x100 --fov 2").status, 0);
        assert_eq!(project.picture("view.png").pixels().any(|pixel| packed(pixel) == NORTH), is_drawn);
    }
}

#[test]
fn an_engine_may_print_any_amount_before_it_refuses_a_map() {
    let project = Project::with(LEAKY);
    project.write("engine.sh", "[ $1 = a.cub ] || exit 0; head -c 70000000 /dev/zero; echo Error; echo Why");
    let Outcome { status, out, .. } =
        run_capped(&project, "test --bad a.cub --timeout 20 --engine 'sh engine.sh'");
    assert_eq!(status, 0, "{out}");
}
