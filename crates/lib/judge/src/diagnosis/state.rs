//! Findings on what surrounds a draw: GL's settings, and the target.

use probe::capture::Setting;

use super::pairing::Pair;
use super::side::Made;
use super::{Finding, Stage};

pub const FIRST: &str = "is the first thing that differs from a right program";

/// The first of these settings that differs. Whether a comparison takes equal values counts for
/// nothing here, and nor does whether a count that wraps runs up or down.
pub fn setting(pair: &Pair, settings: &[Setting]) -> Option<Finding> {
    let words = |made: Made, setting| {
        let words = made.call.settings.get(setting);
        match setting {
            Setting::DepthTest => loosely(&words),
            Setting::StencilOp => {
                let reversed = |word| match word {
                    "INCR_WRAP" => "DECR_WRAP",
                    "DECR_WRAP" => "INCR_WRAP",
                    other => other,
                };
                words.split('`').map(reversed).collect::<String>().min(words.replace('`', ""))
            }
            _ => words,
        }
    };
    let (yours, right) = (pair.yours.made, pair.right.made);
    let differing = settings.iter().find(|&&it| words(yours, it) != words(right, it))?;
    Some(of_setting(pair, *differing))
}

/// An offset where a right program has none. Unlike another `depth_func`, that is nobody's choice.
pub fn stray_offset(pair: &Pair) -> Option<Finding> {
    (!pair.right.made.has(Setting::PolygonOffset)).then_some(())?;
    let finding = setting(pair, &[Setting::PolygonOffset])?;
    Some(Finding { cause: format!("`POLYGON_OFFSET_FILL` is on. {}", finding.cause), ..finding })
}

/// Words on a comparison of depths, without regard to equal ones.
pub fn loosely(words: &str) -> String {
    words.replace("LEQUAL", "LESS").replace("GEQUAL", "GREATER")
}

/// A depth test that differs only in whether it takes equal depths.
pub fn strictness(pair: &Pair) -> Option<Finding> {
    let [yours, right] =
        [pair.yours, pair.right].map(|it| it.made.call.settings.get(Setting::DepthTest));
    (yours != right).then(|| of_setting(pair, Setting::DepthTest).indirect())
}

fn of_setting(pair: &Pair, setting: Setting) -> Finding {
    let [yours, right] = [pair.yours, pair.right].map(|it| it.made.call.settings.get(setting));
    // What is switched on in both need not be said.
    let (yours, right) = match (yours.split_once(" is on, and "), right.split_once(" is on, and "))
    {
        (Some((_, yours)), Some((_, right))) => (yours, right),
        _ => (&*yours, &*right),
    };
    let whence = inheritance(pair.yours.made, setting).or_else(|| left_by_a_draw(pair, setting));
    let cause = format!("For that call {yours}. That {FIRST}.{}", whence.unwrap_or_default());
    Finding::new(stage_of(setting), format!("{setting:?}"), cause)
        .with_value(yours)
        .with_right(format!("For {}, a right program sees to it that {right}.", pair.yours.made))
}

pub fn stage_of(setting: Setting) -> Stage {
    use Setting::*;
    match setting {
        DepthClamp | Viewport | Scissor | PolygonMode => Stage::Viewport,
        Attachment => Stage::Target,
        Culling => Stage::Culling,
        StencilTest | StencilOp | StencilMask => Stage::Stencil,
        DepthTest | DepthMask | PolygonOffset => Stage::Depth,
        Blending | ColourMask => Stage::Blending,
    }
}

/// A sentence on a setting that has been so since before the frame began.
pub fn inheritance(made: Made, setting: Setting) -> Option<String> {
    let earlier = made.capture.calls[..made.number].iter().map(|call| &call.settings);
    let mut since = earlier.chain([made.capture.inherited.as_ref()?]);
    (made.has(setting) && since.all(|it| it.get(setting) == made.call.settings.get(setting)))
        .then(|| " It is so when the frame begins: GL keeps it from the frame before.".into())
}

/// A sentence on a setting that was right for the draw before, and has not been changed.
fn left_by_a_draw(pair: &Pair, setting: Setting) -> Option<String> {
    let [yours, right] = [pair.yours.made, pair.right.made].map(|made| {
        made.capture.calls[..made.number - 1].iter().rfind(|call| call.draw().is_some())
    });
    let now = pair.yours.made.call.settings.get(setting);
    let is_kept = [yours?, right?].iter().all(|call| call.settings.get(setting) == now);
    let is_set = pair.yours.made.has(setting) || setting == Setting::Viewport;
    let line = &yours?.line;
    (is_kept && is_set).then(|| format!(" It is still as it was for the draw before, at {line}."))
}

pub fn target(pair: &Pair) -> Option<Finding> {
    let [yours, right] = [pair.yours, pair.right].map(|it| it.made.call.target);
    let is_resized = !yours.is_screen() && yours.size.zip(right.size).is_some_and(|(a, b)| a != b);
    let what = match yours.is_screen() == right.is_screen() {
        true => is_resized.then_some("The size of what it draws into")?,
        false => "The framebuffer that is bound",
    };
    let right = format!("{} should draw into {right}.", pair.yours.made);
    Some(
        Finding::new(Stage::Target, "", format!("{what} {FIRST}."))
            .with_value(yours)
            .with_right(right),
    )
}
