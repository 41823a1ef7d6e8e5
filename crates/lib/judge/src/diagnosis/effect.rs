//! What two paired draws do differently at the wrong pixels.

use std::collections::BTreeMap;

use probe::capture::{Area, Fate, Numbers, Setting};

use super::pairing::Pair;
use super::side::{Drawn, Made};
use super::{Case, Finding, Stage};
use crate::Fault;
use crate::regions::{Pixel, agree};

/// The most wrong pixels that are looked at.
const MOST_PIXELS: usize = 3000;
/// Of the wrong pixels that a draw has a hand in, fewer than this share are the drivers' doing.
const LEAST_SHARE: f32 = 0.15;
/// Textures are filtered differently everywhere, so colours have to differ in more.
const LEAST_COLOUR_SHARE: f32 = 0.3;

/// The first point in the pipeline at which two draws part, at one pixel.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Target,
    /// One fragment gets no further than this.
    Fate(Fate),
    /// Both are written, and something is drawn over only one.
    Hidden,
    Colour,
    Mixing,
}

pub struct Difference {
    pub kind: Kind,
    pub pixels: Vec<Pixel>,
}

/// The wrong pixels at which colours were kept; or if those are few, all of them.
pub fn sample(fault: &Fault) -> Vec<Pixel> {
    let is_kept = |&(x, y): &Pixel| x % Area::STRIDE == 0 && y % Area::STRIDE == 0;
    let differs = |&pixel: &Pixel| !agree(fault.yours[pixel].0, fault.expected[pixel].0, 2);
    let all: Vec<_> = fault.wrong.iter().copied().filter(differs).collect();
    let kept: Vec<_> = all.iter().copied().filter(is_kept).collect();
    let pixels = if kept.len() < 40 { all } else { kept };
    pixels.iter().copied().step_by(pixels.len().div_ceil(MOST_PIXELS).max(1)).collect()
}

impl Difference {
    /// One of the pixels, to quote.
    pub fn pixel(&self) -> Pixel {
        self.pixels[self.pixels.len() / 2]
    }
}

impl Case<'_> {
    /// In the order of the pipeline.
    pub fn differences(&self, pair: &Pair) -> Vec<Difference> {
        let (mut kinds, mut seen, mut coloured) = (BTreeMap::<_, Vec<_>>::new(), 0, 0);
        let is_written = |&pixel: &Pixel| {
            [pair.yours, pair.right].iter().any(|it| it.fate(pixel) == Fate::Written)
        };
        for pixel in self.wrong.iter().copied().filter(is_written) {
            let shows = [
                pair.yours.shows_at(pixel, self.yours.last_to_cover(pixel)),
                pair.right.shows_at(pixel, self.right.last_to_cover(pixel)),
            ];
            if shows != [false; 2] {
                seen += 1;
                coloured += usize::from(shows == [true; 2] && pair.yours.colours(pixel).is_some());
                if let Some(kind) = self.kind(pair, pixel, shows) {
                    kinds.entry(kind).or_default().push(pixel);
                }
            }
        }
        let counts = |Difference { kind, pixels }: &Difference| {
            let least = match kind {
                Kind::Colour | Kind::Mixing => LEAST_COLOUR_SHARE * coloured as f32,
                _ => LEAST_SHARE * seen as f32,
            };
            pixels.len() as f32 >= least && pixels.len() >= (self.wrong.len() / 100).min(8)
        };
        kinds.into_iter().map(|(kind, pixels)| Difference { kind, pixels }).filter(counts).collect()
    }

    fn kind(&self, &Pair { yours, right }: &Pair, pixel: Pixel, shows: [bool; 2]) -> Option<Kind> {
        if yours.made.call.target.is_screen() != right.made.call.target.is_screen() {
            return Some(Kind::Target);
        }
        let (your_fate, right_fate) = (yours.fate(pixel), right.fate(pixel));
        if your_fate != right_fate {
            // Drivers disagree about a line by a pixel.
            let is_beside = |it: Drawn| it.draw.vertices.corners < 3 && covers_near(it, pixel);
            let fate = your_fate.min(right_fate);
            let is_slack = fate == Fate::Uncovered && is_beside(yours) && is_beside(right);
            return (!is_slack).then_some(Kind::Fate(fate));
        }
        if shows != [true; 2] {
            return Some(Kind::Hidden);
        }
        // A colour that is masked in both may be anything.
        if [yours, right].iter().all(|it| it.made.has(Setting::ColourMask)) {
            return None;
        }
        let (yours, right) = yours.colours(pixel).zip(right.colours(pixel))?;
        let same = |a, b| agree(a, b, self.levels);
        let from_the_same = yours.under.zip(right.under).is_none_or(|(a, b)| same(a, b));
        match same(yours.result, right.result) {
            true => None,
            false if !same(yours.own, right.own) => Some(Kind::Colour),
            false => from_the_same.then_some(Kind::Mixing),
        }
    }

    /// Passes that come in another order never blend into the same colours. If each has the right
    /// fragments, that leaves only how they are blended.
    pub fn blending(&self) -> Option<Finding> {
        let pixel = *self.wrong.get(self.wrong.len() / 2)?;
        let is_blended =
            |it: Drawn| it.fate(pixel) == Fate::Written && it.made.has(Setting::Blending);
        let mut pairs =
            self.pairing.pairs.iter().filter(|it| is_blended(it.yours) && is_blended(it.right));
        pairs.find_map(|pair| {
            let colours = pair.yours.colours(pixel).zip(pair.right.colours(pixel))?;
            agree(colours.0.own, colours.1.own, self.levels).then_some(())?;
            self.explain(pair, &Difference { kind: Kind::Mixing, pixels: vec![pixel] })
        })
    }

    /// The draws that only one of the programs makes, where they show at the wrong pixels.
    pub fn unpaired(&self) -> Vec<Finding> {
        let showing = |drawn: Drawn, side: &super::Side| {
            let shows = |&&it: &&Pixel| {
                drawn.fate(it) == Fate::Written && drawn.shows_at(it, side.last_to_cover(it))
            };
            let pixels: Vec<_> = self.wrong.iter().filter(shows).collect();
            (pixels.len() > self.wrong.len() / 20).then(|| *pixels[pixels.len() / 2])
        };
        let extra = self.pairing.extra.iter().find_map(|&it| Some((it, showing(it, self.yours)?)));
        let extra = extra.map(|(drawn, (x, y))| {
            let cause = "In this frame, a right program makes no such draw.".into();
            let symptom =
                format!("{} {}, over the wrong pixel {x},{y}.", drawn.made, drawn.made.call.work);
            Finding::new(Stage::Extra, "", cause)
                .with_value(&drawn.draw.vertices)
                .about(drawn.made, symptom)
        });
        let missing =
            self.pairing.missing.iter().find_map(|&it| Some((it, showing(it, self.right)?)));
        let missing =
            missing.map(|(drawn, (x, y))| self.missing(drawn, &format!("that covers {x},{y}")));
        extra.into_iter().chain(missing).collect()
    }

    pub fn missing(&self, right: Drawn, place: &str) -> Finding {
        let earlier =
            self.pairing.pairs.iter().filter(|it| it.right.made.number < right.made.number);
        let after = earlier.max_by_key(|pair| pair.right.made.number);
        let when =
            after.map_or("before any other".into(), |pair| format!("after {}", pair.yours.made));
        let what = &right.draw.vertices;
        let cause = format!(
            "A draw is missing. A right program has one of {what} {place}, and none of yours is like it."
        );
        Finding::new(Stage::Missing, "", cause)
            .with_value(what)
            .with_right(format!("The missing draw is of `{}`, and comes {when}.", what.mode))
    }
}

