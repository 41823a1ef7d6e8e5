//! Findings on what a buffer holds before anything is drawn into it.

use probe::capture::{Clear, Numbers, Setting, Work};

use super::pairing::Pair;
use super::side::{Made, Side};
use super::state::{FIRST, inheritance, stage_of};
use super::{Case, Finding, Stage, effect};
use crate::regions::{Pixel, agree};

#[derive(Clone, Copy, PartialEq)]
pub enum Buffer {
    Colour,
    Depth,
    Stencil,
}

impl Buffer {
    fn name(self) -> &'static str {
        ["colour", "depth", "stencil"][self as usize]
    }

    fn mask(self) -> Setting {
        [Setting::ColourMask, Setting::DepthMask, Setting::StencilMask][self as usize]
    }

    fn is_written_by(self, draw: Made) -> bool {
        let is_on = match self {
            Self::Colour => true,
            Self::Depth => draw.has(Setting::DepthTest),
            Self::Stencil => draw.has(Setting::StencilOp),
        };
        is_on && !draw.has(self.mask())
    }

    /// What a call is asked to clear this buffer to.
    fn cleared_to(self, made: Made) -> Option<Vec<f32>> {
        let Work::Clear(Clear { colour, depth, stencil, .. }) = made.call.work else { return None };
        match self {
            // A texture of distances may have no other channel.
            Self::Colour if made.has(Setting::Attachment) => colour.map(|it| vec![it[0]]),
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
            .or_else(|| self.mistimed(pair, buffer))
    }

    /// An earlier draw whose writes to a buffer are cleared away in only one of the programs.
    fn mistimed(&self, pair: &Pair, buffer: Buffer) -> Option<Finding> {
        let Pair { yours, right } = *pair;
        let (own, _) = last_clear(self.yours, yours.made, buffer)?;
        let (theirs, _) = last_clear(self.right, right.made, buffer)?;
        let is_kept = |it: &Pair| it.yours.made.number > own.number;
        let earlier = self.pairing.pairs.iter().rfind(|it| {
            it.yours.made.number < yours.made.number
                && it.right.made.number < right.made.number
                && it.yours.made.call.target == yours.made.call.target
                && it.right.made.call.target == right.made.call.target
                && buffer.is_written_by(it.right.made)
                && is_kept(it) != (it.right.made.number > theirs.number)
        })?;
        let (name, made) = (buffer.name(), earlier.yours.made);
        let cause = match is_kept(earlier) {
            true => format!(
                "The {name} buffer still holds what {made} wrote. A right program clears it in between."
            ),
            false => format!("{own} clears the {name} buffer of what {made} wrote there for it."),
        };
        Some(Finding::new(Stage::Clear, name, cause).with_value(is_kept(earlier)))
    }

    pub fn clearing_of(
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
            None if yours.has(Setting::Attachment) => {
                let attached = yours.call.settings.get(Setting::Attachment);
                (format!("Nothing clears the {name} buffer while {attached}."), "none".into())
            }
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
}
