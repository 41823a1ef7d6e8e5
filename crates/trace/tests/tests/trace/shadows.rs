//! Each step's pictures, held against geometry that is worked out here.

use std::f64::consts::PI;

use image::GrayImage;
use nalgebra_glm::{DVec3, vec3};
use probe::{Answer, Export, Probe, Size};
use xtask::testing;

const SIDE: u32 = 200;

fn probe() -> Probe {
    Probe { size: Size::new(SIDE, SIDE), ..Probe::default() }
}

fn render(step: &str, scene: &str, probe: Probe) -> Answer {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scene.toml");
    std::fs::write(&file, scene).unwrap();
    testing::render(step, &[Probe { files: [("scene".into(), file)].into(), ..probe }]).remove(0)
}

fn mask(answer: Answer) -> GrayImage {
    let Some(Export::Mask(mask)) = answer.export else { panic!("the step exported no mask") };
    mask
}

/// The amount of light that a level of the screen stands for.
fn light(level: u8) -> f64 {
    let level = f64::from(level) / 255.0;
    if level < 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
}

/// From −1 to 1 across the picture.
fn across(pixel: u32) -> f64 {
    (f64::from(pixel) + 0.5) / f64::from(SIDE) * 2.0 - 1.0
}

fn direction(eye: DVec3, target: DVec3, fov: f64, (x, y): (u32, u32)) -> DVec3 {
    let forward = (target - eye).normalize();
    let right = forward.cross(&DVec3::y()).normalize();
    let reach = (fov.to_radians() / 2.0).tan();
    (forward + (right * across(x) + forward.cross(&right) * across(y)) * reach).normalize()
}

const EYE: DVec3 = DVec3::new(0.0, 2.0, 6.0);
const LIGHT: DVec3 = DVec3::new(4.0, 6.0, 2.0);
const BALL: DVec3 = DVec3::new(0.0, 1.0, 0.0);

/// A ball on a floor, with another ball beyond the light.
fn ball_scene(scale: f64, shift: f64) -> String {
    let at = |point: DVec3| format!("{:?}", <[f64; 3]>::from((point * scale).add_scalar(shift)));
    let [eye, origin, light, ball, beyond] =
        [EYE, DVec3::zeros(), LIGHT, BALL, LIGHT * 2.0].map(at);
    format!(
        "ambient = [0.1, 0.1, 0.1]
         camera = {{ eye = {eye}, target = {origin}, fov = 45 }}
         light = [{{ position = {light} }}]
         mesh = [{{ shape = 'floor', scale = {:?}, position = {origin} }}]
         [[sphere]]
         center = {ball}
         radius = {scale:?}
         material = {{ color = [0.5, 0.5, 0.5], specular = 0.4, shininess = 10 }}
         [[sphere]]
         center = {beyond}
         radius = {scale:?}",
        5.0 * scale
    )
}

/// Where a ray of unit length enters the ball.
fn meets_ball(start: DVec3, direction: DVec3) -> Option<DVec3> {
    let along = (BALL - start).dot(&direction);
    let t = along - (1.0 - (BALL - start).norm_squared() + along * along).sqrt();
    (t > 0.0).then(|| start + direction * t)
}

fn ball_mask() -> GrayImage {
    GrayImage::from_fn(SIDE, SIDE, |x, y| {
        let ray = direction(EYE, DVec3::zeros(), 45.0, (x, y));
        let floor = EYE - ray * (EYE.y / ray.y);
        let lit = match meets_ball(EYE, ray) {
            Some(point) => (point - BALL).dot(&(LIGHT - point)) > 0.0,
            None if ray.y >= 0.0 || floor.amax() > 5.0 => return [128].into(),
            None => meets_ball(floor, (LIGHT - floor).normalize()).is_none(),
        };
        [if lit { 255 } else { 0 }].into()
    })
}

