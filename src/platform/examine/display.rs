//! A private display for one engine at a time. It stands in for the window manager, the keyboard and the eye.
//!
//! A window may be gone at any moment, so errors about one are ignored. A lost server shows in `serve`.

use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use glam::IVec2;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::composite::{ConnectionExt as _, Redirect};
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xproto::{
    self, Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, EventMask, ImageFormat, InputFocus, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::xvfb::{SCREEN_SIZE, Xvfb};
use crate::format::texture::Image;

/// X11's number for a key. That of a letter or a digit is its ASCII code.
pub type Keysym = u32;

/// A toolkit's helper windows are smaller than this.
const MIN_SIDE: i32 = 32;
const CENTRE: (i16, i16) = (SCREEN_SIZE.0 / 2, SCREEN_SIZE.1 / 2);

pub struct Display {
    connection: RustConnection,
    server: Xvfb,
    root: Window,
    keycodes: Vec<(Keysym, u8)>,
    protocols: Atom,
    delete_window: Atom,
    /// In the order in which they were shown.
    windows: Vec<Window>,
    /// Goes up when a window has been drawn in since the last `serve`.
    pub frame_count: u64,
}

impl Display {
    /// Only the user may be able to read `folder`.
    pub fn start(folder: &Path) -> io::Result<Self> {
        let server = Xvfb::start(folder)?;
        Self::manage(server.connect()?, server).map_err(io::Error::other)
    }

    fn manage(connection: RustConnection, server: Xvfb) -> Result<Self, ReplyError> {
        let setup = connection.setup();
        let root = setup.roots[0].root;
        let events = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        connection
            .change_window_attributes(root, &ChangeWindowAttributesAux::new().event_mask(events))?
            .check()?;
        // Each window then has pixels of its own, so that one larger than the screen can be read whole.
        connection.composite_redirect_subwindows(root, Redirect::MANUAL)?.check()?;
        connection.damage_query_version(1, 1)?.reply()?;
        let (first, last) = (setup.min_keycode, setup.max_keycode);
        let mapping = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let keycodes = mapping
            .keysyms
            .into_iter()
            .step_by(mapping.keysyms_per_keycode.into())
            .zip(first..=last)
            .collect();
        let protocols = connection.intern_atom(false, b"WM_PROTOCOLS")?.reply()?.atom;
        let delete_window = connection.intern_atom(false, b"WM_DELETE_WINDOW")?.reply()?.atom;
        Ok(Self {
            connection,
            server,
            root,
            keycodes,
            protocols,
            delete_window,
            windows: Vec::new(),
            frame_count: 0,
        })
    }

    /// Removes what the last engine left, and gives the command this display and no other.
    pub fn prepare_for(&mut self, command: &mut Command) -> io::Result<()> {
        self.reset().map_err(io::Error::other)?;
        self.server.admit(command);
        Ok(())
    }

    fn reset(&mut self) -> Result<(), ReplyError> {
        for window in self.connection.query_tree(self.root)?.reply()?.children {
            self.connection.kill_client(window)?;
        }
        self.connection.warp_pointer(NONE, self.root, 0, 0, 0, 0, CENTRE.0, CENTRE.1)?;
        self.connection.get_input_focus()?.reply()?;
        while self.connection.poll_for_event()?.is_some() {}
        self.windows.clear();
        Ok(())
    }

    /// Answers the engine's requests. No window opens unless this is called often.
    pub fn serve(&mut self) -> io::Result<()> {
        let mut drawn = Vec::new();
        while let Some(event) = self.connection.poll_for_event().map_err(io::Error::other)? {
            match event {
                Event::MapRequest(request) => self.show(request.window),
                Event::ConfigureRequest(request) => {
                    // A window that moved under the pointer would make an engine that follows the mouse turn.
                    let wish = ConfigureWindowAux::from_configure_request(&request).x(None).y(None);
                    _ = self.connection.configure_window(request.window, &wish);
                }
                Event::MapNotify(notice) if self.size_of(notice.window).min_element() >= MIN_SIDE => {
                    _ = self.connection.set_input_focus(
                        InputFocus::POINTER_ROOT,
                        notice.window,
                        CURRENT_TIME,
                    );
                    self.windows.push(notice.window);
                    if let Ok(damage) = self.connection.generate_id() {
                        _ = self.connection.damage_create(damage, notice.window, ReportLevel::NON_EMPTY);
                    }
                }
                Event::DamageNotify(notice) => drawn.push(notice.damage),
                Event::UnmapNotify(notice) => self.windows.retain(|&window| window != notice.window),
                _ => (),
            }
        }
        self.frame_count += u64::from(!drawn.is_empty());
        for damage in drawn {
            _ = self.connection.damage_subtract(damage, NONE, NONE);
        }
        self.connection.flush().map_err(io::Error::other)
    }

    /// With the pointer in the middle of its window, an engine that follows the mouse does not turn.
    fn show(&self, window: Window) {
        let corner = IVec2::new(CENTRE.0.into(), CENTRE.1.into()) - self.size_of(window) / 2;
        _ = self.connection.configure_window(window, &ConfigureWindowAux::new().x(corner.x).y(corner.y));
        _ = self.connection.map_window(window);
    }

    fn size_of(&self, window: Window) -> IVec2 {
        let geometry = self.connection.get_geometry(window).ok().and_then(|cookie| cookie.reply().ok());
        geometry.map_or(IVec2::ZERO, |geometry| IVec2::new(geometry.width.into(), geometry.height.into()))
    }

    /// Some engines have a second window for their minimap. The game's is the largest.
    fn window(&self) -> Option<(Window, IVec2)> {
        let sizes = self.windows.iter().map(|&window| (window, self.size_of(window)));
        sizes.filter(|(_, size)| size.x > 0).max_by_key(|(_, size)| size.as_i64vec2().element_product())
    }

    pub fn window_size(&self) -> Option<IVec2> {
        Some(self.window()?.1)
    }

    /// Four bytes to a pixel.
    fn read(&self, window: Window, corner: IVec2, size: IVec2) -> Option<Vec<u8>> {
        let (corner, size) = (corner.as_i16vec2(), size.as_u16vec2());
        let request =
            self.connection.get_image(ImageFormat::Z_PIXMAP, window, corner.x, corner.y, size.x, size.y, !0);
        Some(request.ok()?.reply().ok()?.data)
            .filter(|data| data.len() == 4 * size.x as usize * size.y as usize)
    }

    /// Whether the window has more than one colour, down a column near its middle. This is quick.
    pub fn has_picture(&self) -> bool {
        let Some((window, size)) = self.window() else { return false };
        let column =
            self.read(window, IVec2::new(size.x * 3 / 5, 0), IVec2::new(1, size.y)).unwrap_or_default();
        column.chunks(4).any(|pixel| pixel[..3] != column[..3])
    }

    /// Takes every second or third pixel of a window that is wider than `max_width`.
    pub fn screenshot(&self, max_width: usize) -> Option<Image> {
        let (window, size) = self.window()?;
        let bytes = self.read(window, IVec2::ZERO, size)?;
        let (width, height) = (size.x as usize, size.y as usize);
        let step = width.div_ceil(max_width).min(height);
        let pixels = bytes.as_chunks().0;
        Some(Image::from_fn(width / step, height / step, |x, y| {
            0xFF00_0000 | u32::from_ne_bytes(pixels[(y * width + x) * step])
        }))
    }

    /// The server times the release. An engine cannot draw while the server waits for the processor, so on a busy
    /// machine the key is still held for no more frames.
    pub fn tap(&self, key: Keysym, hold: Duration) {
        self.send_key(key, xproto::KEY_PRESS_EVENT, Duration::ZERO);
        self.send_key(key, xproto::KEY_RELEASE_EVENT, hold);
        self.wait_for_the_server();
    }

    pub fn set_key(&self, key: Keysym, is_down: bool) {
        let event = if is_down { xproto::KEY_PRESS_EVENT } else { xproto::KEY_RELEASE_EVENT };
        self.send_key(key, event, Duration::ZERO);
        self.wait_for_the_server();
    }

    fn send_key(&self, key: Keysym, event: u8, delay: Duration) {
        if event == xproto::KEY_PRESS_EVENT
            && let Some((window, _)) = self.window()
        {
            _ = self.connection.set_input_focus(InputFocus::POINTER_ROOT, window, CURRENT_TIME);
        }
        if let Some(&(_, keycode)) = self.keycodes.iter().find(|(keysym, _)| *keysym == key) {
            _ = self.connection.xtest_fake_input(event, keycode, delay.as_millis() as u32, NONE, 0, 0, 0);
        }
    }

    fn wait_for_the_server(&self) {
        _ = self.connection.get_input_focus().map(|cookie| cookie.reply());
    }

    /// Clicks in the middle of the window.
    pub fn click(&self, hold: Duration) {
        for (event, delay) in
            [(xproto::BUTTON_PRESS_EVENT, 0), (xproto::BUTTON_RELEASE_EVENT, hold.as_millis())]
        {
            _ = self.connection.xtest_fake_input(event, 1, delay as u32, NONE, 0, 0, 0);
        }
        self.wait_for_the_server();
    }

    /// Does what a window manager does when its close button is clicked.
    pub fn close_window(&self) {
        let Some((window, _)) = self.window() else { return };
        let property = self.connection.get_property(false, window, self.protocols, AtomEnum::ATOM, 0, 64);
        let protocols = property.ok().and_then(|cookie| cookie.reply().ok());
        if protocols.iter().flat_map(|reply| reply.value32()).flatten().any(|atom| atom == self.delete_window)
        {
            let message =
                ClientMessageEvent::new(32, window, self.protocols, [self.delete_window, 0, 0, 0, 0]);
            _ = self.connection.send_event(false, window, EventMask::NO_EVENT, message);
        } else {
            // An old miniLibX does not ask for the message.
            _ = self.connection.destroy_window(window);
        }
        self.wait_for_the_server();
    }

    /// Minimises the window and brings it back. Its pixels are lost.
    pub fn hide_and_show(&self) {
        let Some((window, _)) = self.window() else { return };
        _ = self.connection.unmap_window(window);
        _ = self.connection.map_window(window);
        self.wait_for_the_server();
    }
}
