//! Packed pages in a real Chromium, opened from the disk. `make test-page` builds what they need.

mod browser;
mod keyboard_player;
#[expect(dead_code, reason = "the tests of the program use the rest")]
#[path = "../program/support.rs"]
mod support;

use std::path::PathBuf;

use serde_json::json;

use browser::Browser;
use support::{CUB3D, Project, ROOM, map, outcome};

/// Time stands still until a test calls `step`, so a slow computer plays exactly as a quick one does.
const MANUAL_CLOCK: &str = "{
    let now = 0, lastId = 0;
    const waiting = new Map();
    performance.now = () => now;
    setTimeout = (callback, wait) => (waiting.set(++lastId, [now + wait, callback]), lastId);
    requestAnimationFrame = (callback) => setTimeout(callback, 1);
    clearTimeout = (id) => waiting.delete(id);
    step = (frames) => {
        for (; frames > 0; frames--) {
            now += 16;
            for (const [id, [time, callback]] of [...waiting]) if (time <= now && waiting.delete(id)) callback();
        }
    };
}";
const COUNT_FRAMES: &str = "frameCount = 0; {
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...all) { frameCount++; put.apply(this, all); };
}";
const HAS_A_BEST_TIME: &str = "Object.values(localStorage).join().includes('milliseconds')";
const EXIT: &str = "cells.X = { is = 'floor', exit = true }\n";

fn pack(project: &Project, path: &str) -> PathBuf {
    let outcome = project.run(&format!("pack {path} -o game.html"));
    assert_eq!((outcome.status, &*outcome.err), (0, ""));
    project.path("game.html")
}

fn small_game(settings: &str, rows: &str) -> (Project, PathBuf) {
    let project = Project::with(rows);
    project.write("cub3d.toml", format!("{EXIT}{settings}"));
    let page = pack(&project, "a.cub");
    (project, page)
}

fn assert_no_request_and_no_error(browser: &Browser) {
    for event in &browser.events {
        match event["method"].as_str().unwrap() {
            "Network.requestWillBeSent" => assert_eq!(event["params"]["type"], "Document", "{event}"),
            "Runtime.exceptionThrown" => panic!("{event}"),
            "Log.entryAdded" => assert_ne!(event["params"]["entry"]["level"], "error", "{event}"),
            _ => {}
        }
    }
}

/// Compares the rows between the minimap and the level's title, but for the crosshair.
fn assert_shows_the_start_of(level: &str, browser: &mut Browser, project: &Project) {
    let map = format!("{}/maps/{level}", env!("CARGO_MANIFEST_DIR"));
    outcome(project.command(CUB3D).args(["render", &map, "--size", "800x600", "-o", "view.png"]));
    // The first frames are drawn at one moment, while the light is worked out.
    browser.value_of(
        "{ const clock = performance.now; performance.now = () => 0; step(60); performance.now = clock; }",
    );
    let (shown, rendered) = (browser.screenshot(), project.picture("view.png"));
    for (x, y, pixel) in
        rendered.enumerate_pixels().filter(|&(x, y, _)| (180..360).contains(&y) && x.abs_diff(400) > 9)
    {
        assert_eq!(shown.get_pixel(x, y), pixel, "{level} at {x},{y}");
    }
}

#[test]
fn the_first_built_in_level_is_won_by_keys_and_the_second_comes_after_a_reload() {
    let project = Project::new();
    let page = pack(&project, "");
    assert!(page.metadata().unwrap().len() <= 5_000_000);
    let mut browser = Browser::new(800, 600, 1);
    browser.prepare(MANUAL_CLOCK);
    browser.open(&page);
    assert_eq!(browser.value_of("document.title"), "Wake the Sun");
    assert_shows_the_start_of("1-cellar.cub", &mut browser, &project);

    browser.open(&page);
    keyboard_player::win_the_first_level(&mut browser, &project);
    browser.value_of("step(5)");
    assert_eq!(browser.value_of(HAS_A_BEST_TIME), true);
    browser.open(&page);
    assert_shows_the_start_of("2-dungeon.cub", &mut browser, &project);
    assert_no_request_and_no_error(&browser);
}

