//! A screen of its own for a test, under Xvfb.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use xtask::testing::{OPENGL_3_3, succeeds};

/// A process that does not outlive its test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // SIGTERM, so that Xvfb removes its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            Command::new("kill").arg(self.0.id().to_string()).status().ok();
            self.0.wait().ok();
        }
    }
}

/// Tries until there is an answer. The limit is far off, as it is only for a test that fails.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Some(answer) => return answer,
            None => assert!(start.elapsed() < Duration::from_secs(120), "never: {what}"),
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

pub struct Desktop {
    pub display: String,
    _server: Running,
}

impl Desktop {
    pub fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1920x1500x24".split(' '))
            .stdout(Stdio::piped());
        let mut server = Running(xvfb.spawn().expect("Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").envs(OPENGL_3_3);
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn xdotool(&self, line: &str) {
        succeeds(self.command("xdotool").args(line.split(' ')));
    }

    /// The windows that can be seen and have `title` in theirs.
    pub fn windows(&self, title: &str) -> Vec<String> {
        let found = self
            .command("xdotool")
            .args(["search", "--onlyvisible", "--name", title])
            .output()
            .expect("xdotool");
        String::from_utf8_lossy(&found.stdout).lines().map(Into::into).collect()
    }

    /// Waits for a window, and gives it the keyboard.
    pub fn focus(&self, title: &str) -> String {
        let window = eventually("a window opens", || self.windows(title).pop());
        self.xdotool(&format!("windowfocus --sync {window}"));
        window
    }

    pub fn picture(&self, window: &str) -> RgbImage {
        let png = self
            .command("import")
            .args(["-silent", "-window", window, "-quality", "10", "png24:-"])
            .output()
            .expect("ImageMagick");
        files::images::without_alpha(&files::images::decode(&png.stdout).unwrap())
    }

    /// Waits until a window shows a picture.
    #[track_caller]
    pub fn shows(&self, window: &str, what: &str, wanted: &RgbImage) {
        eventually(what, || (self.picture(window) == *wanted).then_some(()));
    }
}
