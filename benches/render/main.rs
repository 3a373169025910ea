//! Each kernel against `slice::fill` and the reference renderer, taken in turns within one run.
//!
//! `cargo bench --bench render -- "door avx2"` times only the lines whose titles have those words.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod heaviest;
mod timing;

use cub3d::internal::{
    Folders, Kernel, Options, Pose, Purpose, Renderer, Scene, Source, Worker, World, built_in_maps,
};
use glam::IVec2;

use cases::{Case, SMALL_TEXTURE, TextureSize};
use heaviest::heaviest_view;
use timing::{Pacing, Timings, measure, measure_scene};

const TEXTURE_SIZES: [TextureSize; 3] = [SMALL_TEXTURE, [512, 512], [1000, 750]];

fn main() {
    if is_wanted("walls") {
        report_walls(&Kernel::supported());
    }
    report_other_scenes();
    report_levels();
    if is_wanted("threads") {
        report_gain_from_threads(Kernel::supported()[0]);
    }
    for name in Kernel::unsupported_names() {
        println!("This processor cannot run the {name} kernel, so it is not timed.");
    }
}

fn is_wanted(title: &str) -> bool {
    let wanted_words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    wanted_words.is_empty() || wanted_words.iter().any(|words| title.contains(words))
}

fn wall_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for make_case in [Case::corridor, Case::open_room, Case::nose_to_wall] {
        cases.extend(TEXTURE_SIZES.map(make_case));
    }
    cases
}

fn wall_cases_in_4k() -> [Case; 3] {
    let cases =
        [Case::corridor, Case::open_room, Case::nose_to_wall].map(|make_case| make_case(SMALL_TEXTURE));
    cases.map(|case| case.with_frame_size(IVec2::new(3840, 2160)))
}

fn report_walls(kernels: &[Kernel]) {
    print!("{:<13} {:>9} {:>5} {:>8} {:>10}", "1732x1000", "texture", "wall", "fill ms", "reference");
    for kernel in kernels {
        print!(" {:>9}", kernel.name());
    }
    println!("   (x fill)");

    let mut renderers: Vec<Renderer> =
        kernels.iter().map(|&kernel| Renderer::on_one_thread(kernel)).collect();
    let mut results = Vec::new();
    for case in wall_cases() {
        let timings = measure(&case, &mut renderers, 1.5, Pacing::FlatOut);
        print_row_of_table(&case, &timings);
        results.push(timings);
    }

    println!();
    print_lines("walls", &renderers, &results);
}

fn print_row_of_table(case: &Case, timings: &Timings) {
    let [width, height] = case.texture_size;
    let texture = format!("{width}x{height}");
    print!("{:<13} {texture:>9} {:>4.0}%", case.name, timings.share_of_wall * 100.0);
    print!(" {:>8.3} {:>10.1}", timings.fill, timings.reference / timings.fill);
    for time in &timings.renderers {
        print!(" {:>9.1}", time / timings.fill);
    }
    println!();
}

/// A renderer for each kernel whose line with this title is wanted.
fn renderers_for(title: &str) -> Vec<Renderer> {
    let kernels = Kernel::supported().into_iter();
    kernels
        .filter(|kernel| is_wanted(&format!("{title} {}", kernel.name())))
        .map(Renderer::on_one_thread)
        .collect()
}

fn report_other_scenes() {
    let report = |title: &str, cases: &[Case], seconds: f64, pacing: Pacing| {
        let mut renderers = renderers_for(title);
        if !renderers.is_empty() {
            let results: Vec<_> =
                cases.iter().map(|case| measure(case, &mut renderers, seconds, pacing)).collect();
            print_lines(title, &renderers, &results);
        }
    };
    report("floors 64x64", &[Case::open_room(SMALL_TEXTURE).with_textured_floors()], 1.0, Pacing::FlatOut);
    report("floors 512x512", &[Case::open_room([512, 512]).with_textured_floors()], 1.0, Pacing::FlatOut);
    report("floor kinds on a plain floor", &[Case::room_with_floor_kinds()], 1.0, Pacing::FlatOut);
    let on_a_texture = Case::room_with_floor_kinds().with_textured_floors();
    report("floor kinds on floors 64x64", &[on_a_texture], 1.0, Pacing::FlatOut);
    report("3840x2160", &wall_cases_in_4k(), 0.8, Pacing::FlatOut);
    let crowd = Case::crowd_of_items();
    report(&format!("{} items", crowd.item_count()), &[crowd], 1.0, Pacing::FlatOut);
    report("door", &[Case::close_to_a_door()], 1.0, Pacing::FlatOut);
    report("4,000-cell hall", &[Case::huge_hall()], 0.8, Pacing::FlatOut);
    report("paced at 60 Hz", &wall_cases(), 0.5, Pacing::At60Hz);
}

fn report_levels() {
    for (index, name) in built_in_maps().enumerate() {
        let folders = Folders { working: ".".into(), state: None };
        let worker = Worker::new(vec![Source::BuiltIn(name)], Options::default(), folders);
        let mut world = World::new(worker.read_level(0, Purpose::Playing).unwrap().unwrap());
        let spawn = world.player().unwrap();
        world.finish_light_around(spawn.position);
        if index == 0 {
            report_view("lit level", &world, &world.scene(), spawn);
            report_view("unlit level", &world, &Scene { light: None, ..world.scene() }, spawn);
        }
        let title = format!("heaviest view of {name}");
        if !renderers_for(&title).is_empty() {
            let pose = heaviest_view(&mut world);
            println!("At {}, {} degrees from north:", pose.position, pose.heading.to_degrees().round());
            world.finish_light_around(pose.position);
            report_view(&title, &world, &world.scene(), pose);
        }
    }
}

fn report_view(title: &str, world: &World, scene: &Scene, pose: Pose) {
    let mut renderers = renderers_for(title);
    if !renderers.is_empty() {
        let timings = measure_scene(
            &Case::standing_at(pose),
            (scene, world.clearings()),
            &mut renderers,
            1.5,
            Pacing::FlatOut,
        );
        print_lines(title, &renderers, &[timings]);
    }
}

fn report_gain_from_threads(kernel: Kernel) {
    let mut renderers = [Renderer::on_one_thread(kernel), Renderer::new()];
    let results = wall_cases_in_4k().map(|case| measure(&case, &mut renderers, 0.8, Pacing::FlatOut));
    let gain = geometric_mean(results.iter().map(|timings| timings.renderers[0] / timings.renderers[1]));
    println!("3840x2160 on {} threads: {gain:.2}x as fast as on one", rayon::current_num_threads());
}

/// Prints a line for each renderer. Each figure is a geometric mean over the results.
fn print_lines(title: &str, renderers: &[Renderer], results: &[Timings]) {
    let time_of = |index: usize| geometric_mean(results.iter().map(|timings| timings.renderers[index]));
    let fill = geometric_mean(results.iter().map(|timings| timings.fill));
    let reference = geometric_mean(results.iter().map(|timings| timings.reference));
    let avx2 = renderers.iter().position(|renderer| renderer.kernel().name() == "avx2");
    for (index, renderer) in renderers.iter().enumerate() {
        let (name, time) = (renderer.kernel().name(), time_of(index));
        print!(
            "{title} {name}: {:.1}x fill, {:.1}x faster than reference, {time:.2} ms",
            time / fill,
            reference / time
        );
        if let Some(avx2) = avx2.filter(|&avx2| avx2 != index) {
            print!(", {:.2}x the time of avx2", time / time_of(avx2));
        }
        println!();
    }
    println!();
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let logarithms: Vec<f64> = values.map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}
