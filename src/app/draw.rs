//! Puts the frame together, and works out when it will next change by itself.

use std::time::Duration;

use glam::IVec2;

use super::App;
use super::question::Question;
use crate::geometry::Rect;
use crate::overlay::{self, Canvas, EditorView, Flash, Hud, Minimap};
use crate::render::{Camera, Frame};

pub(super) const GROWING: Duration = Duration::from_millis(140);
const FLASHING: Duration = Duration::from_millis(900);
const HINT_FADES_AT: Duration = Duration::from_secs(8);
const HINT_FADING: Duration = Duration::from_millis(700);

impl App {
    /// How far through something we are, from 0 to 1, unless it is over.
    fn progress_of(&self, start: Duration, lasts: Duration) -> Option<f64> {
        Some(self.now.saturating_sub(start).div_duration_f64(lasts)).filter(|&part| part < 1.0)
    }

    /// How far the minimap has grown into the editor, while it does.
    pub(super) fn growth(&self) -> Option<f64> {
        self.progress_of(self.grows_since.filter(|_| self.is_editing)?, GROWING)
    }

    fn flashing(&self) -> Option<f64> {
        self.progress_of(self.session.flash.1, FLASHING).filter(|_| !self.session.flash.0.is_empty())
    }

    pub fn minimap(&self) -> Option<Minimap> {
        self.shows_minimap.then(|| Minimap::new(self.size, self.font.cell.y, &self.session.world))
    }

    /// The frame is of the size last given by `Input::Resize`.
    pub fn draw(&mut self, frame: &mut Frame) {
        let now = self.now;
        self.notices.0.retain(|notice| notice.until > now);
        let (layout, growth) = (self.layout(), self.growth());
        let viewport = if self.is_editing { Some(*self.viewport()) } else { None };
        let alpha = |fading: Option<f64>, most: f64| fading.map_or(0, |part| ((1.0 - part) * most) as u8);
        let (flash_alpha, hint_alpha) =
            (alpha(self.flashing(), 230.0), alpha(self.progress_of(HINT_FADES_AT, HINT_FADING), 255.0));
        let minimap = self.minimap();

        let (session, all) = (&self.session, frame.rect());
        let (world, shows_editor) = (&session.world, self.is_editing && growth.is_none());
        let view = if shows_editor { layout.view.intersect(all) } else { all };
        let camera = &Camera::new(world.player().unwrap_or_default(), view.size(), self.settings.zoom);
        let canvas = &mut Canvas { frame: frame.part(all), font: &mut self.font };
        match world.player() {
            Some(_) => {
                self.renderer.draw(&world.scene(), world.clearings(), camera, &mut canvas.frame.part(view))
            }
            None => canvas.fill(view, 0),
        }

        let flash = if flash_alpha > 0 {
            Flash { cells: &session.flash.0, alpha: flash_alpha }
        } else {
            Flash::default()
        };
        let (notices, labels, line) = (&self.notices.0[..], &self.labels, canvas.line_height());
        let is_unsaved = session.document.is_unsaved();
        let clashes = match session.question.as_ref().map(|asked| &asked.question) {
            Some(Question::Clashes { clashes, chosen }) => &clashes[chosen.len()..],
            _ => &[],
        };
        match (viewport, growth) {
            (None, _) => {
                let (banner, has_next_level) = (session.banner(), session.index + 1 < session.count);
                Hud {
                    world,
                    camera,
                    minimap,
                    flash,
                    banner,
                    notices,
                    labels,
                    hint_alpha,
                    has_next_level,
                    is_unsaved,
                }
                .draw(canvas);
            }
            (Some(viewport), Some(part)) => {
                let eased = 1.0 - (1.0 - part).powi(2);
                Minimap::new(self.size, line, world)
                    .grown(layout.plan, &viewport, eased)
                    .draw(canvas, world, camera, flash);
            }
            (Some(viewport), None) => EditorView {
                layout: &layout,
                viewport,
                editor: &session.editor,
                world,
                camera,
                level: &session.level,
                problems: session.problem_list(&layout, line),
                clashes,
                name: &session.name,
                has_question: session.question.is_some(),
                is_unsaved,
                flash,
                banner: session.unreadable.as_ref(),
                notices,
                labels,
            }
            .draw(canvas),
        }

        if self.shows_statistics {
            let corner = if shows_editor { layout.plan.corner() } else { IVec2::Y * line * 3 / 2 };
            self.statistics.draw(canvas, corner + line / 2, self.renderer.kernel().name());
        }
        if self.shows_help {
            overlay::help(canvas, labels);
        }
        if let Some(dialog) = session.question() {
            // Clashes are on the plan, so their question keeps off it.
            let area: Rect = if clashes.is_empty() { all } else { layout.side };
            dialog.draw(canvas, area);
        }
        self.redraw_at = self.next_change();
    }

    fn next_change(&self) -> Option<Duration> {
        let (world, is_running) = (&self.session.world, self.is_running());
        let is_moving = is_running && (self.controls().are_moving() || world.are_doors_moving());
        let has_hint = !self.is_editing && self.progress_of(HINT_FADES_AT, HINT_FADING).is_some();
        let to_next_second = Duration::from_secs(1) - Duration::new(0, world.progress().clock.subsec_nanos());
        let waits = [
            (is_moving || self.growth().is_some() || self.flashing().is_some()).then_some(Duration::ZERO),
            has_hint.then(|| HINT_FADES_AT.saturating_sub(self.now)),
            (is_running && !self.is_editing && world.is_clock_running()).then_some(to_next_second),
            self.renderer.next_change(&world.scene()).filter(|_| is_running && world.player().is_some()),
        ];
        let ends = self.notices.0.iter().map(|notice| notice.until).filter(|&until| until != Duration::MAX);
        waits.into_iter().flatten().map(|wait| self.now + wait).chain(ends).min()
    }
}
