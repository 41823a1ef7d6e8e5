//! Findings on a draw's vertices.

mod shape;

use probe::capture::{Attribute, Numbers, Shader, Vertices};

use super::inputs::{LOOSELY, Reader, same_shader};
use super::pairing::Pair;
use super::state::FIRST;
use super::{Finding, Stage, given};
use crate::regions::Pixel;
pub use shape::same_place;
use shape::{Shape, land_together, turn};

/// How the primitives are not a right program's, before any shader has seen them.
pub fn positions(pair: &Pair, pixels: &[Pixel]) -> Option<Finding> {
    let (found, wanted) = (&pair.yours.draw.vertices, &pair.right.draw.vertices);
    let shapes = Shape::of_both(pair.yours, pair.right);
    let is_comparable =
        (found.is_whole() && wanted.is_whole()) || found.primitives == wanted.primitives;
    let Some([yours, right]) = shapes.filter(|_| is_comparable && found.corners == wanted.corners)
    else {
        return mode(pair).or_else(|| count(pair));
    };
    let unlike = |these: &Shape, those: &Shape| -> Vec<_> {
        these.primitives().filter(|&it| those.like(these, it).is_none()).collect()
    };
    let (extra, lacking) = (unlike(&yours, &right), unlike(&right, &yours));
    let (own, theirs) = (yours.moments(), right.moments());
    let is_finite =
        |shape: &Shape| shape.vertices.attributes[0].values.iter().all(|it| it[3] == 1.0);
    // While the corners that both have land apart, nothing is known of those of another shader.
    let is_unknown = !same_shader(pair, Reader::Vertex) && !land_alike(pair, LOOSELY);
    let is_recut = found.is_whole()
        && if is_finite(&yours) && is_finite(&right) {
            let is_near =
                |it: usize| (own[it] - theirs[it]).abs() <= 1e-5 * (theirs[3] + theirs[it].abs());
            theirs[3] > 0.0 && (0..4).all(is_near)
        } else {
            // What reaches to infinity has no area to go by, but it has a border.
            extra.len() == lacking.len()
                && right
                    .border_beside(&yours)
                    .is_some_and(|it| it.iter().all(|it| it.times % 2 == 0))
        };
    if (extra.is_empty() && lacking.is_empty()) || is_recut || is_unknown {
        return None;
    }
    let (extra_one, lacking_one) = (yours.telling(&extra, pixels), right.telling(&lacking, pixels));
    mode(pair)
        .or_else(|| stray(pair, &yours, &right, extra_one.into_iter().chain(extra)))
        .or_else(|| Some(joined(pair, &yours, &right, extra_one?, lacking_one)))
        .or_else(|| Some(left_out(pair, &right, lacking_one?)))
}

/// As many vertices as a right program draws are put together in another way.
fn mode(pair: &Pair) -> Option<Finding> {
    let (found, wanted) = (&pair.yours.draw.vertices, &pair.right.draw.vertices);
    let span = |it: &Vertices| {
        it.indices.iter().max().zip(it.indices.iter().min()).map_or(0, |(last, first)| last - first)
    };
    let is_as_many = span(found).abs_diff(span(wanted)) < 3 || found.corners != wanted.corners;
    (found.mode != wanted.mode && is_as_many).then(|| {
        let cause = format!("Its primitive, `{}`, {FIRST}.", found.mode);
        let right = format!("{} should draw `{}`.", pair.yours.made, wanted.mode);
        Finding::new(Stage::Vertices, "mode", cause).with_value(&found.mode).with_right(right)
    })
}

fn count(pair: &Pair) -> Option<Finding> {
    let (found, wanted) = (&pair.yours.draw.vertices, &pair.right.draw.vertices);
    (found.primitives != wanted.primitives).then(|| {
        let more = if found.primitives < wanted.primitives { "more" } else { "fewer" };
        let right = format!("{} should draw {wanted}.", pair.yours.made);
        Finding::new(Stage::Vertices, "positions", format!("A right program draws {more}."))
            .with_value(found)
            .with_right(right)
    })
}

