use nalgebra_glm::{Vec2, vec2, vec3};

use super::paper::{Dye, Paper, at, cut, disc};

const GOLD: Dye = [0xc98a35, 0xf6d080];
const FIR: &str = "-3,-20! 3,-20! 3,8! 30,6! 16,18 11,30! 24,28! 12,42 8,53! 17,51! 7,64 5,74! 11,73! \
    3,85 0,100! -3,85 -11,73! -5,74! -7,64 -17,51! -8,53! -12,42 -24,28! -11,30! -16,18 -30,6! -3,8!";
const TUFT: &str = "-16,-30! 16,-30! 22,30 52,62! 22,46 10,20! 12,64 26,100! 2,66 -2,22! -10,56 -30,84! \
    -18,48 -12,16! -26,36 -52,44! -22,22";
const SPARK: &str = "0,100! 12,12 100,0! 12,-12 0,-100! -12,-12 -100,0! -12,12";

/// A box with a wood in it. Its floor is y = 0, and its front is at z = 1.
pub fn theatre() -> Paper {
    let mut paper = Paper::default();
    walls(&mut paper);
    wood(&mut paper);
    curtains(&mut paper);
    proscenium(&mut paper);
    paper
}

/// A quad at z = −1, from (−2, 0) to (2, 2.5). In place of a colour, each vertex has (u, v, 0).
pub fn backdrop() -> Paper {
    let corner = |(u, v): (f32, f32)| [4.0 * u - 2.0, 2.5 * v, -1.0, u, v, 0.0];
    let vertices = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner).into();
    Paper { vertices, indices: vec![0, 1, 2, 0, 2, 3] }
}

/// All five face inwards.
fn walls(paper: &mut Paper) {
    let back = cut("-200,0! 200,0! 200,250! -200,250!");
    let side = cut("-102,0! 100,0! 100,250! -102,250!");
    let level = cut("-200,-102! 200,-102! 200,100! -200,100!");
    paper.glue(&back, -1.02, [0xffe3b0, 0x86b4bc]);
    paper.fold(&side, [0x4a4670, 0x3d6a84], |it| vec3(-2.0, it.y, -0.02 - it.x));
    paper.fold(&side, [0x4a4670, 0x3d6a84], |it| vec3(2.0, it.y, it.x));
    paper.fold(&level, [0x141a33, 0x57507c], |it| vec3(it.x, 0.0, -0.02 - it.y));
    paper.fold(&level, [0x2f5570, 0x141a33], |it| vec3(it.x, 2.5, it.y));
}

/// Three flats, each darker than the one behind.
fn wood(paper: &mut Paper) {
    let (fir, tuft) = (cut(FIR), cut(TUFT));
    let far = cut("-200,0! 200,0! 200,50! 140,58 70,26 -10,30 -110,60 -200,44!");
    paper.glue(&far, -0.6, [0x9a7894, 0x6c6490]);
    for (x, y, height) in
        [(-1.78, 0.45, 1.0), (-1.42, 0.48, 0.66), (1.5, 0.45, 0.55), (1.8, 0.45, 0.85)]
    {
        paper.glue(&at(x, y, height, &fir), -0.61, [0x6c6490, 0x4d5582]);
    }
    let middle = cut("-200,0! 200,0! 200,30! 130,44 50,34 -40,14 -130,24 -200,42!");
    paper.glue(&middle, -0.2, [0x57507c, 0x35426c]);
    for (x, y, height) in [(-1.72, 0.3, 1.3), (1.32, 0.33, 0.62), (1.66, 0.3, 1.15)] {
        paper.glue(&at(x, y, height, &fir), -0.21, [0x35426c, 0x22405e]);
    }
    let near = cut("-200,0! 200,0! 200,26! 120,14 40,10 -50,26 -120,30 -200,14!");
    paper.glue(&near, 0.45, [0x16203c, 0x1d3450]);
    for (x, y, height) in
        [(-1.3, 0.24, 0.3), (-0.5, 0.21, 0.2), (0.3, 0.12, 0.17), (1.28, 0.15, 0.32)]
    {
        paper.glue(&at(x, y, height, &tuft), 0.44, [0x1d3450, 0x1d3450]);
    }
    for (x, y, size) in [(0.78, 0.1, 0.26), (0.98, 0.1, 0.17), (-1.0, 0.22, 0.18)] {
        toadstool(paper, |outline| at(x, y, size, outline));
    }
}

