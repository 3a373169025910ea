//! The set-ups of docs/text-editors.md, as they stand there, in the real editors.

use crate::support::*;

/// Opens the map, expects its leak, applies the first code action, and saves once the leak has cleared.
const NEOVIM_SESSION: &str = r#"
local function wait_for_diagnostics(count)
  local has_them = function() return #vim.diagnostic.get(0) == count end
  assert(vim.wait(30000, has_them), "no " .. count .. " diagnostics")
end
local succeeded, failure = pcall(function()
  vim.cmd("edit a.cub")
  wait_for_diagnostics(1)
  local leak = vim.diagnostic.get(0)[1]
  assert(leak.lnum == 8 and leak.col == 6 and leak.message:find("walk out"), vim.inspect(leak))
  vim.api.nvim_win_set_cursor(0, { 9, 6 })
  vim.ui.select = function(actions, _, choose) choose(actions[1], 1) end
  vim.lsp.buf.code_action()
  wait_for_diagnostics(0)
  vim.cmd("write")
end)
io.stderr:write(succeeded and "" or failure)
vim.cmd(succeeded and "quit" or "cquit")
"#;

/// The page's first block of code in that language.
fn documented_set_up(language: &str) -> &'static str {
    let page = include_str!("../../docs/text-editors.md");
    let (_, from_block) = page.split_once(&format!("```{language}\n")).unwrap();
    let (block, _) = from_block.split_once("```").unwrap();
    block
}

/// The documented lines, for a checkout that is where this one is.
pub fn neovim_set_up() -> String {
    documented_set_up("lua").replace("~/cub3d", env!("CARGO_MANIFEST_DIR"))
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_shows_a_leak_applies_its_fix_and_sees_it_clear() {
    let project = Project::with(LEAKY);
    project.write("init.lua", neovim_set_up());
    project.write("session.lua", NEOVIM_SESSION);
    let mut neovim = project.command("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua"]);
    neovim.args(["-c", "luafile session.lua"]);
    let output = neovim.output().expect("Neovim is needed");
    assert!(output.status.success(), "{output:?}");
    assert_eq!(project.read("a.cub"), map(ROOM));
}

#[test]
#[ignore = "needs Vim"]
fn vims_make_jumps_to_the_leak() {
    let project = Project::with(LEAKY);
    project.write("vimrc", documented_set_up("vim"));
    let write_cursor = "call writefile([expand('%') . ':' . line('.') . ':' . col('.')], 'cursor')";
    let mut vim = project.command("vim");
    vim.args(["-Nu", "vimrc", "-i", "NONE", "-es"]);
    vim.args(["-c", "silent make", "-c", write_cursor, "-c", "quit", "a.cub"]);
    vim.output().expect("Vim is needed");
    assert_eq!(project.read("cursor"), "a.cub:9:7\n");
}

#[test]
#[ignore = "needs Neovim"]
fn a_neovim_that_is_too_old_is_told_so_in_one_line() {
    const LIKE_VERSION_0_6: &str = r#"
        local has = vim.fn.has
        vim.fn.has = function(feature) return feature == "nvim-0.7" and 0 or has(feature) end
        vim.api.nvim_create_augroup = nil
        print(select(2, pcall(vim.cmd, "edit a.cub")) or "")
        vim.schedule(function() vim.cmd("quit") end)"#;
    let project = Project::with(ROOM);
    project.write("init.lua", neovim_set_up());
    project.write("session.lua", LIKE_VERSION_0_6);
    let mut neovim = project.command("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "-c", "luafile session.lua"]);
    assert_eq!(outcome(&mut neovim).err.trim(), "The cub3d plugin needs Neovim 0.7 or later.");
}
