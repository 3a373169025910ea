//! Drives a headless Chromium through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// This only ends a test that has failed.
const DEADLINE: Duration = Duration::from_secs(120);
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run --mute-audio \
    --disable-background-networking --disable-component-update --disable-sync";

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    last_id: u64,
    session: Option<Value>,
    /// Every event so far.
    pub events: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// `CHROMIUM` names the program, if that is not `chromium`.
    pub fn new(width: u32, height: u32, density: u32) -> Self {
        let profile = tempfile::tempdir().unwrap();
        // The pipe is the descriptors 3 and 4. Chromium's sandbox does not work for root.
        let script = r#"[ "$(id -u)" != 0 ] || set -- "$@" --no-sandbox; exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 >/dev/null"#;
        let mut process = Command::new("sh")
            .args(["-c", script, "sh"])
            .args(FLAGS.split_whitespace())
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let parts = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        std::thread::spawn(move || {
            parts.for_each(|part| _ = sender.send(serde_json::from_slice(&part).unwrap()))
        });
        let mut browser =
            Self { process, messages, last_id: 0, session: None, events: Vec::new(), _profile: profile };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached =
            browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        browser.session = Some(attached["sessionId"].take());
        for method in ["Page.enable", "Network.enable", "Log.enable", "Runtime.enable"] {
            browser.call(method, json!({}));
        }
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": density, "mobile": density > 1});
        browser.call("Emulation.setDeviceMetricsOverride", metrics);
        browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": density > 1}));
        browser
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let mut message = json!({"id": self.last_id, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes()).unwrap();
        loop {
            let mut reply =
                self.messages.recv_timeout(DEADLINE).expect("Chromium is needed, and must answer");
            if reply["id"] == self.last_id {
                assert_eq!(reply["error"], Value::Null, "{method}");
                return reply["result"].take();
            }
            self.events.push(reply);
        }
    }

    /// The script runs before each page's own.
    pub fn prepare(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    /// Returns once the page has started the game or given up.
    pub fn open(&mut self, page: &Path) {
        self.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        self.wait_for("window.sentence && (!picture.hidden || !sentence.textContent.startsWith('Loading'))");
    }

    pub fn value_of(&mut self, script: &str) -> Value {
        let mut outcome = self.call(
            "Runtime.evaluate",
            json!({"expression": script, "returnByValue": true, "awaitPromise": true}),
        );
        assert_eq!(outcome["exceptionDetails"], Value::Null, "{script}");
        outcome["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        let started_at = Instant::now();
        while self.value_of(&format!("Boolean({condition})")) != true {
            assert!(started_at.elapsed() < DEADLINE, "it never came about: {condition}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Takes a letter, a space or a name such as `ArrowLeft`.
    pub fn key(&mut self, key: &str, is_down: bool) {
        let code = match key {
            " " => "Space".into(),
            _ if key.len() == 1 => format!("Key{}", key.to_uppercase()),
            _ => key.into(),
        };
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": if is_down { "keyDown" } else { "keyUp" }, "key": key, "code": code}),
        );
    }

    pub fn press(&mut self, key: &str) {
        self.key(key, true);
        self.key(key, false);
    }

    /// What the window shows.
    pub fn screenshot(&mut self) -> image::RgbImage {
        let data = self.call("Page.captureScreenshot", json!({}))["data"].take();
        image::load_from_memory(&BASE64_STANDARD.decode(data.as_str().unwrap()).unwrap()).unwrap().into_rgb8()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends when its pipe closes.
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}
