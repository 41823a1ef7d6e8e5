//! From what a draw does differently to the stage of the pipeline that is behind it.

use probe::capture::{Fate, Setting};

use super::clears::Buffer;
use super::effect::{self, Difference, Kind};
use super::inputs::{self, LOOSELY, Reader, TIGHTLY};
use super::pairing::Pair;
use super::{Case, Finding, Stage, geometry, state};
use crate::regions::Pixel;

pub const DEPTH: [Setting; 3] = [Setting::DepthTest, Setting::DepthMask, Setting::PolygonOffset];
pub const STENCIL: [Setting; 3] = [Setting::StencilTest, Setting::StencilOp, Setting::StencilMask];

impl Case<'_> {
    pub fn explain(&self, pair: &Pair, difference: &Difference) -> Option<Finding> {
        let (pixels, pixel) = (&difference.pixels[..], difference.pixel());
        let finding = match difference.kind {
            Kind::Target => state::target(pair),
            Kind::Fate(Fate::Uncovered) => self.placing(pair, pixels),
            Kind::Fate(Fate::Culled) => state::setting(pair, &[Setting::Culling])
                .or_else(|| geometry::winding(pair))
                .or_else(|| self.placing(pair, pixels)),
            Kind::Fate(Fate::Scissored) => state::setting(pair, &[Setting::Scissor]),
            Kind::Fate(Fate::FailedStencil) => self.stencil(pair, pixels, pixel),
            Kind::Fate(Fate::FailedDepth) => self.depth(pair, pixels, pixel),
            Kind::Fate(Fate::Discarded | Fate::Written) | Kind::Colour => {
                self.shading(pair, pixels)
            }
            Kind::Hidden => self.order(pair, pixel),
            Kind::Mixing => self.mixing(pair, pixels),
        }?;
        let right =
            match pair.right.colours(pixel).filter(|_| finding.stage == Stage::FragmentShader) {
                Some(colours) => {
                    format!(
                        "At {},{} the shader should give {}.",
                        pixel.0,
                        pixel.1,
                        effect::colour(colours.own)
                    )
                }
                None => finding.right.clone(),
            };
        Some(match finding.symptom.is_empty() {
            true => {
                let finding = Finding { pixel: Some(pixel.into()), right, ..finding };
                finding.about(pair.yours.made, effect::symptom(pair, difference))
            }
            false => finding,
        })
    }

    /// Why two draws cover different pixels.
    fn placing(&self, pair: &Pair, pixels: &[Pixel]) -> Option<Finding> {
        let settings = [Setting::Viewport, Setting::PolygonMode, Setting::DepthClamp];
        geometry::positions(pair, pixels)
            .or_else(|| self.transforming(pair, LOOSELY))
            .or_else(|| state::setting(pair, &settings))
            .or_else(|| self.transforming(pair, TIGHTLY))
    }

    /// Why the same vertices land in different places.
    pub fn transforming(&self, pair: &Pair, tolerance: f32) -> Option<Finding> {
        (!geometry::land_alike(pair, tolerance)).then_some(())?;
        inputs::uniform(pair, Reader::Vertex, tolerance)
            .or_else(|| {
                inputs::uniform(pair, Reader::Vertex, TIGHTLY)
                    .filter(|_| inputs::same_shader(pair, Reader::Vertex))
            })
            .or_else(|| inputs::shader(pair, Reader::Vertex))
    }

    /// Why a test comes out differently: it is another test, or its buffer holds something else.
    fn testing(
        &self,
        pair: &Pair,
        pixel: Pixel,
        buffer: Buffer,
        settings: &[Setting],
    ) -> Option<Finding> {
        let in_an_earlier_draw = || {
            let (earlier, finding) = self
                .writers(pair, pixel)
                .find_map(|it| Some((it, state::setting(it, settings)?)))?;
            let cause =
                format!("{} has drawn there before it. {}", earlier.yours.made, finding.cause);
            Some(Finding { cause, ..finding.at(earlier.yours.made) })
        };
        let is_tested_by_one = pair.yours.made.has(settings[0]) != pair.right.made.has(settings[0]);
        (is_tested_by_one.then(|| state::setting(pair, &settings[..1])).flatten())
            .or_else(|| self.clearing(pair, buffer))
            .or_else(|| state::setting(pair, settings))
            .or_else(in_an_earlier_draw)
    }

    fn stencil(&self, pair: &Pair, pixels: &[Pixel], pixel: Pixel) -> Option<Finding> {
        // What a draw leaves in the stencil buffer depends on where it lands, which way it faces,
        // and how its depth test comes out.
        let of_an_earlier_draw = || {
            let counts = |it: &&Pair| it.right.made.has(Setting::StencilOp);
            let otherwise = |it| {
                geometry::positions(it, pixels)
                    .or_else(|| self.transforming(it, LOOSELY))
                    .or_else(|| geometry::winding(it))
                    .or_else(|| state::setting(it, &[&DEPTH[..], &[Setting::Culling]].concat()))
                    .or_else(|| self.placing(it, pixels))
            };
            let (earlier, finding) = self
                .writers(pair, pixel)
                .filter(counts)
                .find_map(|it| Some((it, otherwise(it)?)))?;
            let made = earlier.yours.made;
            let cause =
                format!("{made} has written the stencil buffer before it. {}", finding.cause);
            Some(Finding { cause, ..finding.at(made) })
        };
        self.testing(pair, pixel, Buffer::Stencil, &STENCIL).or_else(of_an_earlier_draw)
    }

    fn depth(&self, pair: &Pair, pixels: &[Pixel], pixel: Pixel) -> Option<Finding> {
        // If something else is in the wrong place, that draw has its own finding.
        let of_an_earlier_draw = || {
            let moved =
                |it| self.transforming(it, TIGHTLY).or_else(|| geometry::positions(it, pixels));
            let (earlier, finding) =
                self.writers(pair, pixel).find_map(|it| Some((it, moved(it)?)))?;
            let cause = format!("It is tested against {}. {}", earlier.yours.made, finding.cause);
            Some(Finding { cause, ..finding.at(earlier.yours.made).indirect() })
        };
        state::stray_offset(pair)
            .or_else(|| self.testing(pair, pixel, Buffer::Depth, &DEPTH))
            .or_else(|| self.swapped(pair, pixel))
            .or_else(|| geometry::positions(pair, pixels))
            .or_else(|| self.transforming(pair, LOOSELY))
            .or_else(|| self.transforming(pair, TIGHTLY).map(Finding::indirect))
            .or_else(of_an_earlier_draw)
            .or_else(|| state::strictness(pair))
    }

    /// The draws before this one that reach a pixel of its target in either program, the latest first.
    fn writers(&self, pair: &Pair, pixel: Pixel) -> impl Iterator<Item = &Pair<'_>> {
        let Pair { yours, right } = *pair;
        let (numbers, target) = ((yours.made.number, right.made.number), yours.made.call.target);
        self.pairing.pairs.iter().rev().filter(move |it| {
            it.yours.made.number < numbers.0
                && it.right.made.number < numbers.1
                && it.yours.made.call.target == target
                && it.yours.fate(pixel).max(it.right.fate(pixel)) >= Fate::FailedStencil
        })
    }

    /// Why the fragments have other colours.
    pub fn shading(&self, pair: &Pair, pixels: &[Pixel]) -> Option<Finding> {
        // What is passed from vertex to fragment moves with the vertices, and with the viewport.
        inputs::program(pair, &self.pairing)
            .or_else(|| geometry::positions(pair, pixels))
            .or_else(|| self.transforming(pair, LOOSELY))
            .or_else(|| state::setting(pair, &[Setting::Viewport]))
            .or_else(|| geometry::attribute(pair, pixels))
            .or_else(|| geometry::facing(pair))
            .or_else(|| self.texturing(pair))
            .or_else(|| state::stray_offset(pair).filter(|_| geometry::hides_itself(pair, pixels)))
            .or_else(|| inputs::uniform(pair, Reader::Fragment, LOOSELY / 10.0))
            .or_else(|| inputs::uniform(pair, Reader::Vertex, LOOSELY))
            // Of a mesh that hides parts of itself, another part may be showing.
            .or_else(|| {
                state::setting(pair, &[Setting::DepthTest, Setting::DepthMask, Setting::Culling])
                    .filter(|_| geometry::hides_itself(pair, pixels))
            })
            .or_else(|| self.biasing(pair))
            .or_else(|| Some(self.on_layers(pair, inputs::shader(pair, Reader::Fragment)?)))
    }

    /// Why the right colour leaves the wrong one.
    fn mixing(&self, pair: &Pair, pixels: &[Pixel]) -> Option<Finding> {
        // Where a draw covers a pixel twice, these say how often it is blended.
        let how_often = || state::setting(pair, &STENCIL).or_else(|| state::setting(pair, &DEPTH));
        let twice = geometry::hides_itself(pair, pixels);
        let is_blended_by_both =
            [pair.yours, pair.right].iter().all(|it| it.made.has(Setting::Blending));
        ((twice && is_blended_by_both).then(|| state::setting(pair, &STENCIL[..1])).flatten())
            .filter(|_| !pair.yours.made.has(Setting::StencilTest))
            .or_else(|| state::setting(pair, &[Setting::Blending, Setting::ColourMask]))
            .or_else(|| twice.then(how_often).flatten())
            .or_else(|| geometry::positions(pair, pixels))
            .or_else(|| self.transforming(pair, LOOSELY))
            .or_else(|| geometry::facing(pair))
    }
}
