//! Waits for input or for the next frame, and carries out what the app asks of its window.

use std::mem;
use std::time::{Duration, Instant};

use anyhow::Result;
use sdl2::EventPump;
use sdl2::event::{Event, WindowEvent};
use sdl2::video::FullscreenType;

use super::corrections::{CapsLockAsControl, LostPresses};
use super::gamepads::Gamepads;
use super::guard::{catch_panic, text_event_in};
use super::pacer::Pacer;
use super::screen::Screen;
use super::speaker::Speaker;
use super::{clipboard, desktop, events, sdl_error};
use crate::app::{App, Effect, Input};
use crate::format::geometry::Rect;
use crate::platform::files::Signals;
use crate::platform::host::{GameLink, Host};

/// How late SDL can wake from a wait, since it rounds to whole milliseconds.
const WAIT_OVERSHOOT: Duration = Duration::from_millis(2);

pub struct EventLoop<'a> {
    app: App,
    host: Host,
    link: GameLink,
    screen: Screen<'a>,
    event_pump: EventPump,
    /// `None` before the first frame, or if SDL has no gamepad support.
    gamepads: Option<Gamepads>,
    speaker: Speaker,
    has_shown_a_frame: bool,
    pacer: Pacer,
    max_fps: Option<u32>,
    /// The app counts time from here.
    started_at: Instant,
    lost_presses: LostPresses,
    caps_lock: CapsLockAsControl,
    /// If false, the pointer stays free and a drag turns the view.
    can_capture_the_mouse: bool,
    is_mouse_captured: bool,
    fills_the_display: bool,
    text_field: Option<Rect>,
    should_quit: bool,
}

impl<'a> EventLoop<'a> {
    pub fn new(
        app: App,
        host: Host,
        link: GameLink,
        screen: Screen<'a>,
        max_fps: Option<u32>,
    ) -> Result<Self> {
        let mut event_pump = screen.video().sdl().event_pump().map_err(sdl_error)?;
        Ok(Self {
            app,
            host,
            link,
            lost_presses: LostPresses::new(&mut event_pump),
            caps_lock: CapsLockAsControl::default(),
            can_capture_the_mouse: desktop::can_capture_the_mouse(),
            fills_the_display: screen.fills_the_display(),
            event_pump,
            gamepads: None,
            speaker: Speaker::new(screen.video().sdl()),
            has_shown_a_frame: false,
            pacer: choose_pacer(&screen, max_fps),
            screen,
            max_fps,
            started_at: Instant::now(),
            is_mouse_captured: false,
            text_field: None,
            should_quit: false,
        })
    }

    pub fn run(mut self, signals: &Signals) -> Result<()> {
        self.app.input(Input::Keyboard(events::keyboard()));
        self.report_size();
        if !self.screen.has_focus() {
            self.app.input(Input::FocusLost);
        }
        loop {
            let first_event = self.wait_for_event_or_frame();
            self.app.advance(self.started_at.elapsed());
            let pad_events = self.read_gamepads();
            self.handle_waiting_events(first_event)?;
            for event in pad_events {
                self.handle_event(event)?;
            }
            self.screen.fit_to_display();
            if signals.has_caught_one() {
                self.app.interrupt();
                self.should_quit = true;
            }
            self.host.exchange(&mut self.app)?;
            // The host may have opened another map, and the link may bring a text for the host to check.
            self.link.exchange(&mut self.app);
            for task in self.app.take_tasks() {
                self.host.send(task)?;
            }
            self.apply_effects();
            if self.should_quit {
                return Ok(());
            }
            if self.has_shown_a_frame {
                self.speaker.follow(&self.app);
            }
            self.update_mouse_capture();
            self.update_text_input();
            if self.next_frame_at().is_some_and(|frame_at| frame_at <= Instant::now()) {
                self.show_frame()?;
            }
        }
    }

    /// Returns `None` while nothing on the screen needs to change.
    fn next_frame_at(&self) -> Option<Instant> {
        let wanted_at = self.started_at + self.app.redraw_at()?;
        Some(self.pacer.earliest_start(wanted_at))
    }

