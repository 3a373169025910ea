//! A packed page in headless Chromium: the time until its first frame, and that of a frame of the first built-in level.
//!
//! Run it with `make bench-page`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/page/browser.rs"]
mod browser;
mod common;

use std::process::Command;

use browser::Browser;
use common::median;

/// Times each frame, and in turn with it a plain fill of as many pixels.
const STOPWATCH: &str = "times = []; {
    const request = requestAnimationFrame, put = CanvasRenderingContext2D.prototype.putImageData;
    let startedAt, plain;
    requestAnimationFrame = (callback) => request(() => { startedAt = performance.now(); callback(); });
    CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
        const drawnAt = performance.now();
        put.call(this, image, x, y);
        const shownAt = performance.now();
        (plain ??= new Uint32Array(image.width * image.height)).fill(times.length + 0x10203);
        times.push([shownAt, drawnAt - startedAt, shownAt - startedAt, performance.now() - shownAt, image.width]);
    };
}";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("game.html");
    assert!(
        Command::new(env!("CARGO_BIN_EXE_cub3d"))
            .arg("pack")
            .arg("-o")
            .arg(&page)
            .status()
            .unwrap()
            .success()
    );

    let mut first_frames = Vec::new();
    let mut frames: Vec<[f64; 5]> = Vec::new();
    for _ in 0..5 {
        // A new browser has no compiled code from the run before.
        let mut browser = Browser::new(1732, 1000, 1);
        browser.prepare(STOPWATCH);
        browser.open(&page);
        browser.key("ArrowLeft", true);
        // The title and the hints are gone by then.
        browser.value_of("new Promise((done) => setTimeout(done, 14000))");
        let times: Vec<[f64; 5]> = serde_json::from_value(browser.value_of("times")).unwrap();
        first_frames.push(times[0][0]);
        frames.extend(times.iter().filter(|&&[shown_at, ..]| shown_at > 10_000.0));
    }
    if frames.iter().any(|&[.., width]| width != 1732.0) {
        println!("The computer was too slow or too busy: some of these frames had fewer pixels.");
    }
    let [drawn, shown, fill] =
        [1, 2, 3].map(|column| median(&Vec::from_iter(frames.iter().map(|frame| frame[column]))));
    println!("first frame        {:6.0} ms after the page is asked for", median(&first_frames));
    println!("lit level, drawn   {drawn:6.1} ms  {:4.1} x fill", drawn / fill);
    println!("and on the canvas  {shown:6.1} ms  {:4.1} x fill  ({} frames)", shown / fill, frames.len());
}
