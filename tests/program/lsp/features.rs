//! What the server does for a map.

use serde_json::json;

use super::client::*;
use crate::support::*;

#[test]
fn diagnostics_follow_the_text_until_it_is_closed() {
    let mut client = Client::editing(&map("111111/1😀NS01/111111").replace('\n', "\r\n"));
    let diagnostics = client.next_diagnostics();
    assert_eq!(field_of_each(&diagnostics, "code"), ["unknown-cell", "multiple-spawns"]);
    assert_eq!(
        diagnostics[1]["relatedInformation"][0]["location"],
        json!({"uri": client.uri, "range": range(8, 3, 4)})
    );

    client.change(json!({"range": range(8, 4, 5), "text": "0"}));
    let published = client.next_parameters_of("textDocument/publishDiagnostics");
    assert_eq!(field_of_each(&published["diagnostics"], "code"), ["unknown-cell"]);
    assert_eq!(published["uri"], client.uri);
    assert_eq!(published["version"], 2);

    client.notify("textDocument/didClose", json!({"textDocument": {"uri": client.uri}}));
    assert_eq!(client.next_diagnostics(), json!([]));
}

#[test]
fn diagnostics_follow_a_texture_that_appears_changes_and_goes() {
    let client = Client::editing(&map(ROOM).replace("north.xpm", "art/new.xpm"));
    client.wait_for_diagnostics(&["missing-texture"]);
    client.project.write("art/new.xpm", xpm(1));
    client.wait_for_diagnostics(&[]);
    client.project.write("art/new.xpm", "no picture");
    client.wait_for_diagnostics(&["bad-texture"]);
    std::fs::remove_file(client.project.path("art/new.xpm")).unwrap();
    client.wait_for_diagnostics(&["missing-texture"]);
}

#[test]
fn actions_fix_one_problem_or_all_the_safe_ones() {
    let mut client = Client::editing(&map(LEAKY).replace("0,0,64", "#000040"));
    let actions = client.request_at("codeAction", 8, 2);
    assert_eq!(actions[0]["title"], "Fix leak: seal it with 1 wall");
    assert_eq!(actions[0]["isPreferred"], false);
    assert_eq!(
        actions[0]["edit"]["changes"][&client.uri],
        json!([{"range": range(8, 6, 7), "newText": "1"}])
    );
    assert_eq!(actions[1]["title"], "Fix all (safe fixes only)");
    assert_eq!(actions[1]["edit"]["changes"][&client.uri][0]["newText"], map(LEAKY));

    let mut kinds_within = |kind: &str| {
        let parameters = json!({"range": range(8, 2, 2), "context": {"diagnostics": [], "only": [kind]}});
        field_of_each(&client.request("textDocument/codeAction", parameters), "kind")
    };
    assert_eq!(kinds_within("quickfix"), ["quickfix"]);
    assert_eq!(kinds_within("source.fixAll"), ["source.fixAll.cub3d"]);
    assert!(kinds_within("source.fix").is_empty());
}

/// Has the game started where it has no display, and returns what the user is then told.
#[cfg(feature = "window")]
fn play_with_no_display(client: &mut Client) -> String {
    client.project.write(MAP_NAME, map(ROOM));
    client.open(&map(ROOM));
    let actions = client.request_at("codeAction", 8, 2);
    assert_eq!(field_of_each(&actions, "title"), ["Play from here", "Look at this"]);
    assert!(client.request("workspace/executeCommand", actions[0]["command"].clone()).is_null());
    client.next_shown_message()
}

#[test]
#[cfg(feature = "window")]
fn play_from_here_starts_the_game_in_the_workspace_folder() {
    let project = Project::new();
    let elsewhere = tempfile::tempdir().unwrap();
    let mut command = project.command(CUB3D);
    command.args(["lsp", "--strict"]).current_dir(elsewhere.path());
    let mut client = Client::start_command(command, project);
    client.initialize(
        json!({"capabilities": modern_capabilities(), "rootUri": uri_of(&client.project.path(""))}),
    );
    // In any other folder the game would stop earlier, at the missing textures.
    let message = play_with_no_display(&mut client);
    assert!(message.contains("display"), "{message}");
}

#[test]
#[cfg(all(feature = "window", unix))]
fn play_from_here_works_after_an_upgrade_has_replaced_or_removed_the_program() {
    // A hard link needs a folder on the program's own disk.
    let installation = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = installation.path().join("cub3d");
    std::fs::hard_link(CUB3D, &program).unwrap();
    let project = Project::new();
    let mut command = project.command(program.to_str().unwrap());
    command.arg("lsp");
    let mut client = Client::start_command(command, project);
    client.initialize(json!({"capabilities": modern_capabilities()}));

    std::fs::remove_file(&program).unwrap();
    assert!(play_with_no_display(&mut client).contains("display"));

    client.project.write("new-version", "#!/bin/sh\nprintf 'Error\\nthe new version' >&2\nexit 2\n");
    assert!(client.project.command("install").arg("new-version").arg(&program).status().unwrap().success());
    assert!(play_with_no_display(&mut client).ends_with("the new version"));
}