/// A vertex that lies where a right program has none.
fn stray(
    pair: &Pair,
    yours: &Shape,
    right: &Shape,
    among: impl Iterator<Item = usize>,
) -> Option<Finding> {
    let mut corners = among.flat_map(|primitive| yours.corners(primitive));
    // A sample cannot show that a right program lacks a vertex, but only where it has that number.
    let is_known = |corner: usize| {
        right.vertices.is_whole()
            || right.vertices.indices[corner] == yours.vertices.indices[corner]
    };
    let corner = corners.find(|&corner| is_known(corner) && !right.has(yours.place(corner)))?;
    let (index, place) = (yours.vertices.indices[corner], yours.place(corner));

    // It stands for the vertex of its number if all are numbered alike, or else for the nearest.
    let is_numbered_alike = yours.vertices.indices == right.vertices.indices;
    let distance =
        |other: &usize| (0..4).map(|it| (right.place(*other)[it] - place[it]).powi(2)).sum::<f32>();
    let lacking = (0..right.vertices.indices.len()).filter(|&it| !yours.has(right.place(it)));
    let meant = is_numbered_alike
        .then_some(corner)
        .or_else(|| lacking.min_by(|a, b| distance(a).total_cmp(&distance(b))));
    let right = meant.map(|meant| match is_numbered_alike {
        true => format!("Vertex {index} should be at {}.", right.words(meant)),
        false => format!(
            "The nearest of a right program's vertices that yours lacks is at {}.",
            right.words(meant)
        ),
    });
    let name = &yours.vertices.attributes[0].name;
    let cause =
        format!("Its vertex {index} has the `{name}` {}, which {FIRST}.", yours.words(corner));
    Some(
        of_vertices(pair, "positions", cause, right.unwrap_or_default())
            .with_value(yours.words(corner)),
    )
}

fn joined(
    pair: &Pair,
    yours: &Shape,
    right: &Shape,
    primitive: usize,
    lacking: Option<usize>,
) -> Finding {
    let indices: Vec<_> =
        yours.corners(primitive).map(|it| yours.vertices.indices[it].to_string()).collect();
    let (noun, indices) = (yours.vertices.noun(), indices.join(", "));
    let corners = yours.primitive_words(primitive);
    let cause = match yours.vertices.is_whole() {
        true => format!(
            "Its {noun}s join other corners than a right program's. One joins vertices {indices}, at {corners}."
        ),
        false => format!(
            "Its {noun}s are not a right program's, in that order. One joins vertices {indices}, at {corners}."
        ),
    };
    let right =
        lacking.map(|it| format!("A right program has a {noun} at {}.", right.primitive_words(it)));
    of_vertices(pair, "positions", cause, right.unwrap_or_default())
        .with_value(yours.primitive_words(primitive))
}

fn left_out(pair: &Pair, right: &Shape, primitive: usize) -> Finding {
    let noun = right.vertices.noun();
    let cause =
        format!("Each of its {noun}s is one of a right program's, but some of those are missing.");
    let lacking =
        format!("One of the missing has its corners at {}.", right.primitive_words(primitive));
    of_vertices(pair, "positions", cause, lacking).with_value(&pair.yours.draw.vertices)
}

/// Vertices that are computed cannot be worked by hand without the inputs and the result. Those that
/// are typed in are in the task, so their right values wait for the hints.
fn of_vertices(pair: &Pair, subject: &str, cause: String, right: String) -> Finding {
    match pair.right.draw.vertices.computed {
        false => Finding::new(Stage::Vertices, subject, cause).with_right(right),
        true => {
            let given = given(pair.yours.made.capture).map_or("", |items| &items.given);
            Finding::new(Stage::Vertices, subject, format!("{cause} {right} {given}").trim().into())
        }
    }
}

/// The first attribute after the position that differs where the positions agree.
pub fn attribute(pair: &Pair, pixels: &[Pixel]) -> Option<Finding> {
    let [yours, right] = Shape::of_both(pair.yours, pair.right)?;
    yours.vertices.attributes[1..].iter().find_map(|found| {
        let others = &right.vertices.attributes[1..];
        let by_name = others.iter().find(|it| it.name == found.name);
        let wanted = by_name.or(others
            .iter()
            .find(|it| (it.location, it.width) == (found.location, found.width)))?;
        of_attribute(pair, [&yours, &right], [found, wanted], pixels)
    })
}