#[test]
fn a_ball_is_shaded_as_phong_says() {
    let frame = render("trace-0-phong", &ball_scene(1.0, 0.0), probe()).frame;
    let mut brightest = 0.0_f64;
    for (x, y, pixel) in frame.enumerate_pixels() {
        let ray = direction(EYE, DVec3::zeros(), 45.0, (x, y));
        let Some(point) = meets_ball(EYE, ray) else { continue };
        let (normal, to_light) = (point - BALL, (LIGHT - point).normalize());
        // The outline is smoothed with what lies behind it.
        if normal.dot(&ray) < -0.4 && normal.dot(&to_light) > 0.05 {
            let glint = (ray - normal * 2.0 * ray.dot(&normal)).dot(&to_light).max(0.0);
            let expected = 0.5 * (0.1 + normal.dot(&to_light)) + 0.4 * glint.powi(10);
            assert!((light(pixel[0]) - expected).abs() < 0.01, "at {x},{y}");
            brightest = brightest.max(expected);
        }
    }
    assert!(brightest > 0.8, "the highlight is in view");
}

#[test]
fn a_balls_shadow_is_exact_at_any_scale_and_far_from_the_origin() {
    let expected = ball_mask();
    for (scale, shift) in [(1.0, 0.0), (0.001, 0.0), (1e4, 0.0), (1.0, 1e4), (0.3, 6.4e6)] {
        let mask = mask(render("trace-1-shadow", &ball_scene(scale, shift), probe()));
        let wrong = mask.iter().zip(expected.iter()).filter(|(a, b)| a != b).count();
        // The bias lets a sliver more light round the ball's edge.
        assert!(wrong < 15, "{wrong} pixels at scale {scale}, {shift} from the origin");
    }
}

#[test]
fn the_bias_slider_runs_from_acne_to_detached_shadows() {
    let expected = ball_mask();
    let share_flipped = |bias: f64, from: u8| {
        let probe = Probe { set: [("bias".into(), bias.into())].into(), ..probe() };
        let mask = mask(render("trace-1-shadow", &ball_scene(1.0, 0.0), probe));
        let were = mask.iter().zip(expected.iter()).filter(|(_, was)| **was == from);
        were.clone().filter(|(now, was)| now != was).count() as f64 / were.count() as f64
    };
    assert!(share_flipped(0.0, 255) > 0.1);
    assert!(share_flipped(100_000.0, 0) > 0.2);
}

/// The scene of step 2 with only its ring, its floor and one other thing.
fn ring_scene(sphere: &str) -> String {
    let mut scene: toml::Table =
        include_str!("../../../../../assets/scenes/ring.toml").parse().unwrap();
    let meshes = scene["mesh"].as_array_mut().unwrap();
    meshes.retain(|mesh| matches!(mesh["shape"].as_str(), Some("ring" | "floor")));
    scene.remove("sphere");
    format!("{scene}\n{sphere}")
}

#[test]
fn the_rings_hole_is_hidden_from_the_camera_and_present_in_its_shadow() {
    let scene: toml::Table = ring_scene("").parse().unwrap();
    let point = |value: &toml::Value| DVec3::from(value.clone().try_into::<[f64; 3]>().unwrap());
    let (hub, lamp) = (point(&scene["mesh"][0]["position"]), point(&scene["light"][0]["position"]));

    // A green ball in the hole, nearly as wide as the ring, shows only once the camera has moved.
    let ball = format!(
        "[[sphere]]\ncenter = {:?}\nradius = 0.35\nmaterial.color = [0, 1, 0]",
        <[f64; 3]>::from(hub)
    );
    let shows = |orbit| {
        let frame = render("trace-2-lights", &ring_scene(&ball), Probe { orbit, ..probe() }).frame;
        frame.pixels().any(|pixel| pixel[0] == 0 && pixel[1] > 0)
    };
    assert!(!shows([0.0, 0.0]) && shows([60.0, 0.0]));

    // The ray through the hub lands on a lit island: spreading from it never reaches the border.
    let mut mask = mask(render("trace-2-lights", &ring_scene(""), probe()));
    let camera = &scene["camera"];
    let (eye, fov) = (point(&camera["eye"]), camera["fov"].clone().try_into().unwrap());
    let to_landing = (lamp + (hub - lamp) * (lamp.y / (lamp.y - hub.y)) - eye).normalize();
    let aim = |&pixel: &_| direction(eye, point(&camera["target"]), fov, pixel).dot(&to_landing);
    let pixels = (0..SIDE * SIDE).map(|n| (n % SIDE, n / SIDE));
    let mut open = Vec::from_iter(pixels.max_by(|a, b| aim(a).total_cmp(&aim(b))));
    let mut island = 0;
    while let Some((x, y)) = open.pop() {
        if std::mem::take(&mut mask[(x, y)][0]) == 255 {
            assert!(x.min(y) > 0 && x.max(y) < SIDE - 1, "the shadow does not close round it");
            open.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            island += 1;
        }
    }
    assert!(island > 300, "{island}");
}

