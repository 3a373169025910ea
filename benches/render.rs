//! Each kernel against `slice::fill` and the reference renderer, taken in turns within one run.

mod common;

use std::collections::{HashMap, HashSet};
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use common::{FRAME, median, mix, rows, timed, walled};
use cub3d::internal::*;
use glam::{DVec2, IVec2};

const SIZE: IVec2 = IVec2::new(1732, 1000);
const FLOOR: u32 = 0x44_4444;
const TEXTURES: [(usize, usize); 3] = [(64, 64), (512, 512), (1000, 750)];

struct Case {
    map: Map,
    look: Look,
    pose: Pose,
    size: IVec2,
}

impl Case {
    fn new(rows: String, (x, y, heading): (f64, f64, f64), (width, height): (usize, usize)) -> Self {
        let picture = |seed: usize| {
            Picture::still(Image::from_fn(width, height, |x, y| mix(x + seed * width, y) | 0xFF << 24))
        };
        let ball = Image::from_fn(64, 64, |x, y| {
            if x.abs_diff(32).pow(2) + y.abs_diff(40).pow(2) < 500 { 0xFFFF_C000 } else { 0 }
        });
        let look = look_of(
            std::array::from_fn(picture),
            Surface::Color(FLOOR),
            Surface::Color(FLOOR),
            picture(5),
            Picture::still(ball),
        );
        Self { map: Map::parse(rows), look, pose: Pose { position: DVec2::new(x, y), heading }, size: SIZE }
    }

    fn corridor(texture: (usize, usize)) -> Self {
        Self::new(
            rows(3, 40, |x, y| if x == 1 && (1..39).contains(&y) { '0' } else { '1' }),
            (1.5, 38.5, 0.0),
            texture,
        )
    }

    fn room(texture: (usize, usize)) -> Self {
        Self::new(walled(18, |_, _| '0'), (9.0, 9.4, 0.1), texture)
    }

    fn nose(texture: (usize, usize)) -> Self {
        Self::new(walled(18, |_, _| '0'), (9.5, 1.4, 0.1), texture)
    }

    fn with_floors(mut self) -> Self {
        let picture = self.look.picture_of(Legend::built_in().cell_of('1')).unwrap().clone();
        let surface = Surface::Texture(picture.clone());
        self.look = look_of(
            std::array::from_fn(|_| picture.clone()),
            surface.clone(),
            surface,
            picture.clone(),
            picture,
        );
        self
    }

    /// The camera sways and creeps forward, so that no two frames are alike.
    fn camera(&self, frame: usize) -> Camera {
        let time = frame as f64 * 0.05;
        let position = self.pose.position + DVec2::new(time.sin(), -(time * 0.7).sin()) * 0.05;
        Camera::new(Pose { position, heading: self.pose.heading + (time * 1.3).sin() * 0.08 }, self.size, 1.0)
    }

    /// Median milliseconds of a fill, the reference, and then each renderer; and the share of pixels that are wall.
    fn run(&self, renderers: &mut [Renderer], seconds: f64, is_paced: bool) -> (Vec<f64>, f64) {
        let (doors, taken, clearings) = (HashMap::new(), HashSet::new(), Clearings::new(&self.map.grid));
        let scene = Scene {
            grid: &self.map.grid,
            look: &self.look,
            doors: &doors,
            taken: &taken,
            time: Duration::ZERO,
        };
        let mut pixels = vec![0; self.size.element_product() as usize];
        let mut times = vec![Vec::new(); 2 + renderers.len()];
        // By time, so that a slow processor takes no longer.
        let begun = Instant::now();
        for round in (0..).take_while(|&round| round < 3 || begun.elapsed().as_secs_f64() < seconds) {
            for (who, times) in times.iter_mut().enumerate() {
                // A burst of frames, whose first only warms the caches that the one before left cold.
                for frame in 0..if who == 1 { 2 } else { 5 } {
                    let (camera, start) = (self.camera(round * 5 + frame), Instant::now());
                    let time = timed(|| match who {
                        0 => black_box(&mut pixels).fill(black_box(FLOOR + frame as u32)),
                        1 => draw_reference(
                            &scene,
                            &camera,
                            &mut Frame::new(&mut pixels, self.size, self.size.x as usize),
                        ),
                        _ => renderers[who - 2].draw(
                            &scene,
                            &clearings,
                            &camera,
                            &mut Frame::new(&mut pixels, self.size, self.size.x as usize),
                        ),
                    });
                    times.extend((frame > 0).then_some(time));
                    if is_paced {
                        std::thread::sleep(FRAME.saturating_sub(start.elapsed()));
                    }
                }
            }
        }
        let wall = pixels.iter().filter(|&&pixel| pixel != FLOOR).count() as f64 / pixels.len() as f64;
        (times.iter().map(|times| median(times)).collect(), wall)
    }
}

