//! Findings on what a sampler reads, and on the draws that made it.

use std::collections::BTreeSet;

use probe::capture::{Sampler, Setting, Texture};

use super::clears::Buffer;
use super::inputs::{LOOSELY, Reader, same_shader};
use super::pairing::Pair;
use super::side::Drawn;
use super::stages::{DEPTH, STENCIL};
use super::state::{self, FIRST};
use super::{Case, Finding, Stage, effect, geometry};
use crate::regions::agree;

/// One sampler in both programs, and the textures that it reads.
struct Reading<'a> {
    pair: &'a Pair<'a>,
    yours: &'a Sampler,
    right: &'a Sampler,
    found: &'a Texture,
    wanted: &'a Texture,
}

impl Case<'_> {
    /// Why a sampler reads something else. If this frame drew it, the fault is in those draws.
    pub fn texturing(&self, pair: &Pair) -> Option<Finding> {
        Reading::all(pair).find_map(|reading| {
            let Reading { found, wanted, .. } = reading;
            // If another texture has been drawn, it may be the wrong one that is read.
            let has_a_pass = self.yours.draws().any(|it| !it.made.call.target.is_screen());
            let is_reordered = self.has_its_own_layer_order(pair);
            let upstream = || {
                (found.drawn_as.is_some() || !has_a_pass).then_some(())?;
                self.in_the_passes(&reading, |pair| self.in_a_pass(pair, is_reordered))
            };
            // Drivers draw edges differently, so with no cause in the draws it takes more to count.
            let one_in = if wanted.drawn_as.is_some() { 20 } else { 400 };
            let how = || texels(found, wanted, one_in);
            (reading.format())
                .or_else(|| texels(found, wanted, 400).and_then(|_| upstream()))
                .or_else(|| Some(reading.other_texels(&how().filter(|_| !is_reordered)?)))
                .or_else(|| reading.parameter())
        })
    }

    /// Whether an array's layers are all filled, in an order that a shader of its own may expect.
    fn has_its_own_layer_order(&self, reader: &Pair) -> bool {
        let attached = |it: Drawn| it.made.call.settings.get(Setting::Attachment);
        let pairs = self.pairing.pairs.iter().map(|it| (attached(it.yours), attached(it.right)));
        let (own, theirs): (BTreeSet<_>, BTreeSet<_>) =
            pairs.filter(|(own, theirs)| own != theirs && own.starts_with("layer")).unzip();
        !own.is_empty() && own == theirs && !same_shader(reader, Reader::Fragment)
    }

    /// Adds that to a finding on the shader.
    pub fn on_layers(&self, reader: &Pair, mut finding: Finding) -> Finding {
        if self.has_its_own_layer_order(reader) {
            finding.cause +=
                " It has to allow for your layers, which are in another order than ours.";
        }
        finding
    }

    /// A depth bias is too small for a thumbnail to show, and no shadow is right without it.
    pub fn biasing(&self, pair: &Pair) -> Option<Finding> {
        let offset = |pair: &Pair| {
            let settings = [Setting::PolygonOffset];
            state::setting(pair, &settings).filter(|_| pair.right.made.has(settings[0]))
        };
        Reading::all(pair).find_map(|reading| self.in_the_passes(&reading, offset))
    }

    /// The first finding on the draws that fill a right program's texture.
    fn in_the_passes(
        &self,
        Reading { pair, wanted, .. }: &Reading,
        look: impl Fn(&Pair) -> Option<Finding>,
    ) -> Option<Finding> {
        // Each face or layer is a target, and the texture is known by its last.
        let last = wanted.drawn_as?;
        let others = self.right.capture.textures.iter().filter_map(|it| it.drawn_as);
        let first = others.filter(|&it| it < last).max().map_or(1, |it| it + 1);
        let fills_it = |it: &Drawn| {
            let number = it.made.call.target.number;
            number == last || (it.made.has(Setting::Attachment) && (first..last).contains(&number))
        };
        let finding = self.right.draws().filter(fills_it).find_map(|right| {
            let Some(pair) = self.pairing.with_right(right.made) else {
                return Some(self.missing(right, &format!("into {}", right.made.call.target)));
            };
            let (finding, made) = (look(pair)?, pair.yours.made);
            let rest = effect::unseen(pair.yours).unwrap_or(format!(" into {}", made.call.target));
            Some(finding.about(made, format!("{made} {}{rest}.", made.call.work)))
        })?;
        let reader =
            format!("{} reads a texture that does not hold what it should.", pair.yours.made);
        Some(Finding { symptom: format!("{reader}\n{}", finding.symptom).trim().into(), ..finding })
    }

    fn in_a_pass(&self, pair: &Pair, is_reordered: bool) -> Option<Finding> {
        let is_coloured =
            pair.right.draw.fragments.as_ref().is_some_and(|it| !it.colours.is_empty());
        let others = [Setting::Culling, Setting::Blending, Setting::ColourMask];
        state::target(pair)
            .or_else(|| state::setting(pair, &[Setting::Attachment]).filter(|_| !is_reordered))
            .or_else(|| self.clearing(pair, Buffer::Depth))
            .or_else(|| self.clearing(pair, Buffer::Colour))
            .or_else(|| state::setting(pair, &[Setting::Viewport]))
            .or_else(|| geometry::positions(pair, &[]))
            .or_else(|| self.transforming(pair, LOOSELY / 10.0))
            .or_else(|| state::setting(pair, &[DEPTH, STENCIL, others].concat()))
            .or_else(|| is_coloured.then(|| self.shading(pair, &[])).flatten())
    }
}