#[test]
fn a_shadow_has_the_colour_of_the_other_light() {
    let scene = "ambient = [0, 0, 0]
        camera = { eye = [0, 3.5, 0], fov = 90 }
        light = [{ position = [-1, 6, 0], color = [1, 0, 0] },
                 { position = [1, 6, 0], color = [0, 0, 1] }]
        sphere = [{ center = [0, 4, 0], radius = 0.2 }]
        mesh = [{ shape = 'floor', scale = 20, material.color = [1, 1, 1] }]";
    let frame = render("trace-2-lights", scene, probe()).frame;
    // Each lamp's shadow falls at twice its distance, on the far side.
    for (x, red, blue) in [(-2.0, 1.0, 0.0), (0.0, 1.0, 1.0), (2.0, 0.0, 1.0)] {
        let pixel = frame[(((x / 3.5 + 1.0) * 100.0) as u32, SIDE / 2)];
        let slant = |lamp: f64| vec3(lamp - x, 6.0, 0.0).normalize().y;
        assert!((light(pixel[0]) - red * slant(-1.0)).abs() < 0.01, "{pixel:?} at {x}");
        assert!((light(pixel[2]) - blue * slant(1.0)).abs() < 0.01, "{pixel:?} at {x}");
    }
}

#[test]
fn a_beam_lights_the_square_that_similar_triangles_give() {
    let scene = "camera = { eye = [0, 0, 2], fov = 90 }
        light = [{ position = [0, 0, 4], beam = { target = [0.1, 0.2, 2], width = 1 } }]
        mesh = [{ shape = 'floor', scale = 9, rotate = [90, 0, 0] }]";
    for (x, y, level) in mask(render("trace-3-canvas", scene, probe())).enumerate_pixels() {
        let inside = (2.0 * across(x) - 0.2).abs() < 1.0 && (-2.0 * across(y) - 0.4).abs() < 1.0;
        assert_eq!(level[0] == 255, inside, "at {x},{y}");
    }
}

#[test]
fn the_canvas_shows_a_stag_in_each_of_nine_panels() {
    let scene = include_str!("../../../../../assets/scenes/canvas.toml");
    let head_on = "[camera]\neye = [0, 4, 3.06]\ntarget = [0, 4, 0]\nfov = 90\n";
    let scene =
        format!("ambient = [0, 0, 0]\n{head_on}{}", &scene[scene.find("[[mesh]]").unwrap()..]);
    let frame =
        render("trace-3-canvas", &scene, Probe { size: Size::new(300, 300), ..probe() }).frame;
    let mut grounds = Vec::new();
    for panel in 0..9_u32 {
        let pixel = |x: u32, y: u32| frame[(panel % 3 * 100 + x, panel / 3 * 100 + y)].0;
        let ground = pixel(6, 6);
        let distance = |a: [u8; 4], b: [u8; 4]| (0..3).map(|n| a[n].abs_diff(b[n])).max().unwrap();
        let inside = (0..92 * 92).map(|n| pixel(4 + n % 92, 4 + n / 92));
        let figure = inside.filter(|&colour| distance(colour, ground) > 60).count();
        assert!((1000..3000).contains(&figure), "panel {panel}: {figure}");
        assert!(grounds.iter().all(|&other| distance(ground, other) > 40), "panel {panel}");
        grounds.push(ground);
    }
}

#[test]
fn a_penumbra_is_as_bright_as_the_part_of_the_lamp_in_view() {
    let scene = include_str!("../../../4-soft/scenes/penumbra.toml");
    let frame = render("trace-4-soft", scene, probe()).frame;
    for x in 0..SIDE {
        // The plate's edge cuts the lamp's disc along a chord.
        let chord = across(x);
        let in_view = 0.5 + (chord.asin() + chord * (1.0 - chord * chord).sqrt()) / PI;
        assert!((light(frame[(x, SIDE / 2)][0]) - in_view).abs() < 0.05, "at {x}");
    }
}
