//! Each kernel against `slice::fill` and the reference renderer, taken in turns within one run.
//!
//! `cargo bench --bench render -- "door avx2"` times only the lines whose titles have those words.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod timing;

use std::slice;

use cub3d::internal::{Folders, Kernel, Options, Purpose, Renderer, Scene, Source, Worker, World};
use glam::IVec2;

use cases::{Case, SMALL_TEXTURE, TextureSize};
use timing::{Pacing, Timings, measure, measure_scene};

const TEXTURE_SIZES: [TextureSize; 3] = [SMALL_TEXTURE, [512, 512], [1000, 750]];

fn main() {
    let kernels = Kernel::supported();
    if is_wanted("walls") {
        report_walls(&kernels);
        println!();
    }
    // The last kernel is the fallback, which is timed here only if there is no other.
    for &kernel in &kernels[..(kernels.len() - 1).max(1)] {
        report_other_scenes(kernel);
        report_first_level(kernel);
        println!();
    }
    if is_wanted("threads") {
        report_gain_from_threads(kernels[0]);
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
    for (index, kernel) in kernels.iter().enumerate() {
        println!("walls {}: {}", kernel.name(), ratios_in_words(&results, index));
    }
    for name in Kernel::unsupported_names() {
        println!("This processor cannot run the {name} kernel, so it is not timed.");
    }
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

fn report_other_scenes(kernel: Kernel) {
    let mut renderer = Renderer::on_one_thread(kernel);
    let mut report = |title: &str, cases: &[Case], seconds: f64, pacing: Pacing| {
        if !is_wanted(&format!("{title} {}", kernel.name())) {
            return;
        }
        let mut results = Vec::new();
        for case in cases {
            results.push(measure(case, slice::from_mut(&mut renderer), seconds, pacing));
        }
        let milliseconds = geometric_mean(results.iter().map(|timings| timings.renderers[0]));
        println!("{title} {}: {}, {milliseconds:.2} ms", kernel.name(), ratios_in_words(&results, 0));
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

fn report_first_level(kernel: Kernel) {
    let folders = Folders { working: ".".into(), state: None };
    let worker = Worker::new(vec![Source::BuiltIn("1-cellar.cub")], Options::default(), folders);
    let mut world = World::new(worker.read_level(0, Purpose::Playing).unwrap().unwrap());
    let spawn = world.player().unwrap();
    world.finish_light_around(spawn.position);
    for (title, scene) in
        [("lit level", world.scene()), ("unlit level", Scene { light: None, ..world.scene() })]
    {
        if !is_wanted(&format!("{title} {}", kernel.name())) {
            continue;
        }
        let renderers = &mut [Renderer::on_one_thread(kernel)];
        let timings = measure_scene(
            &Case::standing_at(spawn),
            (&scene, world.clearings()),
            renderers,
            1.5,
            Pacing::FlatOut,
        );
        let milliseconds = timings.renderers[0];
        println!("{title} {}: {}, {milliseconds:.2} ms", kernel.name(), ratios_in_words(&[timings], 0));
    }
}

fn report_gain_from_threads(kernel: Kernel) {
    let mut renderers = [Renderer::on_one_thread(kernel), Renderer::new()];
    let results = wall_cases_in_4k().map(|case| measure(&case, &mut renderers, 0.8, Pacing::FlatOut));
    let gain = geometric_mean(results.iter().map(|timings| timings.renderers[0] / timings.renderers[1]));
    println!("3840x2160 on {} threads: {gain:.2}x as fast as on one", rayon::current_num_threads());
}

fn ratios_in_words(results: &[Timings], renderer_index: usize) -> String {
    let time_of = |timings: &Timings| timings.renderers[renderer_index];
    let times_fill = geometric_mean(results.iter().map(|timings| time_of(timings) / timings.fill));
    let speed_up = geometric_mean(results.iter().map(|timings| timings.reference / time_of(timings)));
    format!("{times_fill:.1}x fill, {speed_up:.1}x faster than reference")
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let logarithms: Vec<f64> = values.map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}
