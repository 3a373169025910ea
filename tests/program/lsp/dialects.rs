//! What the server does for a map in a dialect.

use serde_json::{Value, json};

use super::client::*;
use crate::support::*;

const WITH_LAMP: &str = "11111/1NL01/11111";
const LAMP: &str = "[cells]\nL = { is = \"prop\", texture = \"east.xpm\", solid = true }\n";

fn editing_in(flags: &[&str], project_file: &str, text: &str) -> Client {
    let mut client = Client::start(flags);
    client.project.write("cub3d.toml", project_file);
    client.project.write("other.toml", "cells.L = \"wall\"");
    client.initialize(json!({"capabilities": modern_capabilities()}));
    client.open(text);
    client
}

fn next_diagnostics_of_project_file(client: &Client) -> Value {
    let is_for_the_file =
        |message: &Value| message["params"]["uri"].as_str().is_some_and(|uri| uri.ends_with("/cub3d.toml"));
    client.next_message(is_for_the_file)["params"]["diagnostics"].clone()
}

#[test]
fn hover_follows_the_wall_sides_and_repeated_keys() {
    let text = format!("NO east.xpm\n{}", map(ROOM));
    let mut client = editing_in(&[], "wall-sides = 'block'\nrepeated-keys = true", &text);
    assert!(client.hover_text(0, 0).ends_with("when you look south"));
    assert!(client.hover_text(1, 5).ends_with("north.xpm\nXPM, 1x1 pixels"));
}

#[test]
fn hover_explains_declared_cells_keys_and_frames() {
    let project_file = format!(
        "{LAMP}b = {{ is = \"item\", key = \"SU\" }}\n7 = \"door\"\n[keys]\nSU = \"picture\"\nFL = \"floor\""
    );
    let text = format!("SU north.xpm east.xpm\nFL east.xpm\n{}", map("111111/1Nb7L1/111111"));
    let mut client = editing_in(&[], &project_file, &text);

    let lamp = client.hover_text(10, 4);
    assert!(lamp.starts_with("`L`, a custom solid prop (x 4, y 1). The player cannot"), "{lamp}");
    assert!(lamp.ends_with("east.xpm\nXPM, 1x1 pixels"), "{lamp}");
    assert!(client.hover_text(10, 2).contains("\nIts texture is set by the key `SU`.\n"));
    assert!(client.hover_text(10, 3).ends_with("It has no texture, so the game draws a stand-in."));

    assert_eq!(client.hover_text(1, 0), "FL: the floor's texture (custom key)");
    assert!(client.hover_text(0, 4).contains("north.xpm"));
    assert!(client.hover_text(0, 14).contains("east.xpm"));
    let links = client.request_at("documentLink", 0, 0);
    assert_eq!(field_of_each(&links, "range")[..2], [range(0, 3, 12), range(0, 13, 21)]);
}

#[test]
fn hover_and_diagnostics_explain_a_puzzle() {
    let project_file = "[cells]\nk = { is = 'item', name = 'brass key', gives = ['brass', 'gate'] }\n\
        T = { is = 'floor', leads-to = 'k' }\nX = { is = 'floor', exit = true, needs = ['brass', 'gate'] }";
    let mut client = editing_in(&[], project_file, &map("111111111/12NT1k0X1/111111111"));
    let diagnostics = client.next_diagnostics();
    assert_eq!(field_of_each(&diagnostics, "code"), ["trap"]);
    assert!(
        diagnostics.to_string().contains("from the spawn at 9:3 is 1 step: 1 east, teleport"),
        "{diagnostics}"
    );

    let key = client.hover_text(8, 5);
    assert!(key.starts_with("`k`, brass key, a custom item (x 5, y 1). The player can reach it."), "{key}");
    assert!(key.contains("\nIt gives `brass` and `gate`.\nIt is optional.\n"), "{key}");
    assert!(client.hover_text(8, 3).contains("\nIt teleports the player to `k` at 9:6.\n"));
    assert!(client.hover_text(8, 7).contains("\nIt needs `brass` and `gate`.\nThe level ends here.\n"));
}

#[test]
fn completion_offers_declared_keys_and_the_paths_of_the_root() {
    let project_file =
        "strict = true\nroot = \"game\"\n[keys]\nSU_1 = \"picture\"\nX = \"ignored\"\nFL = \"floor\"";
    let text = format!("SU_\nFL a.png art/\nX 1\n{}", map(ROOM));
    let mut client = editing_in(&[], project_file, &text);
    client.project.write("game/art/b.png", "");
    assert_eq!(field_of_each(&client.request_at("completion", 0, 3), "label"), ["SU_1", "X"]);
    assert_eq!(field_of_each(&client.request_at("completion", 1, 13), "label"), ["b.png"]);
    assert_eq!(client.request_at("completion", 2, 2), json!([]));
}