#[test]
fn a_whole_frame_equals_that_of_render_but_for_the_crosshair() {
    let project = Project::new();
    let texture = |name: &str| format!("{}/textures/{name}.png", env!("CARGO_MANIFEST_DIR"));
    let settings = format!("FT {}\nCT {}\n", texture("gravel"), texture("boards"));
    let rows = map("1111111/10D0L01/1000001/1000001/100N001/1111111");
    project.write("a.cub", settings + &rows.replace("north.xpm", &texture("brick")));
    let lamp =
        format!("cells.L = {{ is = 'prop', texture = '{}', light = [200, 120, 40] }}", texture("sign"));
    project.write(
        "cub3d.toml",
        format!("minimap = 'none'\nlook.ambient = [90, 90, 120]\nlook.fog.distance = 9\n{lamp}"),
    );
    project.run("render a.cub --size 1001x603 -o view.png");
    let mut browser = Browser::new(1001, 603, 1);
    browser.prepare(MANUAL_CLOCK);
    browser.open(&pack(&project, "a.cub"));
    // The hints go once the player has moved. R puts them back on the spawn.
    browser.key("w", true);
    browser.value_of("step(1)");
    browser.key("w", false);
    browser.press("r");
    browser.value_of("step(700)");
    let (shown, rendered) = (browser.screenshot(), project.picture("view.png"));
    let mut differences = rendered.enumerate_pixels().filter(|&(x, y, pixel)| shown.get_pixel(x, y) != pixel);
    assert_eq!(differences.find(|(x, y, _)| x.abs_diff(500).max(y.abs_diff(301)) > 6), None);
}

#[test]
fn a_small_level_is_won_by_touch_on_a_phone() {
    let (_project, page) = small_game("", "111111/1N0DX1/111111");
    let mut browser = Browser::new(844, 390, 3);
    browser.prepare(MANUAL_CLOCK);
    browser.open(&page);
    let mut touch = |kind: &str, fingers: &[[i32; 3]], frames: u32| {
        let points = Vec::from_iter(fingers.iter().map(|[id, x, y]| json!({"id": id, "x": x, "y": y})));
        browser.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
        browser.value_of(&format!("step({frames}); {HAS_A_BEST_TIME}")) == true
    };
    // The right thumb makes a quarter turn, and the left one walks up to the door.
    touch("touchStart", &[[1, 500, 200]], 1);
    touch("touchMove", &[[1, 736, 200]], 1);
    touch("touchEnd", &[], 1);
    touch("touchStart", &[[2, 150, 300]], 1);
    assert!(!touch("touchMove", &[[2, 150, 240]], 90));
    touch("touchStart", &[[2, 150, 240], [3, 700, 200]], 3);
    assert!(touch("touchEnd", &[[3, 700, 200]], 90));
    assert_no_request_and_no_error(&browser);
}

#[test]
fn a_door_is_heard_with_no_gap_and_then_the_page_is_silent() {
    let (_project, page) = small_game("sound = true", "11111/1EDX1/11111");
    let mut browser = Browser::new(400, 400, 1);
    browser.prepare(MANUAL_CLOCK);
    browser.prepare(
        "pieces = [];
        Object.defineProperty(BaseAudioContext.prototype, 'state', { value: 'running' });
        Object.defineProperty(BaseAudioContext.prototype, 'currentTime', { get: () => performance.now() / 1000 });
        AudioBufferSourceNode.prototype.start = function (time) {
            pieces.push({ start: Math.round(time * 48000), peak: Math.max(...this.buffer.getChannelData(1)) });
        };",
    );
    browser.open(&page);
    browser.press(" ");
    let piece_count = browser.value_of("step(300); pieces.length");
    assert_eq!(browser.value_of("pieces.filter((piece) => piece.peak > 0.005).length > 5"), true);
    assert_eq!(
        browser.value_of("pieces.every((piece, index) => piece.start === pieces[0].start + index * 1024)"),
        true
    );
    assert_eq!(browser.value_of("step(60); pieces.length"), piece_count);
    assert_no_request_and_no_error(&browser);
}