fn toadstool(paper: &mut Paper, place: impl Fn(&[Vec2]) -> Vec<Vec2>) {
    paper.glue(
        &place(&cut("-14,-10! 16,-10! 8,30 10,62! -8,62! -8,30")),
        0.43,
        [0xb9a0a0, 0xf7e2c4],
    );
    paper.glue(&place(&cut("-48,56! 0,48 48,56! 36,104 -36,104")), 0.432, [0xb82a30, 0xee5a3c]);
    for (x, y, radius) in [(-0.22, 0.7, 0.07), (0.02, 0.88, 0.06), (0.2, 0.68, 0.08)] {
        paper.glue(&place(&disc(x, y, radius)), 0.434, [0xfff0d8; 2]);
    }
}

fn curtains(paper: &mut Paper) {
    // Each fold hangs from the top, is gathered by the cord, and falls to the floor.
    for fold in 0..5 {
        let inset = fold as f32;
        let (top, waist, hem) = (118.0 + 17.0 * inset, 180.0 + 4.0 * inset, 166.0 + 7.0 * inset);
        let pattern = format!(
            "200,0! 200,250! {top},250! {},150 {waist},92! {},56 {hem},0!",
            top + 14.0,
            hem + 2.0
        );
        let dye = [[0x6e1428, 0xc2303c], [0x4c0e24, 0x8e1c32]][fold % 2];
        paper.glue_pair(&cut(&pattern), 0.88 + 0.004 * inset, dye);
    }
    paper.glue_pair(&cut("200,99! 188,94 178,96! 178,89! 188,86 200,91!"), 0.91, GOLD);
    let swag = cut("-50,40! -50,0! -30,-26 30,-26 50,0! 50,40!");
    for x in [-1.6, -0.8, 0.0, 0.8, 1.6] {
        let y = 2.42 - 0.04 * x * x;
        paper.glue(&at(x, y - 0.025, 0.8, &swag), 0.93, GOLD);
        paper.glue(&at(x, y, 0.8, &swag), 0.934, [0xc2303c, 0x4c0e24]);
        paper.glue(&at(x, y + 0.03, 0.62, &swag), 0.938, [0x8e1c32, 0x4c0e24]);
    }
}

fn proscenium(paper: &mut Paper) {
    let night = [0x15263f, 0x1f4a5e];
    // The right half, in gold and then a little narrower in blue, which leaves a gold rim.
    let rim = "0,-42! 238,-42! 238,284! 190,276 120,284 50,320 0,320! 0,246! 100,246 192,232 192,180! 192,2! 0,2!";
    let face = "0,-39! 235,-39! 235,280! 190,273 120,281 50,317 0,317! 0,250! 100,250 196,236 196,180! 196,-2! 0,-2!";
    paper.glue_pair(&cut(rim), 1.0, GOLD);
    paper.glue_pair(&cut(face), 1.004, night);

    let moon =
        cut("20,100! -56,104 -104,44 -104,-44 -44,-104 44,-104 92,-44! 40,-66 -34,-46 -50,46");
    paper.glue(&at(0.0, 2.83, 0.2, &moon), 1.008, GOLD);
    let spark = cut(SPARK);
    for (x, y, size) in [(0.45, 2.8, 0.1), (0.8, 2.7, 0.07), (1.15, 2.63, 0.05), (2.12, 2.52, 0.13)]
    {
        paper.glue_pair(&at(x, y, size, &spark), 1.008, GOLD);
    }
    let leaf = cut("0,0! 70,20 100,100! 20,70");
    paper.glue_pair(&cut("215,0! 216,0! 216,222! 215,222!"), 1.008, GOLD);
    for pair in 0..11 {
        let right = at(2.155, 0.08 + 0.205 * pair as f32, 0.12, &leaf);
        let left: Vec<_> = right.iter().map(|it| vec2(4.31 - it.x, it.y + 0.1)).collect();
        paper.glue_pair(&right, 1.012, GOLD);
        paper.glue_pair(&left, 1.012, GOLD);
    }
    for lamp in 0..5 {
        let x = 0.22 + 0.44 * lamp as f32;
        paper.glue_pair(&at(x, -0.2, 0.085, &spark), 1.008, GOLD);
        paper.glue_pair(&disc(x + 0.22, -0.2, 0.018), 1.008, GOLD);
    }
    paper.glue(&disc(0.0, -0.2, 0.018), 1.008, GOLD);
}
