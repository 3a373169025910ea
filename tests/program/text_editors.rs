//! The set-ups of docs/text-editors.md, as they stand there, in the real editors.

use crate::support::*;

fn set_up(language: &str) -> &'static str {
    let page = include_str!("../../docs/text-editors.md");
    page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
}

const NEOVIM_USER: &str = r#"
local function wait_for(count)
  assert(vim.wait(30000, function() return #vim.diagnostic.get(0) == count end), "no " .. count .. " diagnostics")
end
local worked, why = pcall(function()
  vim.cmd("edit a.cub")
  wait_for(1)
  local leak = vim.diagnostic.get(0)[1]
  assert(leak.lnum == 8 and leak.col == 6 and leak.message:find("walk out"), vim.inspect(leak))
  vim.api.nvim_win_set_cursor(0, { 9, 6 })
  vim.ui.select = function(actions, _, choose) choose(actions[1], 1) end
  vim.lsp.buf.code_action()
  wait_for(0)
  vim.cmd("write")
end)
io.stderr:write(worked and "" or why)
vim.cmd(worked and "quit" or "cquit")
"#;

#[test]
#[ignore = "needs Neovim"]
fn neovim_shows_a_leak_applies_its_fix_and_sees_it_clear() {
    let project = Project::with(LEAKY);
    project.write("init.lua", set_up("lua"));
    project.write("user.lua", NEOVIM_USER);
    let Outcome { status, err, .. } = outcome(project.command("nvim").args([
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        "init.lua",
        "-c",
        "luafile user.lua",
    ]));
    assert_eq!((status, project.read("a.cub")), (0, map(ROOM)), "{err}");
}

#[test]
#[ignore = "needs Vim"]
fn vims_make_jumps_to_the_leak() {
    let project = Project::with(LEAKY);
    project.write("vimrc", set_up("vim"));
    let report = "call writefile([expand('%') . ':' . line('.') . ':' . col('.')], 'place')";
    outcome(project.command("vim").args([
        "-Nu",
        "vimrc",
        "-i",
        "NONE",
        "-es",
        "-c",
        "silent make",
        "-c",
        report,
        "-c",
        "quit",
        "a.cub",
    ]));
    assert_eq!(project.read("place"), "a.cub:9:7\n");
}
