//! Draws fewer pixels than the window has while frames take too long. The browser stretches them.

use glam::IVec2;

/// The median of so many frames decides, so one slow frame changes nothing.
const FRAMES_TO_JUDGE: usize = 15;
// At 60 frames a second, the browser needs the rest of 16.7 ms.
const SLOWEST_MILLISECONDS: f64 = 12.0;
const WANTED_MILLISECONDS: f64 = 9.0;
const FASTEST_MILLISECONDS: f64 = 6.0;
/// With a shorter side than these, the text would have to grow. The first is for a phone.
const SHORTEST_SIDES: [f64; 2] = [340.0, 450.0];
const MOST_PIXELS: f64 = 3840.0 * 2160.0;

pub struct Resolution {
    window: IVec2,
    density: f64,
    /// The frame's side over the window's.
    scale: f64,
    milliseconds: Vec<f64>,
    /// A menu is seldom drawn, so it has every pixel, and its text is sharp.
    pub is_for_a_menu: bool,
}

impl Default for Resolution {
    fn default() -> Self {
        Self { window: IVec2::ONE, density: 1.0, scale: 1.0, milliseconds: Vec::new(), is_for_a_menu: false }
    }
}

impl Resolution {
    /// The size is in the display's own pixels, and the density is their number for each of the browser's.
    pub fn set_window(&mut self, size: IVec2, density: f64) {
        (self.window, self.density) = (size.max(IVec2::ONE), density);
        self.set_scale(self.scale);
    }

    /// The size and the density to draw with.
    pub fn frame(&self) -> (IVec2, f64) {
        let scale = if self.is_for_a_menu { self.largest_scale() } else { self.scale };
        ((self.window.as_dvec2() * scale).round().as_ivec2().max(IVec2::ONE), self.density * scale)
    }

    pub fn add_frame(&mut self, milliseconds: f64) {
        if self.is_for_a_menu {
            return;
        }
        self.milliseconds.push(milliseconds);
        if self.milliseconds.len() < FRAMES_TO_JUDGE {
            return;
        }
        self.milliseconds.sort_by(f64::total_cmp);
        let median = self.milliseconds[FRAMES_TO_JUDGE / 2];
        let is_fine = (FASTEST_MILLISECONDS..=SLOWEST_MILLISECONDS).contains(&median);
        let factor = if is_fine { 1.0 } else { (WANTED_MILLISECONDS / median).sqrt().clamp(0.7, 1.25) };
        self.set_scale(self.scale * factor);
    }

    fn largest_scale(&self) -> f64 {
        (MOST_PIXELS / self.window.as_dvec2().element_product()).sqrt().min(1.0)
    }

    fn set_scale(&mut self, scale: f64) {
        let side = f64::from(self.window.min_element());
        let shortest_side = (side / self.density * 0.85).clamp(SHORTEST_SIDES[0], SHORTEST_SIDES[1]);
        self.scale = scale.max(shortest_side / side).min(self.largest_scale());
        self.milliseconds.clear();
    }
}