#[test]
fn the_mouse_is_locked_and_looks_and_a_gamepad_walks() {
    let (_project, page) = small_game("", "111111111/1N00000X1/111111111");
    let mut browser = Browser::new(800, 600, 1);
    browser.open(&page);
    for kind in ["mousePressed", "mouseReleased"] {
        browser.call(
            "Input.dispatchMouseEvent",
            json!({"type": kind, "x": 90, "y": 300, "button": "left", "clickCount": 1}),
        );
    }
    browser.wait_for("document.pointerLockElement");
    // A quarter turn. The third axis of the pad is a trigger at rest.
    browser
        .value_of("dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', movementX: 628 }))");
    browser.value_of(
        "{ const gamepad = { index: 0, mapping: '', buttons: [], axes: [0, -1, -1] };
        navigator.getGamepads = () => [gamepad];
        dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad })); }",
    );
    browser.wait_for(&format!("{HAS_A_BEST_TIME} && !document.pointerLockElement"));
    browser.press("F11");
    browser.wait_for("document.fullscreenElement");
    assert_no_request_and_no_error(&browser);
}

#[test]
fn a_still_or_hidden_page_draws_nothing() {
    let (_project, page) = small_game("", ROOM);
    assert!(page.metadata().unwrap().len() <= 1_500_000);
    let mut browser = Browser::new(400, 400, 1);
    browser.prepare(MANUAL_CLOCK);
    browser.prepare(COUNT_FRAMES);
    browser.open(&page);
    let frames_in_a_second = "frameCount = 0; step(60); frameCount";
    browser.value_of("step(700)");
    assert_eq!(browser.value_of(frames_in_a_second), 0);
    browser.key("ArrowLeft", true);
    assert_eq!(browser.value_of(frames_in_a_second), 60);
    // A pad is otherwise read in every frame.
    browser.value_of(
        "navigator.getGamepads = () => (frameCount++, []);
        dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: { index: 0 } }));
        Object.defineProperty(document, 'hidden', { value: true });
        document.dispatchEvent(new Event('visibilitychange')); step(1)",
    );
    assert_eq!(browser.value_of(frames_in_a_second), 0);
}

#[test]
fn a_title_stays_text_and_the_page_has_its_licences_and_no_path() {
    let title = "</title></script><script>hacked = 1</script> &amp; {script} <!--";
    let sign = format!("cells.i = {{ is = 'floor', says = '{title}' }}");
    let (project, page) = small_game(&format!("title = '{title}'\n{sign}"), "11111/1EiX1/11111");
    let mut browser = Browser::new(800, 600, 1);
    browser.open(&page);
    assert_eq!(
        browser.value_of("[document.title, document.querySelector('h1').textContent]"),
        json!([title, title])
    );
    assert_eq!(browser.value_of("[typeof hacked, picture.hidden]"), json!(["undefined", false]));
    for key in ["Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"] {
        browser.press(key);
    }
    let licences = browser.value_of("licences.open && licences.innerText");
    for words in ["Bitstream", "The Rust Project", "ab_glyph", "Apache License"] {
        assert!(licences.as_str().unwrap().contains(words), "{words}");
    }

    let unpack = "sed -n 's/^<script id=\"[a-z]*\" [^>]*>\\([^<]*\\).*/\\1/p' game.html | while read -r line; do \
        echo \"$line\" | base64 -d | gzip -dcf; done | cat - game.html >all";
    outcome(project.command("sh").args(["-c", unpack]));
    let all = String::from_utf8_lossy(&std::fs::read(project.path("all")).unwrap()).into_owned();
    assert!(all.contains("north.png") && all.contains("src/platform/page/"));
    let home = format!("{}/", std::env::home_dir().unwrap().display());
    for path in [&project.path("").display().to_string(), env!("CARGO_MANIFEST_DIR"), &home] {
        assert!(!all.contains(path), "{path}");
    }
    assert!(project.run("game.html").err.ends_with("open it in a browser\n"));
    assert!(project.run("pack a.cub -o game.html").err.contains("game.html already exists"));
    assert_eq!(project.run("pack a.cub -o game.html --force").status, 0);
}

#[test]
fn a_browser_that_lacks_something_gets_a_sentence_or_plays_on() {
    let (_project, page) = small_game("sound = true", "11111/1E0X1/11111");
    let mut browser = Browser::new(800, 600, 1);
    browser.prepare("delete window.AudioContext; Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })");
    browser.prepare(MANUAL_CLOCK);
    browser.open(&page);
    browser.key("w", true);
    assert_eq!(browser.value_of("step(200); picture.hidden"), false);
    assert_no_request_and_no_error(&browser);

    browser.prepare("delete window.WebAssembly");
    browser.open(&page);
    assert!(
        browser
            .value_of("document.body.innerText")
            .as_str()
            .unwrap()
            .contains("This browser cannot run the game")
    );
}