    fn next_reading_of_gamepads(&self) -> Option<Instant> {
        let gamepads = self.gamepads.as_ref()?;
        if self.screen.has_focus() {
            return Some(gamepads.next_reading_while_focused());
        }
        Some(gamepads.next_reading_while_unfocused())
    }

    fn read_gamepads(&mut self) -> Vec<Event> {
        let is_due = self.next_reading_of_gamepads().is_some_and(|reading_at| reading_at <= Instant::now());
        let Some(gamepads) = &mut self.gamepads else { return Vec::new() };
        if self.app.is_a_gamepad_held() {
            gamepads.record_use();
        }
        if is_due { gamepads.read() } else { Vec::new() }
    }

    fn wait_for_event_or_frame(&mut self) -> Option<Event> {
        let frame_at = self.next_frame_at();
        if let Some(chore_at) =
            self.next_reading_of_gamepads().into_iter().chain(self.speaker.closes_at()).min()
            && frame_at.is_none_or(|frame_at| chore_at + WAIT_OVERSHOOT < frame_at)
        {
            let wait = chore_at.saturating_duration_since(Instant::now());
            return self.next_event(|pump| pump.wait_event_timeout(wait.as_millis() as u32 + 1));
        }
        let Some(frame_at) = frame_at else {
            return self.next_event(|pump| Some(pump.wait_event()));
        };
        let wait = frame_at.saturating_duration_since(Instant::now());
        // SDL waits in whole milliseconds and may overshoot by one, so the last of the wait is a plain sleep.
        let safe_milliseconds = (wait.as_millis() as u32).saturating_sub(1);
        if safe_milliseconds > 0 {
            return self.next_event(|pump| pump.wait_event_timeout(safe_milliseconds));
        }
        std::thread::sleep(wait);
        None
    }

    /// Takes the next event. One that the `sdl2` crate cannot read is dropped, unless its text can be recovered.
    fn next_event(&mut self, take: impl FnOnce(&mut EventPump) -> Option<Event>) -> Option<Event> {
        let message = match catch_panic(|| take(&mut self.event_pump)) {
            Ok(event) => return event,
            Err(message) => message,
        };
        log::debug!("The sdl2 crate cannot read an event: {message}");
        Some(text_event_in(&message).unwrap_or(Event::Unknown { timestamp: 0, type_: 0 }))
    }

    /// Handles all queued events. Mouse motions are merged, since a drag on a huge map cannot keep up with them.
    fn handle_waiting_events(&mut self, first_event: Option<Event>) -> Result<()> {
        let mut next_event = first_event.or_else(|| self.next_event(EventPump::poll_event));
        while let Some(event) = next_event {
            next_event = self.next_event(EventPump::poll_event);
            if let (
                Event::MouseMotion { xrel, yrel, .. },
                Some(Event::MouseMotion { xrel: next_x, yrel: next_y, .. }),
            ) = (&event, &mut next_event)
                && !self.app.needs_every_motion()
            {
                *next_x = next_x.saturating_add(*xrel);
                *next_y = next_y.saturating_add(*yrel);
                continue;
            }
            self.handle_event(event)?;
        }
        Ok(())
    }

    fn handle_event(&mut self, mut event: Event) -> Result<()> {
        self.caps_lock.correct(&mut event, self.screen.video());
        let lost_press = self.lost_presses.before(&event);
        match &mut event {
            Event::MouseMotion { mousestate, xrel, yrel, .. }
                if !self.can_capture_the_mouse && mousestate.to_sdl_state() == 0 =>
            {
                (*xrel, *yrel) = (0, 0);
            }
            Event::Window { win_event: WindowEvent::SizeChanged(..), .. } => {
                self.screen.fit_to_window()?;
                self.report_size();
                self.report_full_screen();
            }
            Event::Window { win_event: WindowEvent::Exposed, .. } => self.app.redraw(),
            Event::Window { win_event: WindowEvent::DisplayChanged(_), .. } => {
                self.pacer = choose_pacer(&self.screen, self.max_fps);
            }
            _ => {}
        }
        if let Some(name) = self.gamepads.as_mut().and_then(|gamepads| gamepads.handle_event(&event)) {
            self.app.input(Input::GamepadPlugged(name));
        }
        let density = self.screen.density();
        for input in lost_press.iter().chain([&event]).flat_map(|event| events::translate(event, density)) {
            self.app.input(input);
        }
        // This is done after each event, so that a paste comes before the keys that follow it.
        self.apply_effects();
        self.update_text_input();
        Ok(())
    }

