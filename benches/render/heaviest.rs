//! Finds the view of a level that takes the longest to draw.

use std::f64::consts::TAU;

use cub3d::internal::{Frame, Pose, Renderer, Role, World};

use crate::cases::Case;
use crate::common::timed;

const HEADINGS: u32 = 8;
/// In a larger level, cells are left out at even intervals.
const MAX_CELLS: usize = 300;
/// A busy machine makes any view look slow once. So the slower part is timed again, and each keeps its best time.
const SURVIVORS: [usize; 6] = [400, 100, 30, 10, 10, 1];

/// Tries the middle of each cell that can be walked on, with the best kernel. Doors are shut, and no item is taken.
pub fn heaviest_view(world: &mut World) -> Pose {
    let grid = world.grid();
    let cells: Vec<_> =
        grid.find(grid.legend().walkable_cells()).filter(|&at| grid.role(at) != Role::Door).collect();
    let mut views = Vec::new();
    for cell in cells.iter().step_by(cells.len().div_ceil(MAX_CELLS)) {
        for turn in 0..HEADINGS {
            let heading = TAU * f64::from(turn) / f64::from(HEADINGS);
            views.push((Pose { position: cell.as_dvec2() + 0.5, heading, pitch: 0.0 }, f64::INFINITY));
        }
    }

    let size = Case::standing_at(Pose::default()).frame_size;
    let mut pixels = vec![0; size.element_product() as usize];
    let mut renderer = Renderer::on_one_thread(Renderer::new().kernel());
    for count in SURVIVORS {
        for (pose, best_time) in &mut views {
            world.finish_light_around(pose.position);
            let camera = Case::standing_at(*pose).camera(0);
            let frame = &mut Frame::new(&mut pixels, size, size.x as usize);
            *best_time =
                best_time.min(timed(|| renderer.draw(&world.scene(), world.clearings(), &camera, frame)));
        }
        views.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        views.truncate(count);
    }
    views[0].0
}