fn of_attribute(
    pair: &Pair,
    [yours, right]: [&Shape; 2],
    [found, wanted]: [&Attribute; 2],
    pixels: &[Pixel],
) -> Option<Finding> {
    // A corner that is wrong, and the one that it should be like.
    let wrong_corner = |primitive: usize| {
        let its = right.like(yours, primitive).map(|it| right.corners(it));
        yours.corners(primitive).find_map(|corner| {
            let there = || {
                right
                    .at(yours.place(corner))
                    .filter(|it| its.as_ref().is_none_or(|its| its.contains(it)))
            };
            let agrees = |other: usize| {
                (0..found.width)
                    .all(|it| (found.values[corner][it] - wanted.values[other][it]).abs() < 2e-3)
            };
            there().next().filter(|_| !there().any(agrees)).map(|other| (corner, other))
        })
    };
    let wrong: Vec<_> = yours.primitives().filter(|&it| wrong_corner(it).is_some()).collect();
    let primitive = yours.telling(&wrong, pixels)?;
    let bears = pixels.is_empty()
        || yours.vertices.corners < 3
        || !yours.vertices.is_whole()
        || pixels.iter().any(|&it| yours.covers(primitive, it));
    let (corner, other) = wrong_corner(primitive).filter(|_| bears)?;

    let (name, value) = (&found.name, Numbers(&found.values[corner][..found.width]).to_string());
    let is_flat = yours.corners(primitive).all(|it| found.values[it] == found.values[corner]);
    let which = match is_flat && pair.right.draw.vertices.computed {
        true => {
            let sum =
                |axis: usize| yours.corners(primitive).map(|it| yours.place(it)[axis]).sum::<f32>();
            let centre = [0, 1, 2, 3].map(|axis| sum(axis) / yours.vertices.corners as f32);
            let (corners, centre) = (yours.primitive_words(primitive), yours.point_words(centre));
            format!("The {} at {corners}, whose centre is {centre},", yours.vertices.noun())
        }
        false => {
            format!("Its vertex {}, at {},", yours.vertices.indices[corner], yours.words(corner))
        }
    };
    let cause = format!("{which} has the `{name}` {value}, which {FIRST}.");
    let right =
        format!("That `{name}` should be {}.", Numbers(&wanted.values[other][..wanted.width]));
    Some(
        of_vertices(pair, name, cause, right)
            .with_value(format!("{value} at {}", yours.words(corner))),
    )
}

/// A triangle that has a right program's corners, in the other order.
pub fn winding(pair: &Pair) -> Option<Finding> {
    let [yours, right] =
        Shape::of_both(pair.yours, pair.right).filter(|_| land_alike(pair, 0.01))?;
    let way = |shape: &Shape, primitive| match shape.vertices.clip.get(shape.corners(primitive)) {
        Some(&[a, b, c]) => turn(a, b, c),
        _ => 0.0,
    };
    let is_reversed = |&own: &usize| {
        right.like(&yours, own).is_some_and(|it| way(&yours, own) * way(&right, it) < 0.0)
    };
    // Where a surface is cut up otherwise, its border still tells which way it faces.
    let on_the_border = || right.border_beside(&yours)?.iter().find_map(|edge| edge.primitive);
    let corners =
        yours.primitive_words(yours.primitives().find(is_reversed).or_else(on_the_border)?);
    let cause = format!(
        "Its triangle at {corners} has its corners in the other order from a right program's, and so shows its other face."
    );
    Some(Finding::new(Stage::Vertices, "winding", cause).with_value(corners))
}

/// The same, where the shader asks which face it has.
pub fn facing(pair: &Pair) -> Option<Finding> {
    let asks = pair.right.draw.fragment_shader.declares.iter().any(|it| it == Shader::FACING);
    asks.then(|| winding(pair)).flatten()
}

/// Whether the vertices that both programs have land in the same places of clip space.
pub fn land_alike(pair: &Pair, tolerance: f32) -> bool {
    let (found, wanted) = (&pair.yours.draw.vertices, &pair.right.draw.vertices);
    let agree = |a, b| land_together(a, b, tolerance);
    if found.clip.is_empty() || wanted.clip.is_empty() {
        return true;
    }
    match Shape::of_both(pair.yours, pair.right) {
        None => found.clip.iter().all(|&a| wanted.clip.iter().any(|&b| agree(a, b))),
        Some([yours, right]) => (0..yours.vertices.clip.len()).all(|corner| {
            let is_it = |&other: &usize| right.place(other) == yours.place(corner);
            let mut there = right.at(yours.place(corner)).filter(is_it).peekable();
            there.peek().is_none()
                || there.any(|other| agree(yours.vertices.clip[corner], right.vertices.clip[other]))
        }),
    }
}

/// Whether the draw may cover one of these pixels more than once.
pub fn hides_itself(pair: &Pair, pixels: &[Pixel]) -> bool {
    let Some([yours, _]) = Shape::of_both(pair.yours, pair.yours) else { return false };
    let is_twice =
        |&pixel: &Pixel| yours.primitives().filter(|&it| yours.covers(it, pixel)).nth(1).is_some();
    !yours.vertices.is_whole()
        || pixels.iter().step_by(pixels.len().div_ceil(16).max(1)).any(is_twice)
}