#[test]
fn diagnostics_follow_a_project_file_that_appears_breaks_and_goes() {
    let client = Client::editing(&map(WITH_LAMP));
    client.wait_for_diagnostics(&["unknown-cell"]);
    client.project.write("cub3d.toml", "cells.L = \"prop\"");
    client.wait_for_diagnostics(&[]);

    // The last good version still declares the lamp.
    client.project.write("cub3d.toml", "\r\ncells.L = \"porp\"\r\n");
    let in_map = client.next_diagnostics();
    assert_eq!(field_of_each(&in_map, "code"), ["bad-config"]);
    assert!(in_map[0]["message"].as_str().unwrap().contains("cub3d.toml:2:11"), "{in_map}");
    assert_eq!(in_map[0]["relatedInformation"][0]["location"]["range"], range(1, 10, 16));
    let in_file = next_diagnostics_of_project_file(&client);
    assert_eq!(in_file[0]["range"], range(1, 10, 16));
    assert!(in_file[0]["message"].as_str().unwrap().ends_with("did you mean `prop`?"));

    std::fs::remove_file(client.project.path("cub3d.toml")).unwrap();
    client.wait_for_diagnostics(&["unknown-cell"]);
    assert_eq!(next_diagnostics_of_project_file(&client), json!([]));
}

#[test]
fn a_mistake_in_the_project_file_is_taken_back_with_its_last_map() {
    let mut client = editing_in(&[], "strict = 1", &map(ROOM));
    assert_eq!(field_of_each(&next_diagnostics_of_project_file(&client), "code"), ["bad-config"]);
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": client.uri}}));
    assert_eq!(next_diagnostics_of_project_file(&client), json!([]));
}

#[test]
fn a_missing_level_is_a_mistake_until_its_file_appears() {
    let client = editing_in(&[], "campaign.levels = ['b.cub']", &map(ROOM));
    assert_eq!(field_of_each(&next_diagnostics_of_project_file(&client), "code"), ["bad-config"]);
    // The server looks at the disk once more, soon after a map is opened. Wait until that is over.
    client.project.write("north.xpm", "");
    client.wait_for_diagnostics(&["bad-texture"]);
    client.project.write("b.cub", map(ROOM));
    assert_eq!(next_diagnostics_of_project_file(&client), json!([]));
}

#[test]
fn flags_choose_the_project_file() {
    let kind_of_lamp = |flags: &[&str]| editing_in(flags, LAMP, &map(WITH_LAMP)).hover_text(8, 2);
    assert!(kind_of_lamp(&["--config", "other.toml"]).starts_with("`L`, a custom wall"));
    assert!(kind_of_lamp(&["--no-config"]).starts_with("unknown cell"));
}

#[test]
fn an_error_tells_of_a_guess_only_if_that_would_open_the_map() {
    let mut client = Client::editing(&map(WITH_LAMP));
    let message = client.next_diagnostics()[0]["message"].to_string();
    assert!(message.contains("`cub3d init`") && message.contains("`L` is a door"), "{message}");
    client.change(json!({"range": range(8, 4, 5), "text": "0"}));
    assert!(!client.next_diagnostics().to_string().contains("`cub3d init`"));
}

#[test]
fn a_guess_follows_the_text_and_says_what_it_assumed() {
    let mut client = editing_in(&["--guess"], "", &map(ROOM));
    assert_eq!(client.next_diagnostics(), json!([]));
    client.change(json!({"range": range(9, 3, 4), "text": "t"}));
    assert_eq!(field_of_each(&client.next_diagnostics(), "message"), ["--guess assumed that `t` is a prop"]);
}

#[test]
#[cfg(feature = "window")]
fn play_from_here_reads_the_map_as_the_server_does() {
    for (flags, refusal) in [
        (&["--config", "other.toml"][..], "no display"),
        (&["--no-config"], "missing-map"),
        (&["--no-config", "--guess"], "no display"),
    ] {
        let mut client = editing_in(flags, "cells.L = \"floor\"", &map(ROOM));
        client.project.write(MAP_NAME, map("LLLL/LNLL/LLLL"));
        let command = client.request_at("codeAction", 8, 2)[0]["command"].take();
        client.request("workspace/executeCommand", command);
        let message = client.next_shown_message();
        assert!(message.contains(refusal), "{message}");
    }
}
