//! Headless Chromium, driven through WebDriver, and a server for it to read the book from.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use base64::prelude::*;
use image::RgbaImage;
use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

const PATIENCE: Duration = Duration::from_secs(120);

/// Serves a folder from a sub-path, as a university's or GitHub's server would. Returns its URL.
pub fn serve(folder: PathBuf) -> String {
    const SUB_PATH: &str = "/courses/graphics/";
    let server = Server::http("127.0.0.1:0").unwrap();
    let url = format!("http://{}{SUB_PATH}", server.server_addr());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let path = request.url().strip_prefix(SUB_PATH).map(|path| folder.join(path));
            let kind = match request.url().rsplit('.').next() {
                Some("html") => "text/html",
                Some("css") => "text/css",
                Some("js") => "text/javascript",
                Some("svg") => "image/svg+xml",
                Some("wasm") => "application/wasm",
                _ => "application/octet-stream",
            };
            let kind = Header::from_bytes("Content-Type", kind).unwrap();
            // A browser that has moved on to another page hangs up, which is no fault.
            let _ = match path.and_then(|path| File::open(path).ok()) {
                Some(file) => request.respond(Response::from_file(file).with_header(kind)),
                None => request.respond(Response::empty(404)),
            };
        }
    });
    url
}

pub struct Browser {
    driver: Child,
    session: String,
}

impl Browser {
    /// A browser with the screen of a phone.
    pub fn start(more_flags: &[&str]) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver, from `apt install chromium chromium-driver`");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port =
            lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.to_owned()));
        let port = port.expect("chromedriver to start");
        let session = format!("http://127.0.0.1:{}/session", port.trim_end_matches('.'));
        let mut browser = Self { driver, session };

        let mut flags = vec![
            "--headless",
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--no-first-run",
        ];
        // Chromium's sandbox refuses to run as root.
        let user = Command::new("id").arg("-u").output();
        flags.extend(user.is_ok_and(|user| user.stdout == b"0\n").then_some("--no-sandbox"));
        flags.extend(more_flags);
        let phone = json!({ "width": 390, "height": 800, "pixelRatio": 1, "touch": false });
        let wanted = json!({ "capabilities": { "alwaysMatch": {
            "goog:chromeOptions": { "args": flags, "mobileEmulation": { "deviceMetrics": phone } },
            "goog:loggingPrefs": { "browser": "WARNING" },
            "timeouts": { "script": PATIENCE.as_millis() as u64 },
        }}});
        let id = browser.post("", wanted)["sessionId"].take();
        browser.session += &format!("/{}", id.as_str().unwrap());
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let request = minreq::post(format!("{}{path}", self.session)).with_body(body.to_string());
        let response = request.with_timeout(2 * PATIENCE.as_secs()).send().unwrap();
        let mut reply: Value = serde_json::from_slice(response.as_bytes()).unwrap();
        assert_eq!(response.status_code, 200, "{path} {body}: {}", reply["value"]["message"]);
        reply["value"].take()
    }

    pub fn open(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    /// The value of a JavaScript expression, once it has one if it is a promise.
    pub fn eval(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    fn element(&self, selector: &str) -> String {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }));
        let id = found.as_object().and_then(|found| found.values().next()?.as_str());
        format!("/element/{}", id.unwrap())
    }

    pub fn click(&self, selector: &str) {
        self.post(&format!("{}/click", self.element(selector)), json!({}));
    }

    pub fn press(&self, selector: &str, keys: &str) {
        self.post(&format!("{}/value", self.element(selector)), json!({ "text": keys }));
    }

    /// Errors in the console since this was last asked. WebGL's own are only warnings there.
    pub fn errors(&self) -> Vec<String> {
        let log = self.post("/se/log", json!({ "type": "browser" }));
        let is_error = |entry: &&Value| {
            entry["level"] == "SEVERE" || entry["message"].to_string().contains("INVALID_")
        };
        log.as_array()
            .unwrap()
            .iter()
            .filter(is_error)
            .map(|it| it["message"].to_string())
            .collect()
    }

    /// An expression of `canvas`, once the demo has had time to answer what was done to it.
    pub fn after_two_frames(&self, expression: &str) -> Value {
        self.eval(&format!(
            "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))\
             .then(() => document.querySelector('#demo canvas')).then(canvas => {expression})"
        ))
    }

    pub fn canvas(&self) -> RgbaImage {
        let url = self.after_two_frames("canvas.toDataURL()");
        let png = BASE64_STANDARD.decode(url.as_str().unwrap().split_once(',').unwrap().1).unwrap();
        image::load_from_memory(&png).unwrap().into_rgba8()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        minreq::delete(&self.session).with_timeout(10).send().ok();
        self.driver.kill().and_then(|()| self.driver.wait()).ok();
    }
}

/// Tries until there is an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = attempt() {
            return answer;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
