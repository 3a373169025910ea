//! Colour swatches, the colour picker, and textures in hovers.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::client::*;
use crate::support::*;

/// Its left half is black, and its right half is white.
const HALVES: &str = "\"2 1 2 1\",\n\". c #000000\",\n\"# c #FFFFFF\",\n\".#\"\n";

#[test]
fn colours_have_swatches_and_the_picker_writes_the_formats_spelling() {
    let mut client =
        Client::editing(&map(ROOM).replace("F 0,0,64", "F  255, 0,0 ").replace("0,0,128", "#00f"));
    let swatches = client.request("textDocument/documentColor", json!({}));
    assert_eq!(field_of_each(&swatches, "range"), [range(4, 3, 11), range(5, 2, 6)]);
    assert_eq!(swatches[1]["color"], json!({"red": 0.0, "green": 0.0, "blue": 1.0, "alpha": 1.0}));

    let picked =
        json!({"color": {"red": 1, "green": 0.5, "blue": -3, "alpha": 0.2}, "range": range(5, 2, 6)});
    let edit = &client.request("textDocument/colorPresentation", picked)[0]["textEdit"];
    assert_eq!(*edit, json!({"range": range(5, 2, 6), "newText": "255,128,0"}));

    client.change(json!({"text": "F 1,2\nC sky.xpm"}));
    assert_eq!(client.request("textDocument/documentColor", json!({})), json!([]));
}

#[test]
fn a_client_that_renders_markdown_gets_a_png_of_any_texture() {
    let mut capabilities = modern_capabilities();
    capabilities["general"] = json!({"markdown": {"parser": "marked"}});
    let mut client = Client::editing_with(&map(ROOM), capabilities);
    client.project.write("halves.xpm", HALVES);
    client.change(json!({"range": range(0, 3, 8), "text": "halves"}));
    let text = client.hover_text(0, 5);
    let (facts, encoded) =
        text.trim_end_matches(')').split_once("\n\n![texture](data:image/png;base64,").unwrap();
    assert!(facts.ends_with("halves.xpm\n    XPM, 2x1 pixels"), "{facts}");
    let picture = image::load_from_memory(&BASE64_STANDARD.decode(encoded).unwrap()).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (128, 64));
    assert_eq!([63, 64].map(|x| packed(picture.get_pixel(x, 9))), [0, 0xFF_FFFF]);
}

#[test]
fn a_terminal_gets_the_texture_in_shades() {
    let mut client = Client::editing(&map(ROOM));
    client.project.write("halves.xpm", HALVES);
    client.change(json!({"range": range(0, 3, 8), "text": "halves"}));
    let row = format!("\n{}{}", " ".repeat(16), "█".repeat(16));
    assert!(client.hover_text(0, 5).ends_with(&format!("pixels\n{}", row.repeat(8))));
}
