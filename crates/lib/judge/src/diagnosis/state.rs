//! Findings on what surrounds a draw: GL's settings, the target, the clears, and the order.

use probe::capture::{Clear, Fate, Numbers, Setting, Work};

use super::pairing::Pair;
use super::side::{Made, Side};
use super::{Case, Finding, Stage, effect};
use crate::regions::{Pixel, agree};

pub const FIRST: &str = "is the first thing that differs from a right program";

#[derive(Clone, Copy, PartialEq)]
pub enum Buffer {
    Colour,
    Depth,
    Stencil,
}

/// The first of these settings that differs. Whether a comparison takes equal values counts for
/// nothing here.
pub fn setting(pair: &Pair, settings: &[Setting]) -> Option<Finding> {
    let loosely = |made: Made, setting| {
        let words = made.call.settings.get(setting);
        if setting == Setting::DepthTest {
            words.replace("LEQUAL", "LESS").replace("GEQUAL", "GREATER")
        } else {
            words
        }
    };
    let (yours, right) = (pair.yours.made, pair.right.made);
    let differing = settings.iter().find(|&&it| loosely(yours, it) != loosely(right, it))?;
    Some(of_setting(pair, *differing))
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

fn stage_of(setting: Setting) -> Stage {
    use Setting::*;
    match setting {
        DepthClamp | Viewport | Scissor | PolygonMode => Stage::Viewport,
        Culling => Stage::Culling,
        StencilTest | StencilOp | StencilMask => Stage::Stencil,
        DepthTest | DepthMask | PolygonOffset => Stage::Depth,
        Blending | ColourMask => Stage::Blending,
    }
}

/// A sentence on a setting that has been so since before the frame began.
fn inheritance(made: Made, setting: Setting) -> Option<String> {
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

impl Buffer {
    fn name(self) -> &'static str {
        ["colour", "depth", "stencil"][self as usize]
    }

    fn mask(self) -> Setting {
        [Setting::ColourMask, Setting::DepthMask, Setting::StencilMask][self as usize]
    }

    /// What a call is asked to clear this buffer to.
    fn cleared_to(self, made: Made) -> Option<Vec<f32>> {
        let Work::Clear(Clear { colour, depth, stencil, .. }) = made.call.work else { return None };
        match self {
            Self::Colour => colour.map(Vec::from),
            Self::Depth => depth.map(|depth| vec![depth]),
            Self::Stencil => stencil.map(|stencil| vec![stencil as f32]),
        }
    }
}

/// The last call before `made` that is asked to clear a buffer of its target, and to what.
fn last_clear<'a>(side: &'a Side, made: Made, buffer: Buffer) -> Option<(Made<'a>, Vec<f32>)> {
    let before = side.calls().rev().filter(|it| it.number < made.number);
    let mut here = before.filter(|it| it.call.target == made.call.target);
    here.find_map(|clear| Some((clear, buffer.cleared_to(clear)?)))
}

