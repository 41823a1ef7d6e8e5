//! A cube map's shadows, against the ray tracer's.

use probe::Probe;
use xtask::testing::rays::Jumble;

const LIMIT: f32 = 0.005;

#[test]
fn the_lookup_agrees_with_rays() {
    for seed in 0..4 {
        Jumble::new(seed).error_of("lamp-2-shadow").assert_under(LIMIT, seed);
    }
}

/// The light hangs among the things, in a closed room, so that all six faces cast.
#[test]
fn it_agrees_in_every_direction() {
    for seed in 4..8 {
        let mut scene = Jumble { light: [0.1, 2.9, -0.2], ..Jumble::new(seed) };
        scene.things += "[[mesh]]\nshape = 'box'\nscale = [10, 4, 10]\nposition = [0, 3.9, 0]\n";
        scene.things += "[[mesh]]\nshape = 'knot'\nscale = 0.8\nposition = [0, 4.2, 0]\n";
        scene.eye[1] = 1.5;
        scene.error_of("lamp-2-shadow").assert_under(LIMIT, seed);
    }
}

#[test]
fn the_middle_of_a_soft_edge_is_where_the_rays_put_it() {
    for seed in 8..11 {
        Jumble::new(seed).error_of("lamp-3-variance").assert_under(2.0 * LIMIT, seed);
    }
}

/// The brightest pixel on a floor that a roof hides from the light, with a smaller blocker above that.
fn brightest_under_two_blockers(cut: f64) -> u8 {
    let scene = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
    let sheet =
        |size, place| format!("[[mesh]]\nshape = 'floor'\nscale = {size}\nposition = {place}\n");
    let text = [
        "ambient = [0, 0, 0]\n[camera]\neye = [0, 1.5, 0.1]\nfov = 90\n[[light]]\nposition = [0, 8, 0]\n".into(),
        sheet(0.2, "[0.2, 6, 0]"),
        sheet(5.0, "[0, 2, 0]"),
        sheet(5.0, "[0, 0, 0]"),
    ];
    std::fs::write(&scene, text.concat()).unwrap();
    let probe = Probe {
        files: [("scene".into(), scene.path().into())].into(),
        set: [("cut".into(), cut.into()), ("softness".into(), 2.0.into())].into(),
        ..Probe::default()
    };
    let frame = xtask::testing::render("lamp-3-variance", &[probe]).remove(0).frame;
    frame.pixels().map(|pixel| pixel[0]).max().unwrap()
}

/// With blockers 2 and 6 from the light and the floor at 8, Chebyshev's bound rises to (4 / 8)² = 0.25.
#[test]
fn light_bleeds_as_far_as_the_bound_says_and_no_further() {
    let [uncut, under, over, shut] = [0.0, 0.2, 0.3, 0.9].map(brightest_under_two_blockers);
    assert!(uncut > under + 20 && under > over + 10, "{uncut}, {under}, {over}");
    assert_eq!(over, shut);
}