#[test]
fn hover_explains_keys_textures_and_cells() {
    let mut client = Client::editing(&map("111111/1ND121 # No/111111"));
    assert!(client.hover_text(0, 0).contains("when you look north"));
    assert!(client.hover_text(0, 5).ends_with("north.xpm\nXPM, 1x1 pixels"));
    assert_eq!(client.hover_text(4, 3), "Colour #000040");
    assert_eq!(client.hover_text(8, 2), "door (x 2, y 1). The player can reach it.");
    assert_eq!(client.hover_text(8, 4), "item (x 4, y 1). The player cannot reach it.");
    assert!(client.request_at("hover", 8, 9).is_null());
}

#[test]
fn a_texture_path_links_to_its_file() {
    let mut client = Client::editing(&map(ROOM).replace("north.xpm", "é #1.xpm"));
    client.project.write("é #1.xpm", xpm(1));
    client.change(json!({"range": range(0, 0, 0), "text": ""}));
    let link = &client.request_at("documentLink", 0, 0)[0];
    assert_eq!(link["range"], range(0, 3, 11));
    assert!(link["target"].as_str().unwrap().ends_with("/%C3%A9%20%231.xpm"), "{link}");
}

#[test]
fn completion_offers_unused_keys_and_then_paths() {
    let mut client = Client::editing(&map(ROOM).replace("EA east.xpm\n", "\n"));
    client.project.write("art/a.png", "");
    assert_eq!(
        field_of_each(&client.request_at("completion", 3, 0), "label"),
        ["EA", "FT", "CT", "DO", "S", "R"]
    );
    let paths = field_of_each(&client.request_at("completion", 0, 3), "label");
    assert!(paths.contains(&json!("art/")) && paths.contains(&json!("east.xpm")));

    client.change(json!({"range": range(3, 0, 0), "text": "EA ./art/a"}));
    let edit = &client.request_at("completion", 3, 10)[0]["textEdit"];
    assert_eq!(*edit, json!({"range": range(3, 9, 10), "newText": "a.png"}));
    assert_eq!(client.request_at("completion", 8, 0), json!([]));
}

#[test]
fn tokens_colour_cells_by_role_and_a_remark_as_a_comment() {
    let mut client = Client::editing(&map("1111111/1ND1211 # No Door 12/1111111"));
    let tokens = client.tokens_of_line(8);
    let expected =
        ["0+1 type", "1+1 keyword", "2+1 function", "3+1 type", "4+1 string", "5+2 type", "8+12 comment"];
    assert_eq!(tokens, expected);
    assert_eq!(client.tokens_of_line(0), ["0+2 keyword", "3+9 string"]);

    let all_tokens = client.request("textDocument/semanticTokens/full", json!({}));
    assert_eq!(all_tokens["data"].as_array().unwrap()[..15], [0, 0, 2, 0, 0, 0, 3, 9, 1, 0, 1, 0, 2, 0, 0]);
}

#[test]
fn strict_textures_are_found_from_the_folder_that_the_editor_has_open() {
    let root = Project::new();
    root.write("only-here.xpm", xpm(1));
    let root_uri = uri_of(&root.path(""));
    let ways_to_name_it = [
        json!({"rootUri": root_uri, "workspaceFolders": null}),
        json!({"rootUri": "file:///nowhere", "workspaceFolders": [{"uri": root_uri, "name": "root"}]}),
    ];
    for parameters in ways_to_name_it {
        let mut client = Client::start(&["--strict"]);
        client.initialize(parameters);
        client.open(&map(ROOM).replace("north.xpm", "only-here.xpm"));
        assert_eq!(client.next_diagnostics(), json!([]));
    }
}

#[test]
fn a_map_belongs_to_the_innermost_workspace_folder_as_folders_come_and_go() {
    let mut client = Client::start(&["--strict"]);
    client.project.write("game/only-here.xpm", xpm(1));
    client.project.write("game/east.xpm", xpm(1));
    client
        .initialize(json!({"workspaceFolders": [{"uri": uri_of(&client.project.path("")), "name": "root"}]}));
    client.uri = uri_of(&client.project.path("game/maps/a.cub"));
    client.open(&map(ROOM).replace("north.xpm", "only-here.xpm"));
    assert_eq!(field_of_each(&client.next_diagnostics(), "code"), ["missing-texture"]);

    // Neovim 0.7 sends `[[]]` for an empty list.
    let game_folder = json!([{"uri": uri_of(&client.project.path("game")), "name": "game"}]);
    client.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({"event": {"added": game_folder, "removed": [[]]}}),
    );
    assert_eq!(client.next_diagnostics(), json!([]));
    client.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({"event": {"added": [[]], "removed": game_folder}}),
    );
    assert_eq!(field_of_each(&client.next_diagnostics(), "code"), ["missing-texture"]);
}
