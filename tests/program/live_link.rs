//! The plugin of editors/nvim in a real Neovim, linked to a real window.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::*;
use crate::xvfb::{Display, signal};

/// Neovim types each line that comes on its input, and keeps the file `cursor` up to date.
const DRIVER: &str = r#"
vim.fn.stdioopen({ on_stdin = function(_, lines) vim.api.nvim_input(table.concat(lines)) end })
vim.api.nvim_create_autocmd("CursorMoved", { callback = function()
  vim.fn.writefile({ vim.fn.line(".") .. ":" .. vim.fn.col(".") }, "cursor")
end })
vim.notify = function(text) vim.fn.writefile({ text }, "notified") end
"#;

/// Pixels of the display, which the window fills.
const SKY: (u64, u64) = (200, 5);
const AHEAD: (u64, u64) = (380, 280);

struct Desk {
    neovim: Option<Running>,
    game: Option<Running>,
    display: Display,
    project: Project,
}

impl Desk {
    fn new() -> Self {
        let project = Project::with(ROOM);
        project.write("init.lua", crate::text_editors::neovim_set_up() + DRIVER);
        // A game that the server starts takes its size from the map.
        project.write("a.cub", map(ROOM).replace("\n\n", "\nR 800 600\n"));
        Self { neovim: None, game: None, display: Display::new(800, 600), project }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.project.command(program);
        command.env("DISPLAY", &self.display.name).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn start_game(&mut self) {
        self.game = Some(Running(self.command(CUB3D).arg("a.cub").spawn().unwrap()));
    }

    fn start_neovim(&mut self, flags: &[&str]) {
        let mut command = self.command("nvim");
        command.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "a.cub"]).args(flags);
        self.neovim = Some(Running(command.stdin(Stdio::piped()).spawn().expect("Neovim is needed")));
    }

    fn type_in_neovim(&self, keys: &str) {
        writeln!(self.neovim.as_ref().unwrap().0.stdin.as_ref().unwrap(), "{keys}").unwrap();
    }

    #[track_caller]
    fn wait_for_pixel(&self, (x, y): (u64, u64), color: u32) {
        eventually(|| self.display.pixel(x, y) == color);
    }

    fn count_sockets(&self, extension: &str) -> usize {
        let Ok(sockets) = std::fs::read_dir(self.project.path("state/cub3d-link")) else { return 0 };
        sockets.flatten().filter(|socket| socket.path().extension() == Some(extension.as_ref())).count()
    }
}

#[test]
#[ignore = "needs Neovim, Xvfb and xdotool"]
fn the_game_shows_what_neovim_types_and_each_points_at_cells_for_the_other() {
    let mut desk = Desk::new();
    let saved_text = desk.project.read("a.cub");
    desk.start_game();
    desk.wait_for_pixel(AHEAD, NORTH);
    desk.start_neovim(&[]);
    desk.type_in_neovim("6G3|r9");
    desk.wait_for_pixel(SKY, 0x09_0080);

    desk.display.xdotool("key F4");
    eventually(|| desk.project.read("cursor") == "8:4\n");
    // The wall that is looked at is marked, so the view is judged by its neighbour.
    desk.type_in_neovim("10G$:Cub3dLook<CR>");
    desk.wait_for_pixel((150, 300), EAST);
    desk.type_in_neovim("gg");
    eventually(|| desk.project.read("cursor").starts_with("1:"));
    desk.wait_for_pixel(AHEAD, EAST);
    desk.display.xdotool("key F4");
    eventually(|| desk.project.read("cursor") == "10:7\n");

    desk.type_in_neovim(":Cub3dFollow<CR>8G2|");
    desk.wait_for_pixel((600, 300), NORTH);
    assert_eq!(desk.count_sockets("game"), 1);

    signal(&desk.neovim.as_ref().unwrap().0, "KILL");
    desk.wait_for_pixel(SKY, CEILING);
    assert_eq!(desk.project.read("a.cub"), saved_text);
}

#[test]
#[ignore = "needs Neovim, Xvfb and xdotool"]
fn play_starts_one_game_on_the_unsaved_text_and_then_moves_it() {
    let mut desk = Desk::new();
    desk.start_neovim(&[]);
    // The player will stand on a row that the file does not have.
    desk.type_in_neovim("6G3|r99Gyyp");
    desk.type_in_neovim("12G2|:Cub3dPlay<CR>:Cub3dPlay<CR>");
    desk.wait_for_pixel(SKY, 0x09_0080);
    let game_aims_at = |position: &str| {
        eventually(|| {
            desk.display.xdotool("key F4");
            desk.project.read("cursor").trim() == position
        });
    };
    game_aims_at("8:2");
    desk.type_in_neovim("12G6|:Cub3dPlay<CR>");
    game_aims_at("8:6");
    assert_eq!(desk.count_sockets("game"), 1);

    desk.type_in_neovim(":bdelete!<CR>");
    desk.wait_for_pixel(SKY, CEILING);
    desk.display.xdotool("key Escape");
    eventually(|| desk.count_sockets("game") == 0);
}

#[test]
#[ignore = "needs Neovim and Xvfb"]
fn neovim_says_what_to_do_if_the_program_is_missing() {
    let mut desk = Desk::new();
    desk.start_neovim(&["--cmd", "let g:cub3d_command = ['no-such-program']"]);
    eventually(|| {
        desk.project.read("notified").starts_with("The program no-such-program is not found. Install")
    });
}
