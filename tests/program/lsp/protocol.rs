//! The server's life cycle, and messages that are wrong or unusual.

use serde_json::{Value, json};

use super::client::*;
use crate::support::*;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMETERS: i32 = -32602;
const NOT_INITIALIZED: i32 = -32002;

#[test]
fn requests_are_answered_only_between_initialize_and_shutdown() {
    let mut client = Client::start(&["--stdio"]);
    assert_eq!(client.request_at("hover", 0, 0)["code"], NOT_INITIALIZED);
    client.initialize(json!({"processId": "none", "rootUri": 5, "capabilities": {"textDocument": []}}));
    assert_eq!(client.request("initialize", json!({}))["code"], INVALID_REQUEST);
    assert_eq!(client.request("shutdown", json!({})), Value::Null);
    assert_eq!(client.request_at("hover", 0, 0)["code"], INVALID_REQUEST);
    client.notify("exit", Value::Null);
    assert_eq!(client.wait_for_exit().code(), Some(0));
}

#[test]
fn an_exit_with_no_shutdown_has_status_1() {
    let mut client = Client::start(&[]);
    client.notify("exit", Value::Null);
    assert_eq!(client.wait_for_exit().code(), Some(1));
}

#[test]
#[cfg(unix)]
fn the_server_ends_when_the_editors_process_has() {
    let start_editor = || Running(std::process::Command::new("sleep").arg("600").spawn().unwrap());

    let editor = start_editor();
    let mut client = Client::start(&[&format!("--clientProcessId={}", editor.0.id())]);
    client.initialize(json!({"processId": null}));
    drop(editor);
    assert_eq!(client.wait_for_exit().code(), Some(1));

    let editor = start_editor();
    let mut client = Client::start(&[]);
    client.initialize(json!({"processId": editor.0.id()}));
    drop(editor);
    assert_eq!(client.wait_for_exit().code(), Some(1));
}

#[test]
fn a_transport_that_the_server_lacks_is_refused_by_name() {
    for flags in ["--pipe=a", "--pipe a", "--socket=5000", "--socket --port 5000", "--node-ipc"] {
        let output = Project::new().command(CUB3D).arg("lsp").args(flags.split(' ')).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(message.starts_with("Error\n") && message.contains("--stdio"), "{message}");
    }
}

#[test]
fn the_server_outlives_bad_messages() {
    let mut client = Client::editing(&map(LEAKY));
    client.send_body("{not json");
    assert!(client.next_unreadable_message().contains(&PARSE_ERROR.to_string()));
    client.send_body(r#"{"id": null, "error": {"code": -32700, "message": "a response is never answered"}}"#);
    client.send_body(r#"{"id": 99999999999, "method": "shutdown"}"#);
    let answer = client.next_unreadable_message();
    assert!(answer.contains(&INVALID_REQUEST.to_string()) && answer.contains("99999999999"), "{answer}");

    client.send_bytes("garbage\nContent-Length: 99999999999999\r\n\r\n");
    client.notify("textDocument/didChange", json!(5));
    client.change(json!({"range": {"start": "here"}, "text": "must not replace the whole text"}));
    client.notify("$/setTrace", json!({"value": "verbose"}));
    client.notify("$/cancelRequest", json!({"id": "never sent"}));
    assert_eq!(client.request("textDocument/hover", json!({"position": "here"}))["code"], INVALID_PARAMETERS);
    assert_eq!(client.request("no/such", json!({}))["code"], METHOD_NOT_FOUND);
    assert_eq!(client.request("$/noSuch", json!({}))["code"], METHOD_NOT_FOUND);
    assert_eq!(client.request_at("hover", u64::MAX, u64::MAX), Value::Null);
    assert!(client.hover_text(0, 0).starts_with("NO"));
}

#[test]
fn a_buffer_may_be_huge_or_have_no_file() {
    let mut client = Client::editing(&"1".repeat(33 << 20));
    assert_eq!(field_of_each(&client.next_diagnostics(), "code"), ["too-large"]);
    client.uri = "untitled:Untitled-1".into();
    client.open(&map(LEAKY));
    assert_eq!(field_of_each(&client.next_diagnostics(), "code"), ["leak"]);
}

#[test]
fn a_change_that_is_not_unicode_still_counts() {
    let mut client = Client::editing(&map(ROOM));
    assert_eq!(client.next_diagnostics(), json!([]));
    let change = json!({"method": "textDocument/didChange", "params": {
        "textDocument": {"uri": client.uri, "version": 2},
        "contentChanges": [{"range": range(8, 1, 2), "text": "HERE"}],
    }});
    for (escaped_text, width) in [(r"\ud83d", 1), (r"\ude00", 1), (r"\ud83d\ude00", 2)] {
        client.send_body(&change.to_string().replace("HERE", escaped_text));
        assert_eq!(field_of_each(&client.next_diagnostics(), "range"), [range(8, 1, 1 + width)]);
    }
}

#[test]
fn a_huge_position_in_a_change_means_the_end() {
    let mut client = Client::editing(&map("111/1N1/111"));
    assert_eq!(field_of_each(&client.next_diagnostics(), "code"), [""; 0]);
    let end_of_row = json!({"line": 8, "character": u64::MAX});
    client.change(json!({"range": {"start": end_of_row, "end": end_of_row}, "text": "N1"}));
    assert!(client.hover_text(8, 3).starts_with("spawn, facing north (x 3, y 1)"));
}
