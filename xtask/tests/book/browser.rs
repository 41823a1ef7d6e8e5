//! Headless Chromium, driven through WebDriver, and a server for it to read the book from.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

/// WebDriver's names for these keys.
pub const TAB: &str = "\u{e004}";
pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";
pub const PAGE_DOWN: &str = "\u{e00f}";
pub const END: &str = "\u{e010}";
pub const HOME: &str = "\u{e011}";
pub const RIGHT: &str = "\u{e014}";
pub const SELECT_ALL: &str = "\u{e009}a\u{e000}";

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
            // Mesa, as for the desktop. Chromium's own renderer places corners more coarsely.
            "--use-angle=gl-egl",
            "--ignore-gpu-blocklist",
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

    /// Presses keys wherever the keyboard is.
    pub fn keys(&self, keys: &str) {
        let stroke = |key: char| ["keyDown", "keyUp"].map(|it| json!({ "type": it, "value": key }));
        self.act("key", keys.chars().flat_map(stroke).collect());
    }

    /// Drags the mouse through places that are shares of an element's width and height. With one
    /// place, that is a click.
    pub fn drag(&self, selector: &str, places: &[[f64; 2]]) {
        let mut actions = Vec::from_iter(places.iter().map(|&it| self.at(selector, it)));
        actions.iter_mut().for_each(|it| it["type"] = "pointerMove".into());
        actions.insert(1, json!({ "type": "pointerDown", "button": 0 }));
        actions.push(json!({ "type": "pointerUp", "button": 0 }));
        self.act("pointer", actions);
    }

    /// Turns the wheel by a notch, over an element's middle.
    pub fn wheel(&self, selector: &str) {
        let at = self.at(selector, [0.5; 2]);
        let scroll =
            json!({ "type": "scroll", "x": at["x"], "y": at["y"], "deltaX": 0, "deltaY": 100 });
        self.act("wheel", vec![scroll]);
    }

    fn at(&self, selector: &str, [x, y]: [f64; 2]) -> Value {
        self.eval(&format!(
            "(({{ left, top, width, height }}) => \
              ({{ x: Math.round(left + {x} * width), y: Math.round(top + {y} * height) }}))\
             (document.querySelector({}).getBoundingClientRect())",
            json!(selector)
        ))
    }

    fn act(&self, device: &str, actions: Vec<Value>) {
        let source = json!({ "type": device, "id": device, "actions": actions });
        self.post("/actions", json!({ "actions": [source] }));
    }

    pub fn resize(&self, width: u32, height: u32) {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
    }

    /// A command of Chromium's own protocol.
    pub fn devtools(&self, command: &str, parameters: Value) {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }));
    }

    /// A property of the first element that fits a selector.
    pub fn get(&self, selector: &str, property: &str) -> Value {
        self.eval(&format!("document.querySelector({}).{property}", json!(selector)))
    }

    /// What an element shows.
    pub fn text(&self, selector: &str) -> String {
        self.get(selector, "innerText").as_str().unwrap().into()
    }

    /// The addresses of all that the page has fetched.
    pub fn fetched(&self) -> Vec<String> {
        let names = self.eval("performance.getEntriesByType('resource').map(it => it.name)");
        serde_json::from_value(names).unwrap()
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
