//! A student's sitting with `watch`, in a real terminal.

use std::path::PathBuf;
use std::process::Command;

use xtask::testing::{succeeds, write_edited};

use super::Copy;
use crate::desktop::{Desktop, eventually};
use crate::{FRAGMENT, MAIN};

/// A terminal, in a tmux server of its own.
struct Terminal(PathBuf);

impl Terminal {
    fn tmux(&self, arguments: &[&str]) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.arg("-u").arg("-S").arg(&self.0).args(arguments);
        tmux
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        eventually(words, || {
            succeeds(&mut self.tmux(&["capture-pane", "-pJ"])).contains(words).then_some(())
        });
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]).output().ok();
    }
}

pub fn watch(student: &Copy) {
    let desktop = Desktop::start();
    let open = |name: &str, display: &str| {
        let terminal = Terminal(student.target.join(name));
        let mut tmux = terminal.tmux(&[
            "new-session",
            "-d",
            "-x160",
            "-y80",
            env!("CARGO"),
            "xtask",
            "watch",
            "planar",
        ]);
        succeeds(
            tmux.current_dir(&student.root)
                .env("CARGO_TARGET_DIR", &student.target)
                .env("DISPLAY", display),
        );
        terminal
    };
    let terminal = open("first", &desktop.display);
    terminal.shows("the light is at (2 sin t");
    let first_window = desktop.focus("my-planar");
    // Another `watch` comes and goes, and takes nothing of this one's with it.
    let other = open("other", "");
    other.shows("the light is at (2 sin t");
    drop(other);
    succeeds(&mut terminal.tmux(&["send-keys", "h"]));
    terminal.shows("Hint 1 of");

    student.edit("crates/mine/planar/src/main.rs", "self.draw_ground();", "self.draw_ground()");
    terminal.shows("It does not compile.");
    assert_eq!(desktop.windows("my-planar"), [first_window.as_str()]);
    student.says("xtask list", "you are here");
    write_edited("planar-2-light", &[], &student.own_crate());
    terminal.shows("planar-2-light passes");
    eventually("a new window takes over", || {
        matches!(&desktop.windows("my-planar")[..], [only] if *only != first_window).then_some(())
    });

    // Progress outlives a kill, and the window does not.
    drop(terminal);
    eventually("the window closes", || desktop.windows("my-planar").is_empty().then_some(()));
    let terminal = open("second", &desktop.display);
    terminal.shows("▶ 3-depth");
    write_edited(
        "planar-3-depth",
        &[(MAIN, "glow::GREATER)", "glow::LESS)"), (MAIN, "Y - params", "Y + params")],
        &student.own_crate(),
    );
    terminal.shows("The shadow hangs past the ground");
    write_edited(
        "planar-3-depth",
        &[(FRAGMENT, "visibility, 1.0", "visibility, visibility")],
        &student.own_crate(),
    );
    terminal.shows("shaders/quad.frag.");
    succeeds(&mut terminal.tmux(&["send-keys", "h"]));
    terminal.shows("The shadows are holes");
    student.edit(
        "crates/mine/planar/shaders/quad.frag",
        "visibility, visibility",
        "visibility, 1.0",
    );
    terminal.shows("planar-3-depth passes");
    succeeds(&mut terminal.tmux(&["send-keys", "s", "y"]));
    terminal.shows("▶ 5-stencil");
    succeeds(&mut terminal.tmux(&["send-keys", "q"]));
    eventually("q quits", || {
        (!terminal.tmux(&["has-session"]).output().unwrap().status.success()).then_some(())
    });
    student.says("xtask list", "skipped");
}
