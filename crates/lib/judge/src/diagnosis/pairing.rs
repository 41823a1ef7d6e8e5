//! Which of a right program's draws each of the student's is meant to be. Order and names may differ.

use std::collections::BTreeSet;

use probe::capture::{Draw, Setting, Vertices};

use super::geometry::same_place;
use super::inputs::same_values;
use super::side::{Drawn, Made, Side};

/// Two draws that are less alike than this have nothing to do with each other.
const LEAST_LIKENESS: f32 = 0.35;
/// How far from its place in the order a draw is looked for, beyond those that are missing or extra.
const REACH: usize = 24;

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub yours: Drawn<'a>,
    pub right: Drawn<'a>,
}

pub struct Pairing<'a> {
    /// In the student's order.
    pub pairs: Vec<Pair<'a>>,
    pub extra: Vec<Drawn<'a>>,
    pub missing: Vec<Drawn<'a>>,
}

impl<'a> Pairing<'a> {
    pub fn of(yours: &'a Side, right: &'a Side) -> Self {
        let (yours, right): (Vec<_>, Vec<_>) = (yours.draws().collect(), right.draws().collect());
        let reach = REACH + yours.len().abs_diff(right.len()).min(10 * REACH);
        let mut candidates = Vec::new();
        for (i, &a) in yours.iter().enumerate() {
            let near = right.iter().enumerate().filter(|(j, _)| j.abs_diff(i) <= reach);
            let near = Vec::from_iter(near.map(|(j, &b)| (j, b, shared_uniforms(a.draw, b.draw))));
            let most = near.iter().fold(0.0, |most, it| it.2.max(most));
            for (j, b, uniforms) in near {
                // The passes for several lights differ in little else, and may come in any order.
                let uniforms = (2.0 * uniforms + f32::from(uniforms == most && most > 0.5)) / 3.0;
                let apart = i.abs_diff(j).min((yours.len() - i).abs_diff(right.len() - j));
                candidates.push((likeness(a, b, uniforms, apart), i, j));
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));

        let [mut yours, mut right] =
            [yours, right].map(|it| it.into_iter().map(Some).collect::<Vec<_>>());
        let mut pairs = Vec::new();
        for (_, i, j) in candidates.into_iter().filter(|it| it.0 >= LEAST_LIKENESS) {
            if let (Some(a), Some(b)) = (yours[i], right[j]) {
                pairs.push(Pair { yours: a, right: b });
                (yours[i], right[j]) = (None, None);
            }
        }
        pairs.sort_by_key(|pair| pair.yours.made.number);
        let [extra, missing] = [yours, right].map(|it| it.into_iter().flatten().collect());
        Self { pairs, extra, missing }
    }

    pub fn with_yours(&self, made: Made) -> Option<&Pair<'a>> {
        self.pairs.iter().find(|pair| pair.yours.made.number == made.number)
    }

    pub fn with_right(&self, made: Made) -> Option<&Pair<'a>> {
        self.pairs.iter().find(|pair| pair.right.made.number == made.number)
    }
}

/// From 0 to 1. No one slip changes most of what counts here.
fn likeness(yours: Drawn, right: Drawn, uniforms: f32, apart: usize) -> f32 {
    let (a, b) = (yours.draw, right.draw);
    let (here, there) = (yours.made.call, right.made.call);
    let is = |holds: bool| f32::from(holds);
    let settings = |it: Drawn| it.made.call.settings.changed.values().cloned().collect();
    let parts = [
        (1.5, shared_vertices(&a.vertices, &b.vertices)),
        (1.5, shared_vertices(&b.vertices, &a.vertices)),
        (1.0, is(a.vertices.primitives == b.vertices.primitives)),
        (1.0, is(a.vertices.corners == b.vertices.corners)),
        (2.0, overlap(a, b)),
        (3.0, uniforms),
        (1.0, shared(names(a), names(b))),
        (1.0, shared(settings(yours), settings(right))),
        (1.5, is(here.target.is_screen() == there.target.is_screen())),
        (1.0, 1.0 / (1 + apart) as f32),
    ];
    let total: f32 = parts.iter().map(|(weight, _)| weight).sum();
    // The draws into a texture's faces or layers are alike in nearly all else.
    let [own, theirs] = [here, there].map(|it| it.settings.changed.get(&Setting::Attachment));
    let place = if own == theirs { 1.0 } else { 0.9 };
    place * parts.iter().map(|(weight, part)| weight * part).sum::<f32>() / total
}

/// The share of a few of `a`'s vertices that `b` has too.
fn shared_vertices(a: &Vertices, b: &Vertices) -> f32 {
    let (Some(these), Some(those)) = (a.attributes.first(), b.attributes.first()) else {
        return f32::from(a.attributes.len() == b.attributes.len());
    };
    let few = these.values.iter().step_by(these.values.len().div_ceil(12).max(1));
    let found = few.clone().filter(|&&it| those.values.iter().any(|&other| same_place(it, other)));
    found.count() as f32 / few.count().max(1) as f32
}

/// How nearly the two fill the same rectangle of the picture.
fn overlap(a: &Draw, b: &Draw) -> f32 {
    let (Some(a), Some(b)) = (&a.fragments, &b.fragments) else { return 0.0 };
    let both = a.area.within(b.area).len();
    both as f32 / (a.area.len() + b.area.len() - both).max(1) as f32
}

fn shared_uniforms(a: &Draw, b: &Draw) -> f32 {
    let is_shared = |it: &&probe::capture::Uniform| {
        let is_its = |other: &&probe::capture::Uniform| {
            other.name == it.name || a.uniforms.iter().all(|mine| mine.name != other.name)
        };
        b.uniforms.iter().filter(is_its).any(|other| same_values(it, other, 0.01))
    };
    let most = a.uniforms.len().max(b.uniforms.len());
    if most == 0 { 1.0 } else { a.uniforms.iter().filter(is_shared).count() as f32 / most as f32 }
}

/// What the program's inputs are called.
fn names(draw: &Draw) -> BTreeSet<String> {
    let uniforms = draw.uniforms.iter().map(|it| &it.name);
    let attributes = draw.vertices.attributes.iter().map(|it| &it.name);
    uniforms.chain(attributes).chain(draw.samplers.iter().map(|it| &it.name)).cloned().collect()
}

fn shared(a: BTreeSet<String>, b: BTreeSet<String>) -> f32 {
    match a.union(&b).count() {
        0 => 1.0,
        all => a.intersection(&b).count() as f32 / all as f32,
    }
}
