//! Findings on what comes before what: within a frame, and from one frame to the next.

use probe::capture::{Fate, Setting};

use super::clears::Buffer;
use super::pairing::Pair;
use super::side::Side;
use super::state::stage_of;
use super::{Case, Finding, Stage};
use crate::regions::Pixel;

impl Case<'_> {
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
