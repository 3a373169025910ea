//! The server sends only what the client says that it understands.

use serde_json::{Value, json};

use super::client::*;
use crate::support::*;

#[test]
fn columns_are_counted_in_the_first_encoding_that_both_sides_know() {
    // Each case has the client's encodings, the chosen one, and the width of the emoji in it.
    let cases = [
        (Value::Null, "utf-16", 2),
        (json!(["utf-8", "utf-16"]), "utf-8", 4),
        (json!(["ebcdic", "utf-32", "utf-8"]), "utf-32", 1),
    ];
    for (offered_encodings, chosen_encoding, width) in cases {
        let mut client = Client::start(&[]);
        let offer = json!({"capabilities": {"general": {"positionEncodings": offered_encodings}}});
        assert_eq!(client.initialize(offer)["positionEncoding"], chosen_encoding);
        client.open(&map("111111/1😀NS01/111111"));
        let second_spawn = range(8, width + 2, width + 3);
        let ranges = field_of_each(&client.next_diagnostics(), "range");
        assert_eq!(ranges, [range(8, 1, 1 + width), second_spawn.clone()]);
        assert_eq!(client.tokens_of_line(8)[1], format!("{}+2 keyword", 1 + width));

        client.change(json!({"range": second_spawn, "text": "0"}));
        assert_eq!(field_of_each(&client.next_diagnostics(), "code"), ["unknown-cell"]);
    }
}

#[test]
fn a_client_with_no_capabilities_gets_only_the_basics() {
    let mut client = Client::start(&[]);
    client.project.write("art/a.png", "");
    let server_capabilities = client.initialize(json!({}));
    assert!(server_capabilities["semanticTokensProvider"].is_null());

    client.open(&map(LEAKY));
    let published = client.next_parameters_of("textDocument/publishDiagnostics");
    assert_eq!(published["diagnostics"][0]["code"], "leak");
    assert_eq!(published["diagnostics"][0].get("relatedInformation"), None);
    assert_eq!(published.get("version"), None);

    assert_eq!(
        client.request_at("hover", 4, 3)["contents"],
        json!({"kind": "plaintext", "value": "Colour #000040"})
    );
    // The folders above the temporary one may add other entries.
    let items = client.request_at("completion", 0, 3);
    let folder = items.as_array().unwrap().iter().find(|item| item["label"] == "art/").unwrap();
    assert_eq!(folder["kind"], 17);
}

#[test]
fn an_edit_names_its_version_for_a_client_that_checks_it() {
    let capabilities = json!({"workspace": {"workspaceEdit": {"documentChanges": true}}});
    let mut client = Client::editing_with(&map(LEAKY), capabilities);
    let action = client.request_at("codeAction", 8, 2)[0].take();
    assert_eq!(
        action["edit"]["documentChanges"][0]["textDocument"],
        json!({"uri": client.uri, "version": 1})
    );
    assert_eq!(action.get("isPreferred"), None);
}

#[test]
fn hover_and_tokens_keep_to_the_formats_and_types_that_the_client_lists() {
    let capabilities = json!({"textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "semanticTokens": {"tokenTypes": ["string"]},
    }});
    let mut client = Client::editing_with(&map(ROOM), capabilities);
    let contents = &client.request_at("hover", 4, 3)["contents"];
    assert_eq!(*contents, json!({"kind": "markdown", "value": "    Colour #000040"}));
    assert_eq!(client.tokens_of_line(0), ["3+9 string"]);
}