impl Finding {
    /// Lays it at a call's door, unless it already lies at another's.
    pub(super) fn about(self, made: Made, symptom: String) -> Self {
        Self { call: self.call.or(Some(made.number)), symptom, ..self }
    }

    pub(super) fn at(self, made: Made) -> Self {
        Self { call: Some(made.number), ..self }
    }
}

/// What goes wrong with the student's draw, in a sentence.
pub fn symptom(&Pair { yours, right }: &Pair, difference: &Difference) -> String {
    let pixel @ (x, y) = difference.pixel();
    let colours = yours.colours(pixel);
    let rest = match difference.kind {
        Kind::Target => format!(" into {}", yours.made.call.target),
        Kind::Fate(Fate::Uncovered) => {
            let missed =
                difference.pixels.iter().filter(|&&it| yours.fate(it) == Fate::Uncovered).count();
            match unseen(yours) {
                Some(why) => why,
                None if missed == 0 => {
                    format!(", and covers pixels that it should not, such as {x},{y}")
                }
                None if missed == difference.pixels.len() => {
                    format!(", and misses pixels that it should cover, such as {x},{y}")
                }
                None => ", and covers the wrong pixels".into(),
            }
        }
        Kind::Fate(_) => {
            let (found, wanted) = (yours.fate(pixel), right.fate(pixel));
            format!(". At {x},{y} its fragment {found}, where a right program's {wanted}")
        }
        Kind::Hidden => format!(". At {x},{y} its fragment is written, as it should be"),
        Kind::Colour => {
            let own = colours.map(|it| colour(it.own)).unwrap_or_default();
            format!(" in the right place. At {x},{y} its fragment has the wrong colour, {own}")
        }
        Kind::Mixing => {
            let result = colours.map(|it| colour(it.result)).unwrap_or_default();
            format!(". At {x},{y} its fragment has the right colour, but leaves the pixel {result}")
        }
    };
    format!("{} {}{rest}.", yours.made, yours.made.call.work)
}

/// The end of a sentence on a draw that covers no pixel at all.
pub fn unseen(drawn: Drawn) -> Option<String> {
    let is_unseen = drawn.draw.fragments.as_ref()?.tally().is_empty();
    let vertices = &drawn.draw.vertices;
    let why = vertices.out_of_view().filter(|_| vertices.is_whole());
    let why = why.map(|why| format!(": every corner {why}")).unwrap_or_default();
    let place = if drawn.made.call.target.is_screen() { "the picture" } else { "its framebuffer" };
    is_unseen.then(|| format!(", and none of it reaches {place}{why}"))
}

/// A colour as a shader has it.
pub fn colour(levels: [u8; 4]) -> String {
    format!("{:.2}", Numbers(&levels.map(|level| f32::from(level) / 255.0)))
}

fn covers_near(drawn: Drawn, (x, y): Pixel) -> bool {
    let around = Area { left: x.saturating_sub(1), top: y.saturating_sub(1), width: 3, height: 3 };
    around.pixels().any(|pixel| drawn.fate(pixel) != Fate::Uncovered)
}
