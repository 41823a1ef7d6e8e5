//! A capture in words, for the inspector and for `--inspect`.

use probe::Capture;
use probe::capture::{Buffers, Call, Fate, Fragment, Numbers, Setting, Target, Work};

pub const NO_CALLS: &str =
    "This frame makes no clear and no draw. Its picture is copied to the screen.";
pub const UNREADABLE: &str = "What this call draws into cannot be read.";

/// A call in a few words, as `main.rs:121 draws 4 triangles`.
pub fn summary(call: &Call) -> String {
    let line = call.line.rsplit(['/', '\\']).next().unwrap_or_default();
    match (call.target.is_screen(), &call.work) {
        (true, work) => format!("{line} {work}"),
        (false, work @ Work::Draw(_)) => format!("{line} {work} into {}", call.target),
        (false, work @ Work::Clear(_)) => format!("{line} {work} of {}", call.target),
    }
}

/// Each call that reaches the pixel in focus of a target, by its index, and what it does there.
pub fn history(capture: &Capture, target: Target) -> Vec<(usize, String)> {
    let (mut history, mut before) = (Vec::new(), &Buffers::default());
    let calls =
        capture.calls.iter().enumerate().filter(|(_, it)| it.target.number == target.number);
    for (index, call) in calls {
        let Some(after) = &call.leaves else { continue };
        let words = match call.draw().and_then(|draw| draw.at_focus.as_ref()) {
            Some(fragment) => fate(call, fragment, before, after),
            None => format!("It leaves {}.", contents(after, &Buffers::default())),
        };
        history.push((index, words));
        before = after;
    }
    history
}

fn fate(call: &Call, fragment: &Fragment, before: &Buffers, after: &Buffers) -> String {
    let setting = |setting| call.settings.get(setting);
    let held = |value: Option<String>| {
        value.map(|it| format!(", the buffer holds {it},")).unwrap_or_default()
    };
    let why = match (fragment.fate, fragment.colour) {
        (Fate::Culled, _) => format!(": {}", setting(Setting::Culling)),
        (Fate::Scissored, _) => format!(": {}", setting(Setting::Scissor)),
        (Fate::FailedStencil, _) => {
            let held = before.stencil.first().map(|it| format!(", and the buffer holds {it}"));
            format!(": {}{}", setting(Setting::StencilTest), held.unwrap_or_default())
        }
        (Fate::FailedDepth, _) => {
            let test = setting(Setting::DepthTest);
            let func = test.rsplit_once("and ").map_or(&*test, |(_, func)| func);
            let held = held(after.depth.first().map(|&it| depth(it)));
            format!(": its depth is {}{held} and {func}", depth(fragment.depth))
        }
        (_, Some(_)) if !fragment.shown.is_empty() => {
            format!(", and shows {}", Numbers(&fragment.shown))
        }
        (_, Some(colour)) => format!(", with the colour {:.3}", Numbers(&colour)),
        (_, None) => String::new(),
    };
    let changes = match contents(after, before) {
        changes if fragment.fate == Fate::Written && changes.is_empty() => {
            " That changes nothing.".into()
        }
        changes
            if changes.is_empty()
                || *before == Buffers::default() && fragment.fate != Fate::Written =>
        {
            String::new()
        }
        changes => format!(" It leaves {changes}."),
    };
    format!("Its fragment {}{why}.{changes}", fragment.fate)
}

/// What a pixel's buffers hold that they did not before.
fn contents(now: &Buffers, before: &Buffers) -> String {
    let colour = now.colour.first().filter(|_| now.colour != before.colour);
    let parts = [
        colour.map(|[red, green, blue, alpha]| format!("colour ({red}, {green}, {blue}, {alpha})")),
        now.depth
            .first()
            .filter(|_| now.depth != before.depth)
            .map(|&it| format!("depth {}", depth(it))),
        now.stencil
            .first()
            .filter(|_| now.stencil != before.stencil)
            .map(|it| format!("stencil {it}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Perspective crowds depths near 1, so they need more figures than other numbers.
fn depth(depth: f32) -> String {
    format!("{:.6}", Numbers(&[depth]))
}

/// What the last fragment to be written at the pixel in focus gave to `show`, if it gave anything.
pub fn shown(capture: &Capture) -> Option<String> {
    let on_screen = capture.draws().filter(|(_, call, _)| call.target.is_screen());
    let mut fragments = on_screen.filter_map(|(.., draw)| draw.at_focus.as_ref());
    let last = fragments.rfind(|fragment| fragment.fate == Fate::Written)?;
    (!last.shown.is_empty()).then(|| format!("show: {}", Numbers(&last.shown)))
}

/// What the lesson says of the pixel in focus, where the CPU has made it.
pub fn on_the_cpu(capture: &Capture) -> impl Iterator<Item = &str> {
    capture.items.iter().filter(|items| items.list.is_empty()).map(|items| items.given.as_str())
}

/// The calls, and the history of the pixel in focus.
#[cfg(not(target_arch = "wasm32"))]
pub fn report(capture: &Capture, [x, y]: [u32; 2]) -> String {
    let numbered = |index: usize| format!("{:>4}  {}", index + 1, summary(&capture.calls[index]));
    let mut lines = vec![format!(
        "The frame's clears and draws:{}",
        if capture.calls.is_empty() { " none" } else { "" }
    )];
    lines.extend((0..capture.calls.len()).map(numbered));
    lines.extend((!capture.complete).then(|| "      and more, which could not be recorded".into()));
    lines.push(format!("\nThe pixel {x},{y}:"));
    let history = history(capture, Target { number: 0, size: None });
    lines.extend(
        history.into_iter().map(|(index, words)| format!("{}\n        {words}", numbered(index))),
    );
    lines.extend(on_the_cpu(capture).map(String::from));
    lines.join("\n")
}
