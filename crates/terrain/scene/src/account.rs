//! What a verdict is told of each cell, so that it can quote one that is wrong.

use glkit::prelude::*;
use glkit::{Item, Items, Numbers};

use crate::{Ground, LIT, Sun};

/// A larger map is no exercise's, and is not told of.
const MOST_CELLS: usize = 1 << 17;
/// How many cells towards the sun are quoted.
const NEIGHBOURS: usize = 3;

pub fn describe(frame: &Frame, ground: &Ground, sun: &Sun, light: &[f32]) {
    let mask = || match frame.exported() {
        Some(Export::Mask(mask)) if ground.cells() <= MOST_CELLS => Some(mask.into_raw()),
        _ => None,
    };
    frame.describe(|_| Some(shadows(ground, sun, &mask()?)));
    frame.describe(|_| {
        Some(light_map(ground, sun, &mask()?, light)).filter(|_| light.len() == ground.cells())
    });
}

fn shadows(ground: &Ground, sun: &Sun, mask: &[u8]) -> Items {
    let cell = |(index, &mask): (usize, &u8)| {
        let (column, row) = ((index % ground.columns) as f32, (index / ground.columns) as f32);
        let height = ground.heights[index];
        let onward = |steps: usize| (column + steps as f32 * sun.x, row + steps as f32 * sun.y);
        let nearest = |(x, y): (f32, f32)| {
            let is_on_map = x > -0.5
                && y > -0.5
                && x + 0.5 < ground.columns as f32
                && y + 0.5 < ground.rows as f32;
            if is_on_map { ground.height((x + 0.5) as usize, (y + 0.5) as usize) } else { f32::NAN }
        };
        let heights: [f32; NEIGHBOURS] = std::array::from_fn(|it| nearest(onward(it + 1)));
        // A cell that is lit is plainly wrong if the ground just before it hides it. One in shadow
        // is, if that ground is low and little more lies before it.
        let over_the_ray = (1..)
            .zip(heights)
            .map(|(steps, it)| it - height - steps as f32 * sun.rise)
            .fold(f32::MIN, f32::max);
        let to_the_edge = (1..16).take_while(|&it| !nearest(onward(4 * it)).is_nan()).count();
        let difficulty = match over_the_ray {
            _ if heights.iter().any(|it| it.is_nan()) => 100.0,
            over if mask == LIT => -over,
            over if over > 0.0 => 50.0 + over,
            under => to_the_edge as f32 + 1.0 / (1.0 - under),
        };
        let given = [column, row, height].into_iter().chain(heights).collect();
        Item { given, result: vec![mask.into()], difficulty }
    };
    let [x, y, rise] = [sun.x, sun.y, sun.rise].map(|it| format!("{:.3}", Numbers(&[it])));
    let night = if sun.is_up() { "" } else { " The sun is not up." };
    Items {
        noun: "cell".into(),
        given: format!(
            "The cell in column {{}}, row {{}} is {{}} m high. A step towards the sun goes {x} columns \
             and {y} rows, and a ray rises {rise} m in it. The cells nearest to the next three steps \
             are {{}}, {{}} and {{}} m high.{night} (`SHADOW` is 0, and `LIT` is 255.)"
        ),
        result: "has {} in the mask".into(),
        share: 0.02,
        list: mask.iter().enumerate().map(cell).collect(),
        ..Items::default()
    }
}

fn light_map(ground: &Ground, sun: &Sun, mask: &[u8], light: &[f32]) -> Items {
    let mut direct = vec![0.0; ground.cells()];
    ground.diffuse(sun, &mut direct);
    let hundredths = |value: f32| (value * 100.0).round() / 100.0;
    let cell = |(index, &light): (usize, &f32)| {
        let (column, row) = (index % ground.columns, index / ground.columns);
        let around = (0..9).map(|it| {
            let x = (column + it % 3).clamp(1, ground.columns) - 1;
            let at = ((row + it / 3).clamp(1, ground.rows) - 1) * ground.columns + x;
            if mask[at] == LIT { hundredths(direct[at]) } else { 0.0 }
        });
        let given = [column as f32, row as f32].into_iter().chain(around).collect();
        Item { given, result: vec![hundredths(light)], difficulty: 0.0 }
    };
    Items {
        noun: "cell".into(),
        given:
            "Take the cell in column {}, row {}. In this frame, diffuse light times your mask is, \
                round it:\n    {}  {}  {}\n    {}  {}  {}\n    {}  {}  {}"
                .into(),
        result: "has {} in the light map".into(),
        tolerance: 0.015,
        share: 0.002,
        list: light.iter().enumerate().map(cell).collect(),
        ..Items::default()
    }
}