fn geometric_mean(ratios: impl Iterator<Item = f64>) -> f64 {
    let logs: Vec<f64> = ratios.map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

fn verdict(results: &[Vec<f64>], who: usize) -> String {
    let fill = geometric_mean(results.iter().map(|times| times[who] / times[0]));
    let reference = geometric_mean(results.iter().map(|times| times[1] / times[who]));
    format!("{fill:.1}x fill, {reference:.1}x faster than reference")
}

fn main() {
    let kernels = Kernel::supported();
    let mut renderers: Vec<Renderer> =
        kernels.iter().map(|&kernel| Renderer::on_one_thread(kernel)).collect();
    let scenes = [
        ("corridor", Case::corridor as fn(_) -> Case),
        ("open room", Case::room),
        ("nose to wall", Case::nose),
    ];
    let cases =
        || scenes.iter().flat_map(|&(name, make)| TEXTURES.map(|texture| (name, texture, make(texture))));

    print!("{:<13} {:>9} {:>5} {:>8} {:>10}", "1732x1000", "texture", "wall", "fill ms", "reference");
    kernels.iter().for_each(|kernel| print!(" {:>9}", kernel.name()));
    println!("   (x fill)");
    let mut results = Vec::new();
    for (name, (width, height), case) in cases() {
        let (times, wall) = case.run(&mut renderers, 1.5, false);
        let texture = format!("{width}x{height}");
        print!(
            "{name:<13} {texture:>9} {:>4.0}% {:>8.3} {:>10.1}",
            wall * 100.0,
            times[0],
            times[1] / times[0]
        );
        times[2..].iter().for_each(|time| print!(" {:>9.1}", time / times[0]));
        println!();
        results.push(times);
    }
    println!();
    for (index, kernel) in kernels.iter().enumerate() {
        println!("walls {}: {}", kernel.name(), verdict(&results, 2 + index));
    }
    for name in
        ["avx512", "avx2"].into_iter().filter(|name| kernels.iter().all(|kernel| kernel.name() != *name))
    {
        println!("This processor cannot run the {name} kernel, so it is not timed.");
    }

    println!();
    let (best, name) = (&mut renderers[..1], kernels[0].name());
    let mut report = |title: &str, cases: Vec<Case>, seconds: f64, is_paced: bool| {
        let results: Vec<_> = cases.iter().map(|case| case.run(best, seconds, is_paced).0).collect();
        println!(
            "{title} {name}: {}, {:.2} ms",
            verdict(&results, 2),
            geometric_mean(results.iter().map(|times| times[2]))
        );
    };
    let in_4k = || scenes.map(|(_, make)| Case { size: IVec2::new(3840, 2160), ..make((64, 64)) });
    report("floors 64x64", vec![Case::room((64, 64)).with_floors()], 1.0, false);
    report("floors 512x512", vec![Case::room((512, 512)).with_floors()], 1.0, false);
    report("3840x2160", in_4k().into(), 0.8, false);
    let crowd = rows(120, 60, |x, y| match () {
        () if x.min(y) == 0 || x == 119 || y == 59 => '1',
        // A wedge within the view: 41 rows, from 3 cells away.
        () if (15..56).contains(&y) && x.abs_diff(60) * 100 <= (58 - y) * 53 => '2',
        () => '0',
    });
    let title = format!("{} items", crowd.matches('2').count());
    report(&title, vec![Case::new(crowd, (60.5, 58.5, 0.0), (64, 64))], 1.0, false);
    report(
        "4,000-cell hall",
        vec![Case::new(walled(4000, |_, _| '0'), (40.5, 3960.5, 0.78), (64, 64))],
        0.8,
        false,
    );
    report("paced at 60 Hz", cases().map(|(.., case)| case).collect(), 0.5, true);

    let mut pair = [Renderer::on_one_thread(kernels[0]), Renderer::new()];
    let gain = geometric_mean(
        in_4k().iter().map(|case| case.run(&mut pair, 0.8, false).0).map(|times| times[2] / times[3]),
    );
    println!("3840x2160 on {} threads: {gain:.2}x as fast as on one", rayon::current_num_threads());
}

fn look_of(
    walls: [Arc<Picture>; 5],
    floor: Surface,
    ceiling: Surface,
    door: Arc<Picture>,
    item: Arc<Picture>,
) -> Look {
    let [faces @ .., void] = walls;
    let appearance = |kind: &Kind| match kind.role {
        Role::Wall => Appearance::Wall(faces.clone()),
        Role::Door => Appearance::Door(door.clone()),
        Role::Item => Appearance::Upright(item.clone()),
        _ => Appearance::Nothing,
    };
    Look::new(Legend::built_in().kinds().iter().map(appearance).collect(), floor, ceiling, &void)
}
