//! Playing by touch: the left thumb walks, the right one looks, and a tap uses. In a menu a finger is a mouse.

use std::f64::consts::TAU;
use std::time::Duration;

use glam::{DVec2, IVec2};

use super::keymap::{Command, Device};
use super::overlay::{Canvas, theme};
use super::{App, Button, Mouse, Touch};
use crate::engine::game::Controls;
use crate::format::geometry::Rect;

// Distances are in lengths of the frame's shorter side.
const STICK_RADIUS: f64 = 0.13;
const LONGEST_SLIDE_OF_A_TAP: f64 = 0.03;
const RADIANS_PER_SIDE: DVec2 = DVec2::new(2.6, 1.0);

// These are in radii of the stick.
const DEAD_ZONE: f64 = 0.2;
const RUNS_FROM: f64 = 1.5;
/// The stick follows a thumb that goes further, so that turning back is quick.
const LONGEST_PUSH: f64 = 1.8;

const LONGEST_TAP: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Thumbs {
    fingers: Vec<Finger>,
}

struct Finger {
    id: i32,
    job: Job,
    /// Where it came down. For the finger that walks, this is the middle of the stick.
    origin: DVec2,
    place: DVec2,
    /// `None` once the finger has slid.
    is_a_tap_until: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Job {
    Walking,
    Looking,
    Pointing,
}

impl Thumbs {
    fn stick(&self) -> Option<&Finger> {
        self.fingers.iter().find(|finger| finger.job == Job::Walking)
    }

    pub fn controls(&self) -> Controls {
        let push = self.stick().map_or(DVec2::ZERO, |finger| (finger.place - finger.origin) / STICK_RADIUS);
        let strength = ((push.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let way = push.normalize_or_zero() * strength;
        Controls {
            forward: -way.y,
            right: way.x,
            is_running: push.length() > RUNS_FROM,
            ..Controls::default()
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let button = menu_button(canvas.rect().size(), canvas.line_height());
        canvas.tint(button, theme::PANEL, 170);
        let bar = button.centred(IVec2::new(button.height / 8, button.height * 2 / 5));
        for x in [bar.x - bar.width, bar.x + bar.width] {
            canvas.fill(Rect { x, ..bar }, theme::TEXT);
        }
        let Some(finger) = self.stick().filter(|finger| finger.is_a_tap_until.is_none()) else { return };
        let side = f64::from(canvas.rect().size().min_element());
        let knob = finger.origin + (finger.place - finger.origin).clamp_length_max(STICK_RADIUS);
        let color = if self.controls().is_running { theme::ACCENT } else { theme::TEXT };
        for (centre, radius, alpha) in [(finger.origin, STICK_RADIUS, 40), (knob, STICK_RADIUS * 0.45, 130)] {
            let corner = |index| (centre + DVec2::from_angle(index as f64 * TAU / 48.0) * radius) * side;
            canvas.polygon::<48>(&std::array::from_fn(corner), color, alpha);
        }
    }
}

fn menu_button(frame_size: IVec2, line_height: i32) -> Rect {
    let size = IVec2::new(7, 5) * line_height / 2;
    Rect::at(IVec2::new((frame_size.x - size.x) / 2, line_height / 2), size)
}

impl App {
    pub(super) fn touch(&mut self, id: i32, touch: Touch) {
        let index = self.thumbs.fingers.iter().position(|finger| finger.id == id);
        let frame_size = self.context.frame_size.as_dvec2();
        match (touch, index) {
            (Touch::Down(fraction), None) => self.put_finger_down(id, fraction * frame_size),
            (Touch::Move(fraction), Some(index)) => self.slide_finger(index, fraction * frame_size),
            (Touch::Up, Some(index)) => self.lift_finger(index),
            (Touch::Lost, Some(index)) => {
                self.thumbs.fingers[index].is_a_tap_until = None;
                self.lift_finger(index);
            }
            _ => {}
        }
    }

    fn put_finger_down(&mut self, id: i32, pixel: DVec2) {
        self.use_device(Device::Touch);
        let context = &self.context;
        let (frame_size, now) = (context.frame_size, context.now);
        let button = menu_button(frame_size, context.character_size.y).inset(-context.character_size.y / 2);
        let job = if self.screens.has_overlay() {
            self.point(Mouse::Move { to: pixel.as_ivec2(), motion: IVec2::ZERO });
            self.point(Mouse::Down(Button::Left, pixel.as_ivec2()));
            Job::Pointing
        } else if button.contains(pixel.as_ivec2()) {
            self.run_once(Command::Pause);
            return;
        } else if pixel.x < f64::from(frame_size.x) / 2.0 && self.thumbs.stick().is_none() {
            Job::Walking
        } else {
            Job::Looking
        };
        let place = pixel / f64::from(frame_size.min_element());
        self.thumbs.fingers.push(Finger {
            id,
            job,
            origin: place,
            place,
            is_a_tap_until: Some(now + LONGEST_TAP),
        });
    }

    fn slide_finger(&mut self, index: usize, pixel: DVec2) {
        let finger = &mut self.thumbs.fingers[index];
        let place = pixel / f64::from(self.context.frame_size.min_element());
        let slide = place - finger.place;
        finger.place = place;
        if place.distance(finger.origin) > LONGEST_SLIDE_OF_A_TAP {
            finger.is_a_tap_until = None;
        }
        match finger.job {
            Job::Walking => {
                finger.origin = place + (finger.origin - place).clamp_length_max(LONGEST_PUSH * STICK_RADIUS)
            }
            Job::Looking if self.screens.has_overlay() => {}
            Job::Looking => self.context.look_around(slide * RADIANS_PER_SIDE),
            Job::Pointing => self.point(Mouse::Move { to: pixel.as_ivec2(), motion: IVec2::ZERO }),
        }
    }

    fn lift_finger(&mut self, index: usize) {
        let finger = self.thumbs.fingers.remove(index);
        if finger.job == Job::Pointing {
            self.point(Mouse::Up(Button::Left));
            // Nothing stays lit under a finger that has gone.
            self.context.pointer = IVec2::NEG_ONE;
        } else if !self.screens.has_overlay()
            && finger.is_a_tap_until.is_some_and(|end| self.context.now <= end)
        {
            self.run_once(Command::UseDoor);
        }
    }

    fn point(&mut self, mouse: Mouse) {
        if let Mouse::Move { to, .. } = mouse {
            self.context.pointer = to;
        }
        if self.screens.has_overlay() {
            self.screens.mouse(mouse, &mut self.context);
        }
    }
}
