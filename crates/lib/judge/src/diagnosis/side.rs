//! One program's calls.

use std::borrow::Cow;
use std::fmt;

use image::RgbaImage;
use probe::Capture;
use probe::capture::{Area, Call, Colours, Draw, Fate, Fragments, Setting, Work};

use crate::regions::Pixel;

pub struct Side<'a> {
    pub capture: &'a Capture,
    /// Each with its number in the capture, counted from 1.
    calls: Vec<(usize, Cow<'a, Call>)>,
}

/// A call, among the others of its program.
#[derive(Clone, Copy)]
pub struct Made<'a> {
    pub number: usize,
    pub call: &'a Call,
    pub capture: &'a Capture,
}

/// A call that draws.
#[derive(Clone, Copy)]
pub struct Drawn<'a> {
    pub made: Made<'a>,
    pub draw: &'a Draw,
}

impl<'a> Side<'a> {
    /// Draws that `other` makes as one are joined.
    pub fn new(capture: &'a Capture, other: Option<&Side>) -> Self {
        let others: Vec<_> = other.iter().flat_map(|other| other.draws()).collect();
        let mut spare = capture.draws().count().saturating_sub(others.len());
        let mut calls: Vec<(usize, Cow<Call>)> = Vec::new();
        for (number, call) in (1..).zip(&capture.calls) {
            let has_room = |joined: &Call| {
                let size = joined.draw().map(|draw| draw.vertices.primitives);
                others.iter().any(|other| Some(other.draw.vertices.primitives) >= size)
            };
            let last = calls.last_mut().filter(|_| spare > 0 && !others.is_empty());
            match last.and_then(|(_, last)| Some((joined(last, call).filter(has_room)?, last))) {
                Some((joined, last)) => (*last, spare) = (Cow::Owned(joined), spare - 1),
                None => calls.push((number, Cow::Borrowed(call))),
            }
        }
        Self { capture, calls }
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = Made<'_>> {
        self.calls.iter().map(|(number, call)| Made {
            number: *number,
            call,
            capture: self.capture,
        })
    }

    pub fn draws(&self) -> impl DoubleEndedIterator<Item = Drawn<'_>> {
        self.calls().filter_map(Made::drawn)
    }

    /// The last call to set a pixel of the screen without regard to what it held.
    pub fn last_to_cover(&self, pixel: Pixel) -> Option<Made<'_>> {
        self.calls().filter(|it| it.call.target.is_screen()).rfind(|made| match made.drawn() {
            Some(drawn) => drawn.fate(pixel) == Fate::Written && !made.mixes(),
            None => made.clear_colour(pixel).is_some(),
        })
    }

    /// Whether these calls are all that made the picture. If not, they are no evidence.
    pub fn accounts_for(&self, frame: &RgbaImage) -> bool {
        let is_known = |it: Drawn| it.draw.fragments.is_some() || !it.made.call.target.is_screen();
        let predicted = |pixel| {
            let on_screen = self.calls().rev().filter(|it| it.call.target.is_screen());
            { on_screen }.find_map(|made| match made.drawn() {
                Some(drawn) => drawn.colours(pixel).map(|colours| colours.result),
                None => made.clear_colour(pixel),
            })
        };
        let is_foreseen = |pixel: Pixel| {
            predicted(pixel).is_none_or(|colour| crate::regions::agree(colour, frame[pixel].0, 2))
        };
        let every = |end| (0..end).step_by(4 * Area::STRIDE as usize);
        self.capture.complete
            && self.draws().all(is_known)
            && every(frame.height()).all(|y| every(frame.width()).all(|x| is_foreseen((x, y))))
    }
}