impl<'a> Reading<'a> {
    fn all(pair: &'a Pair<'a>) -> impl Iterator<Item = Self> {
        let (own, theirs) = (&pair.yours.draw.samplers, &pair.right.draw.samplers);
        let is_only = own.len() == 1 && theirs.len() == 1;
        own.iter().filter_map(move |yours| {
            let right = theirs.iter().find(|it| is_only || it.name == yours.name)?;
            let found = &pair.yours.made.capture.textures[yours.texture?];
            let wanted = &pair.right.made.capture.textures[right.texture?];
            Some(Self { pair, yours, right, found, wanted })
        })
    }

    fn finding(&self, cause: String, value: String, right: String) -> Finding {
        Finding::new(Stage::Textures, &self.yours.name, cause).with_value(value).with_right(right)
    }

    /// A format that has no room for what a right program draws into it.
    fn format(&self) -> Option<Finding> {
        let [yours, right] = [self.yours, self.right].map(|it| it.parameter(Sampler::FORMAT));
        let (yours, right) = yours.zip(right).filter(|_| self.wanted.drawn_as.is_some())?;
        let (own, theirs) =
            room(yours).zip(room(right)).filter(|_| self.found.drawn_as.is_some())?;
        (own.0 < theirs.0 || own.1 < theirs.1).then(|| {
            let name = &self.yours.name;
            let cause = format!(
                "Its sampler `{name}` reads a texture whose internal format is `{yours}`. That holds \
                 less than a right program's."
            );
            let right = format!("The texture that `{name}` reads should be `{right}`.");
            self.finding(cause, yours.into(), right)
        })
    }

    fn other_texels(&self, how: &str) -> Finding {
        let Self { found, wanted, yours: Sampler { name, unit, .. }, .. } = self;
        let cause = format!(
            "Its sampler `{name}` reads unit {unit}, which holds {found}{how}. That {FIRST}."
        );
        let described = format!("{wanted}{}", flat(wanted));
        let right = match described == found.to_string() {
            true => String::new(),
            false => format!("At {}, `{name}` should read {described}.", self.pair.yours.made),
        };
        self.finding(cause, format!("{found}{how}"), right)
    }

    fn parameter(&self) -> Option<Finding> {
        let differs = |(parameter, value): &'a (String, String)| {
            let wanted = self.right.parameter(parameter)?;
            let is_other = state::loosely(value) != state::loosely(wanted);
            (is_other && parameter != Sampler::FORMAT).then_some((parameter, value, wanted))
        };
        let (parameter, value, wanted) = self.yours.parameters.iter().find_map(differs)?;
        let name = &self.yours.name;
        let cause = format!(
            "Its sampler `{name}` reads the right texels. Their `{parameter}` is `{value}`, which {FIRST}."
        );
        let right =
            format!("The texture that `{name}` reads should have `{wanted}` as its `{parameter}`.");
        // However one colour is filtered, it is the same.
        let is_varied = flat(self.wanted).is_empty();
        is_varied.then(|| self.finding(cause, format!("{parameter} {value}"), right))
    }
}

/// How many channels a colour format such as `RG32F` has, and how many bits each.
fn room(format: &str) -> Option<(usize, u32)> {
    let format = if format == "RED" { "R" } else { format };
    let bits = format.trim_start_matches(['R', 'G', 'B', 'A']);
    let channels = Some(format.len() - bits.len()).filter(|&it| it > 0)?;
    Some((channels, bits.trim_end_matches('F').parse().unwrap_or(8)))
}

/// How two textures' texels differ, if more than `one_in` so many do, as the end of a sentence on the first.
fn texels(found: &Texture, wanted: &Texture, one_in: usize) -> Option<String> {
    if !flat(wanted).is_empty() && flat(found) == flat(wanted) {
        return None;
    }
    let wrong = |these: &[[u8; 4]]| {
        these.iter().zip(&wanted.thumbnail).filter(|(a, b)| !agree(**a, **b, 2)).count()
    };
    let is_resized = found.size.zip(wanted.size).is_some_and(|(a, b)| a != b);
    if is_resized || found.thumbnail.len() != wanted.thumbnail.len() {
        return is_resized.then(|| flat(found));
    }
    let (wrong_as_it_is, rows) =
        (wrong(&found.thumbnail), found.thumbnail.rchunks(found.thumbnail_width.max(1)));
    match wrong(&rows.collect::<Vec<_>>().concat()) {
        _ if wrong_as_it_is * one_in <= wanted.thumbnail.len() => None,
        wrong_turned_over if wrong_turned_over * 4 < wrong_as_it_is => {
            Some(" that is upside down".into())
        }
        _ if flat(found).is_empty() => Some(" of other texels".into()),
        _ => Some(flat(found)),
    }
}

/// As ` that is (255, 0, 0, 255) all over`, if it is of one colour.
fn flat(texture: &Texture) -> String {
    match texture.thumbnail.first().filter(|first| texture.thumbnail.iter().all(|it| it == *first))
    {
        Some([depth, ..]) if texture.is_depth => {
            format!(" that is {:.2} all over", f32::from(*depth) / 255.0)
        }
        Some([red, green, blue, alpha]) => {
            format!(" that is ({red}, {green}, {blue}, {alpha}) all over")
        }
        None => String::new(),
    }
}