    fn report_size(&mut self) {
        self.app.input(Input::Resize { size: self.screen.size(), density: self.screen.text_scale() });
    }

    fn report_full_screen(&mut self) {
        if self.fills_the_display != self.screen.fills_the_display() {
            self.fills_the_display = !self.fills_the_display;
            log::debug!(
                "The window {} the display",
                if self.fills_the_display { "fills" } else { "no longer fills" }
            );
            self.app.input(Input::FullScreenChanged(self.fills_the_display));
        }
    }

    fn apply_effects(&mut self) {
        // The answer to one effect may bring another.
        while let Some(effect) = self.app.next_effect() {
            match effect {
                Effect::Quit => self.should_quit = true,
                Effect::EnterFullScreen => {
                    if !self.screen.set_full_screen(FullscreenType::Desktop) {
                        self.app.input(Input::FullScreenFailed);
                    }
                }
                Effect::LeaveFullScreen => _ = self.screen.set_full_screen(FullscreenType::Off),
                Effect::Raise => self.screen.raise(),
                Effect::Copy(text) => self.copy(&text),
                Effect::Paste => self.paste(),
                Effect::Play(cue) => self.speaker.add(cue),
                Effect::ShowLicences => {}
            }
        }
    }

    fn copy(&mut self, text: &str) {
        if let Err(error) = clipboard::write(&self.screen.video().clipboard(), text) {
            log::warn!("The clipboard cannot be used: {error}");
            self.app.input(Input::CopyFailed);
        }
    }

    fn paste(&mut self) {
        match clipboard::read(&self.screen.video().clipboard()) {
            Ok(text) => self.app.input(Input::Pasted(text)),
            Err(error) => self.app.input(Input::PasteFailed(error.to_string())),
        }
    }

    /// Turns text input on only for a text field. Elsewhere an input method would swallow the movement keys.
    fn update_text_input(&mut self) {
        let text_input = self.screen.video().text_input();
        // Some systems read the field's place only as text input starts, so it is set first.
        let field = self.app.text_field_rect();
        if mem::replace(&mut self.text_field, field) != field
            && let Some(field) = field
        {
            let [corner, size] =
                [field.corner(), field.size()].map(|pixels| pixels.as_dvec2() / self.screen.density());
            text_input.set_rect(sdl2::rect::Rect::new(
                corner.x as i32,
                corner.y as i32,
                size.x as u32,
                size.y as u32,
            ));
        }
        match (self.app.takes_text(), text_input.is_active()) {
            (true, false) => text_input.start(),
            (false, true) => text_input.stop(),
            _ => {}
        }
    }

    fn update_mouse_capture(&mut self) {
        if self.can_capture_the_mouse && self.is_mouse_captured != self.app.has_mouse() {
            self.is_mouse_captured = self.app.has_mouse();
            self.screen.video().sdl().mouse().set_relative_mouse_mode(self.is_mouse_captured);
        }
    }

    fn show_frame(&mut self) -> Result<()> {
        let interval = self.pacer.begin_frame(Instant::now());
        let times = self.screen.show_frame(&mut self.app, &self.event_pump)?;
        self.app.statistics_mut().add_frame(times.render, times.present, interval);
        // Scanning for input devices can take 0.1 s, so it waits until after the first frame.
        if !self.has_shown_a_frame {
            self.has_shown_a_frame = true;
            self.gamepads = Gamepads::start(&self.screen.video().sdl(), &mut self.event_pump);
        }
        Ok(())
    }
}

fn choose_pacer(screen: &Screen, max_fps: Option<u32>) -> Pacer {
    if let Some(max_fps) = max_fps {
        return Pacer::capped_at(max_fps);
    }
    if screen.has_vsync() {
        return Pacer::for_display_with_vsync(screen.refresh_rate());
    }
    Pacer::for_display(screen.refresh_rate())
}