impl<'a> Made<'a> {
    pub fn drawn(self) -> Option<Drawn<'a>> {
        self.call.draw().map(|draw| Drawn { made: self, draw })
    }

    pub fn has(self, setting: Setting) -> bool {
        self.call.settings.has(setting)
    }

    fn mixes(self) -> bool {
        self.has(Setting::Blending) || self.has(Setting::ColourMask)
    }

    /// The colour that it leaves at a pixel, if it is a clear that reaches that.
    pub fn clear_colour(self, pixel: Pixel) -> Option<[u8; 4]> {
        let Work::Clear(clear) = &self.call.work else { return None };
        let is_whole = !self.has(Setting::ColourMask)
            && clear.within.is_none_or(|it| it.index(pixel).is_some());
        Some(clear.colour.filter(|_| is_whole)?.map(|channel| (channel * 255.0 + 0.5) as u8))
    }
}

impl Drawn<'_> {
    pub fn fate(self, pixel: Pixel) -> Fate {
        self.draw.fragments.as_ref().map_or(Fate::Uncovered, |fragments| fragments.fate(pixel))
    }

    pub fn colours(self, pixel: Pixel) -> Option<Colours> {
        self.draw.fragments.as_ref()?.colours(pixel)
    }

    /// Whether what it writes at a pixel is still to be seen when the frame is done.
    pub fn shows_at(self, pixel: Pixel, last_to_cover: Option<Made>) -> bool {
        self.made.call.target.is_screen()
            && self.fate(pixel) == Fate::Written
            && last_to_cover.is_none_or(|last| last.number <= self.made.number)
    }
}

/// As `src/main.rs:121 (call 3 of 4)`. The inspector numbers them alike.
impl fmt::Display for Made<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} (call {} of {})", self.call.line, self.number, self.capture.calls.len())
    }
}

/// One call that does the work of two, if they differ only in their vertices.
fn joined(first: &Call, second: &Call) -> Option<Call> {
    let (a, b) = (first.draw()?, second.draw()?);
    let values = |draw: &Draw| draw.uniforms.iter().map(|it| it.values.clone()).collect::<Vec<_>>();
    let alike = (first.target, &first.settings) == (second.target, &second.settings)
        && (&a.vertex_shader, &a.fragment_shader) == (&b.vertex_shader, &b.fragment_shader)
        && (values(a), &a.samplers, a.vertices.corners)
            == (values(b), &b.samplers, b.vertices.corners)
        && a.vertices.attributes.len() == b.vertices.attributes.len()
        && (a.vertices.is_whole() && b.vertices.is_whole());
    alike.then_some(())?;

    let mut draw = a.clone();
    draw.fragments = Some(overlaid(a.fragments.as_ref()?, b.fragments.as_ref()?));
    draw.vertices.primitives += b.vertices.primitives;
    draw.vertices.indices.extend(&b.vertices.indices);
    draw.vertices.clip.extend(&b.vertices.clip);
    for (all, more) in draw.vertices.attributes.iter_mut().zip(&b.vertices.attributes) {
        all.values.extend(&more.values);
    }
    Some(Call { work: Work::Draw(Box::new(draw)), ..first.clone() })
}

fn overlaid(first: &Fragments, second: &Fragments) -> Fragments {
    let area = first.area.around(second.area);
    let colours = |(x, y)| {
        let [under, over] =
            [first, second].map(|it| it.colours((x * Area::STRIDE, y * Area::STRIDE)));
        Some(Colours { under: under.or(over)?.under, ..over.or(under)? })
    };
    let colours: Vec<_> = area.lattice().pixels().map(colours).collect();
    let mixing = |it: &Option<Colours>| it.map(|it| [it.under.unwrap_or_default(), it.result]);
    let mixes = !first.mixing.is_empty() || !second.mixing.is_empty();
    Fragments {
        area,
        fates: area.pixels().map(|pixel| first.fate(pixel).max(second.fate(pixel))).collect(),
        colours: colours.iter().map(|it| it.map_or([0; 4], |it| it.own)).collect(),
        mixing: colours.iter().filter(|_| mixes).map(|it| mixing(it).unwrap_or_default()).collect(),
    }
}
