//! Corrects the events in which SDL is wrong about the keys or the mouse buttons that are down.

use sdl2::event::{Event, EventType, WindowEvent};
use sdl2::keyboard::{Keycode, Mod};
use sdl2::mouse::MouseButton;
use sdl2::{EventPump, VideoSubsystem, hint};

use super::desktop;

/// `SDL_MOUSE_TOUCHID`, the device of the touches that SDL makes from the left button.
const MOUSE_AS_TOUCH: i64 = -1;
/// A button that goes up this soon after the focus returns is the one that brought it back.
const LONGEST_CLICK_IN_MILLISECONDS: u32 = 500;

/// When the focus leaves during a drag, the release may go to another window. SDL then takes the button to be
/// still down, and drops its next press.
#[derive(Default)]
pub struct LostPresses {
    held: Vec<MouseButton>,
    /// The buttons that were down when the focus left, and that SDL has not seen go up.
    stuck: Vec<MouseButton>,
    focused_at: Option<u32>,
    pointer: (i32, i32),
}

impl LostPresses {
    pub fn new(event_pump: &mut EventPump) -> Self {
        // SDL reports a press of the left button as a touch even when it drops the press itself.
        hint::set("SDL_MOUSE_TOUCH_EVENTS", "1");
        event_pump.disable_event(EventType::FingerMotion);
        Self::default()
    }

    /// The press that SDL has dropped before this event, if any. Only the left button's is known before its release.
    pub fn before(&mut self, event: &Event) -> Option<Event> {
        let mouse_btn = match *event {
            Event::MouseMotion { x, y, .. } => {
                self.pointer = (x, y);
                return None;
            }
            Event::Window { win_event: WindowEvent::FocusLost, .. } => {
                self.stuck.append(&mut self.held);
                self.focused_at = None;
                return None;
            }
            Event::Window { win_event: WindowEvent::FocusGained, timestamp, .. } => {
                self.focused_at = Some(timestamp);
                return None;
            }
            Event::MouseButtonDown { mouse_btn, .. } => {
                self.stuck.retain(|&button| button != mouse_btn);
                self.held.push(mouse_btn);
                return None;
            }
            Event::FingerDown { touch_id: MOUSE_AS_TOUCH, .. } if self.unstick(MouseButton::Left) => {
                self.held.push(MouseButton::Left);
                MouseButton::Left
            }
            Event::MouseButtonUp { mouse_btn, timestamp, .. } => {
                self.held.retain(|&button| button != mouse_btn);
                let was_stuck = self.unstick(mouse_btn);
                let focused_for = timestamp.saturating_sub(self.focused_at?);
                if !was_stuck || mouse_btn == MouseButton::Left || focused_for < LONGEST_CLICK_IN_MILLISECONDS
                {
                    return None;
                }
                mouse_btn
            }
            _ => return None,
        };
        let (x, y) = self.pointer;
        Some(Event::MouseButtonDown { timestamp: 0, window_id: 0, which: 0, mouse_btn, clicks: 1, x, y })
    }

    /// Returns whether the button was stuck.
    fn unstick(&mut self, button: MouseButton) -> bool {
        self.stuck.extract_if(.., |other| *other == button).count() > 0
    }
}

/// SDL goes by a key's name, so it misses that a layout has made Caps Lock another Ctrl.
#[derive(Default)]
pub struct CapsLockAsControl {
    is_down: bool,
}

impl CapsLockAsControl {
    pub fn correct(&mut self, event: &mut Event, video: &VideoSubsystem) {
        match event {
            Event::KeyDown { keycode: Some(Keycode::CAPSLOCK), repeat: false, .. } => {
                self.is_down = desktop::is_caps_lock_control(video);
            }
            Event::KeyUp { keycode: Some(Keycode::CAPSLOCK), .. } => self.is_down = false,
            _ => {}
        }
        if self.is_down
            && let Event::KeyDown { keymod, .. } | Event::KeyUp { keymod, .. } = event
        {
            *keymod |= Mod::LCTRLMOD;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a press is made up for a release that comes this long after the focus has returned.
    fn makes_up_a_right_press(milliseconds: u32) -> bool {
        let mouse_btn = MouseButton::Right;
        let (window_id, which, clicks, x, y) = (0, 0, 1, 0, 0);
        let mut presses = LostPresses::default();
        for event in [
            Event::MouseButtonDown { timestamp: 0, window_id, which, mouse_btn, clicks, x, y },
            Event::Window { timestamp: 0, window_id, win_event: WindowEvent::FocusLost },
            Event::Window { timestamp: 1000, window_id, win_event: WindowEvent::FocusGained },
        ] {
            assert_eq!(presses.before(&event), None);
        }
        let timestamp = 1000 + milliseconds;
        let release = Event::MouseButtonUp { timestamp, window_id, which, mouse_btn, clicks, x, y };
        presses.before(&release).is_some()
    }

    #[test]
    fn a_dropped_right_click_counts_unless_it_brought_the_focus_back() {
        assert!(makes_up_a_right_press(2000));
        assert!(!makes_up_a_right_press(100));
    }
}
