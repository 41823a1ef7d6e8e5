//! What a verdict is told of a picture that no GL call drew: one hit, and the rays that the lesson
//! casts from it.

use glkit::prelude::*;
use glkit::{Item, Items, Numbers};
use scenes::{Colour, Light};

use crate::exposure::{Shade, pinhole, spread};
use crate::picture::levels;
use crate::scene::{Hit, Scene};
use crate::watch::{Ray, rays_of};

/// How many lights, and how many rays, are told of.
const MOST_TOLD: usize = 3;
const LAMP_SAMPLES: u32 = 256;

pub fn describe(frame: &Frame, scene: &Scene, samples: u32, shade: Shade) {
    let camera = pinhole(frame.camera, frame.size);
    let hit_at = |[x, y]: [u32; 2]| {
        let direction = camera.direction(x as f32 + 0.5, y as f32 + 0.5);
        scene.look(camera.eye, &[direction], None, |hits| vec![Some(hits[0])])[0]
    };
    let Size { width, height } = frame.size;
    let some_hits = || (0..64).filter_map(|it| hit_at([it % 8 * width / 8, it / 8 * height / 8]));
    frame.describe(|_| some_hits().find_map(|hit| lamp(scene, hit, shade)).filter(|_| samples > 1));
    frame.describe(|focus| {
        let words = hit_at(focus?).map(|hit| of_hit(scene, hit, shade, samples > 1));
        Some(Items::about("hit", words.unwrap_or("Its ray hits nothing.".into())))
    });
}

/// What the lesson makes of one hit, and the rays that it casts to do so.
fn shade_alone(hit: Hit, sample: Vec2, shade: Shade) -> (Option<Colour>, Vec<Ray>) {
    rays_of(|| shade(&[hit], sample).first().copied())
}

/// Where the rays to the first broad lamp end. Any even covering of its disc gives the same figures.
fn lamp(scene: &Scene, hit: Hit, shade: Shade) -> Option<Items> {
    let light = scene.lights.iter().find(|light| light.radius > 0.0)?;
    let offset = |pass| {
        let ends = shade_alone(hit, spread(pass)[1], shade).1.into_iter().filter_map(|ray| ray.end);
        ends.map(|end| (end - light.position) / light.radius)
            .min_by(|a, b| a.norm().total_cmp(&b.norm()))
    };
    let offsets: Vec<Vec3> = (0..LAMP_SAMPLES).map(offset).collect::<Option<_>>()?;
    let mean =
        |of: &dyn Fn(&Vec3) -> Vec3| offsets.iter().map(of).sum::<Vec3>() / offsets.len() as f32;
    let middle = mean(&|offset| *offset);
    let scatter = mean(&|offset| (offset - middle).map(|it| it * it)).map(f32::sqrt);
    let result = middle.iter().chain(&scatter).map(|it| (it * 20.0).round() / 20.0).collect();
    Some(Items {
        noun: "lamp".into(),
        given: format!(
            "Take the lamp at {}, and the point of it at which a shadow ray ends, over {LAMP_SAMPLES} \
             samples. Lengths are in the lamp's radii.",
            words(light.position)
        ),
        result: "is on average ({}, {}, {}) from the centre, and strays from there by ({}, {}, {})"
            .into(),
        tolerance: 0.06,
        list: vec![Item { result, ..Item::default() }],
        ..Items::default()
    })
}

fn of_hit(scene: &Scene, hit: Hit, shade: Shade, is_sampled: bool) -> String {
    let Hit { point, normal, material, error, .. } = hit;
    let mut lines = vec![format!(
        "It shows the hit at {}, whose normal is {} and whose colour is {}. The ambient light is {}.",
        words(point),
        words(normal),
        words(material.colour),
        words(scene.ambient),
    )];
    // Of many beams, those that are aimed nearest to the hit matter.
    let aim = |light: &Light| {
        light
            .beam
            .map_or(0.0, |beam| (beam.target - light.position).angle(&(point - light.position)))
    };
    let mut lights: Vec<_> = scene.lights.iter().enumerate().collect();
    lights.sort_by(|a, b| aim(a.1).total_cmp(&aim(b.1)));
    for (number, light) in lights.into_iter().take(MOST_TOLD) {
        let is_blocked = scene.blocked(&[point + normal * error], light.position)[0];
        let beam = light
            .beam
            .map(|beam| format!(", with a beam {} wide at {}", beam.width, words(beam.target)));
        let between = if is_blocked { "Something" } else { "Nothing" };
        let (position, beam) = (words(light.position), beam.unwrap_or_default());
        lines.push(format!(
            "  • Light {number} is at {position}{beam}. {between} lies between it and the hit."
        ));
    }

    let (colour, rays) = shade_alone(hit, vec2(0.25, 0.125), shade);
    let colour = colour.map_or("no colour".into(), |it| {
        format!("{}, a pixel of {:?}", words(it), <(_, _, _)>::from(levels(it)))
    });
    let sample = if is_sampled { " and the sample (0.25, 0.125)" } else { "" };
    let count = match rays.len() {
        0 => "no shadow ray.".into(),
        1 => "1 shadow ray:".into(),
        count => format!("{count} shadow rays:"),
    };
    lines.push(format!("Given that hit alone{sample}, your code gives {colour}. It casts {count}"));
    lines.extend(rays.iter().take(MOST_TOLD).map(|ray| of_ray(scene, &hit, ray)));
    lines.join("\n")
}

fn of_ray(scene: &Scene, hit: &Hit, ray: &Ray) -> String {
    let start = match (ray.start - hit.point).dot(&hit.normal) / hit.error {
        0.0 => "the hit itself".into(),
        height => {
            let side = if height > 0.0 { "above" } else { "below" };
            format!("{:.2} × `hit.error` {side} the surface", Numbers(&[height.abs()]))
        }
    };
    let end =
        match ray.end.map(|end| (end, scene.lights.iter().position(|light| light.position == end)))
        {
            Some((_, Some(number))) => format!("to light {number}"),
            Some((end, None)) => format!("to {}", words(end)),
            None => "onward without end".into(),
        };
    format!("  • From {start}, {end}. It is {}.", if ray.is_blocked { "blocked" } else { "clear" })
}

fn words(vector: Vec3) -> String {
    format!("{:.3}", Numbers(vector.as_slice()))
}