impl Case<'_> {
    /// How a buffer is not cleared for a draw as a right program clears it.
    pub fn clearing(&self, pair: &Pair, buffer: Buffer) -> Option<Finding> {
        // A new screen comes cleared.
        let is_new =
            self.yours.capture.inherited.is_none() && pair.yours.made.call.target.is_screen();
        self.clearing_of(self.yours, pair.yours.made, pair.right.made, buffer, is_new)
    }

    fn clearing_of(
        &self,
        side: &Side,
        yours: Made,
        right: Made,
        buffer: Buffer,
        is_new: bool,
    ) -> Option<Finding> {
        let (name, (its, wanted)) = (buffer.name(), last_clear(self.right, right, buffer)?);
        let found = last_clear(side, yours, buffer);
        let differs =
            |values: &[f32]| values.iter().zip(&wanted).any(|(a, b)| (a - b).abs() > 0.01);
        let (cause, value) = match &found {
            Some((clear, values)) if differs(values) => {
                let values = Numbers(values).to_string();
                (format!("{clear} clears the {name} buffer to {values}, which {FIRST}."), values)
            }
            _ if is_new => return None,
            None => {
                let cause = format!(
                    "Nothing in this frame clears the {name} buffer before it, so that still holds what it held."
                );
                (cause, "none".into())
            }
            Some((clear, _)) => {
                let mask = [buffer.mask(), Setting::Scissor]
                    .into_iter()
                    .find(|&it| clear.has(it) && !its.has(it))?;
                let words = clear.call.settings.get(mask);
                let cause = format!(
                    "{clear} is to clear the {name} buffer, but {words}, and `clear` obeys that.{}",
                    inheritance(*clear, mask).unwrap_or_default()
                );
                return Some(
                    Finding::new(stage_of(mask), format!("{mask:?}"), cause)
                        .with_value(words)
                        .at(*clear),
                );
            }
        };
        let right = format!(
            "A right program clears the {name} buffer to {} before {yours}.",
            Numbers(&wanted)
        );
        Some(Finding::new(Stage::Clear, name, cause).with_value(value).with_right(right))
    }

    /// Where no draw covers the wrong pixels in either program, the clear is at fault.
    pub fn background(&self) -> Option<Finding> {
        let is_bare = |&&pixel: &&Pixel| {
            [self.yours, self.right]
                .iter()
                .all(|side| side.last_to_cover(pixel).is_none_or(|it| it.drawn().is_none()))
        };
        let bare: Vec<_> = self.wrong.iter().filter(is_bare).collect();
        let &&pixel = bare.get(bare.len() / 2).filter(|_| bare.len() > self.wrong.len() / 20)?;
        let wanted = self.right.last_to_cover(pixel)?.clear_colour(pixel)?;
        let right = format!("The background is cleared to {}.", effect::colour(wanted));
        let finding = match self.yours.last_to_cover(pixel) {
            Some(clear) => {
                let found =
                    clear.clear_colour(pixel).filter(|&it| !agree(it, wanted, self.levels))?;
                let cause = format!(
                    "{clear} clears the screen to {}, and the wrong pixels show that colour.",
                    effect::colour(found)
                );
                Finding::new(Stage::Clear, "colour", cause)
                    .with_value(effect::colour(found))
                    .at(clear)
            }
            // A new screen is black.
            None if self.yours.capture.inherited.is_none() && wanted == [0, 0, 0, 255] => {
                return None;
            }
            None => {
                let cause = format!(
                    "Nothing in this frame clears the screen's colour at {},{}.",
                    pixel.0, pixel.1
                );
                Finding {
                    call: Some(0),
                    ..Finding::new(Stage::Clear, "colour", cause).with_value("none")
                }
            }
        };
        Some(finding.with_right(right))
    }

    /// Why something is drawn over a draw in only one of the programs.
    pub fn order(&self, pair: &Pair, pixel: Pixel) -> Option<Finding> {
        let over_yours =
            self.yours.last_to_cover(pixel).filter(|it| it.number > pair.yours.made.number);
        if let Some(clear) = over_yours.filter(|made| made.drawn().is_none()) {
            let cause = format!("But {clear} clears the screen after it.");
            return Some(Finding::new(Stage::Order, "clear", cause).at(clear));
        }
        let other = match over_yours {
            Some(made) => self.pairing.with_yours(made),
            None => self.pairing.with_right(self.right.last_to_cover(pixel)?),
        };
        out_of_order(pair, other?)
    }

    /// A draw that reaches a pixel before this one in one program, and after it in the other.
    pub fn swapped(&self, pair: &Pair, pixel: Pixel) -> Option<Finding> {
        let reaches = |it: &&Pair| {
            it.yours.made.call.target == pair.yours.made.call.target
                && it.yours.fate(pixel).max(it.right.fate(pixel)) == Fate::Written
        };
        // Among draws that write their depths and keep the nearest, order makes no difference.
        let is_solid = |it: &Pair| {
            !it.yours.made.has(Setting::DepthMask)
                && it.yours.made.call.settings.get(Setting::DepthTest).ends_with("`LESS`")
        };
        let mut others = self
            .pairing
            .pairs
            .iter()
            .filter(reaches)
            .filter(|it| !(is_solid(it) && is_solid(pair)));
        others.find_map(|other| out_of_order(pair, other))
    }

    /// What makes a first frame come out otherwise when it is drawn again.
    pub fn left_behind(&self) -> Option<Finding> {
        let repeat = self.yours.capture.repeat.as_ref()?;
        let (again, inherited) = (&Side::new(repeat, Some(self.right)), repeat.inherited.as_ref()?);
        let in_one_draw = |pair: &Pair| {
            let made = again.calls().find(|it| {
                it.number == pair.yours.made.number && it.call.line == pair.yours.made.call.line
            })?;
            let is_new = |(setting, words): &(&Setting, &String)| {
                inherited.get(**setting) == **words
                    && self.right.capture.left.get(**setting) != **words
                    && [pair.yours, pair.right]
                        .iter()
                        .all(|it| it.made.call.settings.get(**setting) != **words)
            };
            let left_on =
                made.call.settings.changed.iter().find(is_new).map(|(&setting, words)| {
                    let cause = format!(
                        "Frame 2 begins as frame 1 ends: {words}. So it is for {made} too."
                    );
                    let right = format!(
                        "At {made}, in every frame, {}.",
                        pair.right.made.call.settings.get(setting)
                    );
                    Finding::new(stage_of(setting), format!("{setting:?}"), cause)
                        .with_value(words)
                        .with_right(right)
                        .at(made)
                });
            let tested =
                [(Setting::DepthTest, Buffer::Depth), (Setting::StencilTest, Buffer::Stencil)];
            let mut tested = tested.into_iter().filter(|(test, _)| made.has(*test));
            left_on.or_else(|| {
                let finding = tested.find_map(|(_, it)| {
                    self.clearing_of(again, made, pair.right.made, it, false)
                })?;
                Some(Finding {
                    cause: format!("{made} {}. {}", made.call.work, finding.cause),
                    ..finding.about(made, String::new())
                })
            })
        };
        let finding = self.pairing.pairs.iter().find_map(in_one_draw)?;
        Some(Finding {
            symptom: "Drawn a second time, this frame comes out differently.".into(),
            ..finding
        })
    }
}

fn out_of_order(pair: &Pair, other: &Pair) -> Option<Finding> {
    let is_later = other.yours.made.number > pair.yours.made.number;
    (is_later != (other.right.made.number > pair.right.made.number)).then_some(())?;
    let (made, when) = (other.yours.made, if is_later { "after" } else { "before" });
    let cause = format!(
        "But {made} {} there {when} it, and a right program has the two the other way round.",
        made.call.work
    );
    let numbers = [pair, other].map(|it| it.right.made.number);
    Some(Finding::new(Stage::Order, "", cause).with_value(format!("{numbers:?}")))
}
