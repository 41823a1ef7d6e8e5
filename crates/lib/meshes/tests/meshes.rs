use std::collections::HashMap;
use std::f32::consts::PI;

use meshes::{Bounds, Mesh, load};
use nalgebra_glm::{self as glm, Vec3, vec3};

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
const PLY_ROWS: &str = "0 0 0 9\n1 0 0 9\n1 1 0 9\n0 1 0 9\n7\n4 0 1 2 3\n";

fn square() -> Mesh {
    meshes::quad([[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 1., 0.]].map(Vec3::from))
}

fn ply(format: &str, rows: &[u8]) -> Vec<u8> {
    let header = format!(
        "ply\nformat {format} 1.0\ncomment a square\nelement vertex 4\nproperty float x\n\
         property float y\nproperty double z\nproperty uchar red\nelement extra 1\n\
         property uchar what\nelement face 1\nproperty list uchar int vertex_index\nend_header\n"
    );
    [header.as_bytes(), rows].concat()
}

fn binary_ply(big_endian: bool) -> Vec<u8> {
    let ordered = |little: &[u8]| match big_endian {
        true => little.iter().rev().copied().collect(),
        false => little.to_vec(),
    };
    let mut rows = Vec::new();
    for p in square().positions {
        rows.extend([p.x, p.y].iter().flat_map(|x| ordered(&x.to_le_bytes())));
        rows.extend(ordered(&f64::from(p.z).to_le_bytes()));
        rows.push(9);
    }
    rows.extend([7, 4]);
    rows.extend((0..4i32).flat_map(|index| ordered(&index.to_le_bytes())));
    ply(if big_endian { "binary_big_endian" } else { "binary_little_endian" }, &rows)
}

fn spellings_of_a_square() -> Vec<Vec<u8>> {
    let obj = |rest: &str| format!("{SQUARE}{rest}");
    let text_ply = String::from_utf8(ply("ascii", PLY_ROWS.as_bytes())).unwrap();
    let mut files = vec![binary_ply(false), binary_ply(true)];
    for file in [binary_ply(false), text_ply.clone().into()] {
        files.push([b"ply\ncomment caf\xe9\n", &file[4..]].concat());
    }
    for text in [
        obj("f 1 2 3 4\n"),
        obj("f -4 -3 -2 -1 # counted from the end\n"),
        obj("mtllib missing.mtl\nusemtl gone\ng\u{a0}é\nvt 0\nvn 0 0 1\nf 1/1/1 2//1 3/1 4\n"),
        obj("v 9 9 9 1 0 0\nf 1 1 2\nl 1 5\no a\nf 1 2 3\no b\n\tf  1\t3 4\n"),
        obj("f 1 2 \\\n  3 \\\n4\n"),
        obj("f 1 2 3 4\n").replace('\n', "\r"),
        obj("v nan nan nan\nf 1 2\nf 3\nf 1 2 3 4\n"),
        text_ply.replace(" 9\n", " 9 3 0.5\n\n").replace("2 3\n", "2 3 1\n"),
        text_ply.replace('\n', "\r"),
        text_ply,
    ] {
        files.push(text.trim_end().into());
        files.push(format!("\u{feff}{}", text.replace('\n', "\r\n")).into());
        files.push(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(text.into());
    }
    files
}

#[test]
fn every_spelling_of_a_square_gives_the_same_mesh() {
    for file in spellings_of_a_square() {
        let text = String::from_utf8_lossy(&file);
        assert_eq!(load(&file).unwrap_or_else(|error| panic!("{error}\n{text}")), square());
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let obj = |rest: &str| format!("{SQUARE}{rest}").into_bytes();
    let ply_with = |from, to| ply("ascii", PLY_ROWS.replace(from, to).as_bytes());
    let whole = binary_ply(false);
    for (file, expected) in [
        (obj("\nf 1 2 5/1"), "line 6: vertex index 5 is out of range: the file has 4"),
        (obj("f 1 2 -5"), "line 5: vertex index -5 is out of range"),
        (obj("f 0 1 2"), "line 5: vertex index 0"),
        (obj("f 1 2"), "no face"),
        (obj(&format!("f{}", " 1".repeat(20_001))), "line 5: a face may have up to"),
        (obj("f 1 2 x"), "line 5: a face needs whole numbers"),
        (obj("v 1,5 2 3"), "line 5: a vertex needs three numbers"),
        (obj("v 1 nan 3\nf 1 2 5"), "line 5: the coordinate NaN is not a finite"),
        (obj("v 1 1e39 3\nf 1 2 5"), "line 5: the coordinate 1e39 is not a finite"),
        (obj(""), "no face"),
        (Vec::new(), "no face"),
        (ply_with("2 3", "2 -1"), "face 0 (counting from 0): vertex index -1"),
        (ply_with("1 1 0", "1 inf 0"), "vertex 2 (counting from 0): the coordinate inf"),
        (ply_with("1 1 0", "1 one 0"), "line 16, among the 4 rows of `vertex`"),
        (whole[..whole.len() - 1].to_vec(), "rows of `face`: the file ends too soon"),
        (ply_with("1 1 0 9", "1 1 0"), "line 16: this is not a whole row of `vertex`"),
        (ply_with("2 3", "2 3\n3 0 1 2"), "line 20: the file goes on"),
        ([&whole[..], b"more"].concat(), "the file goes on"),
        (whole[..30].to_vec(), "PLY header"),
        (b"ply\nformat ascii 1.0\nelement a 99999999999999\nend_header\n".into(), "no properties"),
    ] {
        let message = load(&file).unwrap_err().to_string();
        assert!(message.contains(expected), "{message:?} lacks {expected:?}");
    }
}

#[test]
fn a_damaged_file_gives_an_error_or_a_sound_mesh() {
    let mut random = fastrand::Rng::with_seed(1);
    let files = spellings_of_a_square();
    for _ in 0..20_000 {
        let mut file = random.choice(&files).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..file.len());
            match random.u8(..3) {
                0 => file[at] = random.u8(..),
                1 => file.insert(at, *random.choice(b"0123456789-e/ \n").unwrap()),
                _ => drop(file.remove(at)),
            }
        }
        let Ok(mesh) = load(&file) else { continue };
        assert!(mesh.triangles.iter().all(|&t| Mesh::face_normal(mesh.corners(t)).is_some()));
        assert!(mesh.normals.iter().all(|normal| (normal.norm() - 1.0).abs() < 1e-4));
    }
}

#[test]
fn a_face_that_is_not_convex_keeps_its_notch() {
    let dart = load(b"v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4").unwrap();
    let area = |&triangle| {
        let [a, b, c] = dart.corners(triangle);
        (b - a).cross(&(c - a)).z / 2.0
    };
    assert_eq!(dart.triangles.iter().map(area).collect::<Vec<_>>(), [2.0, 2.0]);
}

#[test]
fn strips_become_triangles_that_all_face_one_way() {
    let file = "ply\nformat ascii 1.0\nelement vertex 5\nproperty int x\nproperty int y\n\
        property int z\nelement tristrips 1\nproperty list int int vertex_indices\nend_header\n\
        0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 2 0\n9 0 1 2 3 -1 2 3 4 -1";
    let mesh = load(file.as_bytes()).unwrap();
    assert_eq!(mesh.triangles.len(), 3);
    assert_eq!(mesh.normals, [Vec3::z(); 5]);
}

#[test]
fn a_mesh_at_survey_coordinates_keeps_its_shape() {
    let (ball, far) = (meshes::sphere(16), glm::DVec3::new(5e5, 5.5e6, 100.0));
    let vertices = ball.positions.iter().map(|p| p.cast() + far);
    let mut file: String = vertices.map(|p| format!("v {} {} {}\n", p.x, p.y, p.z)).collect();
    file.extend(
        ball.triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1)),
    );
    let (mesh, origin) = meshes::load_with_origin((file + "v 0 0 0").as_bytes()).unwrap();
    assert!((origin - far).norm() < 1e-6);
    assert_eq!(mesh.triangles.len(), ball.triangles.len());
    assert!(mesh.positions.iter().all(|position| (position.norm() - 1.0).abs() < 1e-5));
}

#[test]
fn any_axis_can_be_stood_up_without_a_mirror() {
    let corner = vec3(1.0, 2.0, 3.0);
    let block = meshes::cuboid(Bounds { min: Vec3::zeros(), max: corner });
    for (up, expected) in [
        ("y", corner),
        ("Z", vec3(1.0, 3.0, -2.0)),
        ("-z", vec3(1.0, -3.0, 2.0)),
        ("-y", vec3(1.0, -2.0, -3.0)),
        ("+x", vec3(-2.0, 1.0, 3.0)),
    ] {
        let stood = block.clone().upright(up.parse().unwrap());
        assert_eq!(stood.bounds().center() * 2.0, expected, "{up}");
    }
    assert!("w".parse::<meshes::Up>().is_err());
}

/// Positive if the triangles face outwards.
fn volume(mesh: &Mesh) -> f32 {
    let cone = |[a, b, c]: [Vec3; 3]| a.dot(&b.cross(&c)) / 6.0;
    mesh.triangles.iter().map(|&triangle| cone(mesh.corners(triangle))).sum()
}

fn is_closed(mesh: &Mesh) -> bool {
    let mut edges = HashMap::new();
    for &triangle in &mesh.triangles {
        let [a, b, c] = mesh.corners(triangle).map(|p| p.map(|x| (x + 0.0).to_bits()));
        for edge in [(a, b), (b, c), (c, a)] {
            *edges.entry(edge).or_insert(0) += 1;
        }
    }
    edges.iter().all(|(&(a, b), count)| edges.get(&(b, a)) == Some(count))
}

#[test]
fn shapes_are_closed_and_have_the_volumes_of_their_formulas() {
    let block = Bounds { min: vec3(-1.0, 0.0, 1.0), max: vec3(1.0, 3.0, 5.0) };
    for (mesh, expected) in [
        (meshes::cuboid(block), 24.0),
        (meshes::sphere(64), 4.0 / 3.0 * PI),
        // Pappus: the area of the section, times the length of the path of its centre.
        (meshes::ring(96), 3.708 * 0.15 * 0.3 * 2.0 * PI * 0.85),
        (meshes::knot(256, 48), PI * 0.16 * 0.16 * 8.932),
    ] {
        assert!(is_closed(&mesh));
        assert!((volume(&mesh) / expected - 1.0).abs() < 0.01, "{} ≠ {expected}", volume(&mesh));
    }
}

#[test]
fn the_stag_is_closed_and_stands_on_the_ground() {
    let stag = meshes::stag();
    assert!(is_closed(&stag) && volume(&stag) > 0.0);
    assert!(stag.bounds().min.y.abs() < 0.005 && stag.triangles.len() > 40_000);
}

#[test]
fn normals_are_sharp_on_a_box_and_smooth_on_a_knot() {
    let cube = meshes::cuboid(Bounds { min: Vec3::zeros(), max: Vec3::repeat(1.0) });
    assert_eq!(cube.positions.len(), 24);
    assert!(cube.normals.iter().all(|normal| normal.amax() == 1.0));
    assert_eq!(meshes::knot(100, 16).positions.len(), 1600);
}

#[test]
fn a_stretched_mirror_image_keeps_its_outside_out() {
    let mesh = meshes::sphere(64).transformed(&glm::scaling(&vec3(-2.0, 1.0, 1.0)));
    assert!(volume(&mesh) > 8.0);
    for (p, normal) in mesh.positions.iter().zip(&mesh.normals) {
        assert!((vec3(p.x / 4.0, p.y, p.z).normalize() - normal).norm() < 1e-5);
    }
}

#[test]
fn a_fitted_mesh_stands_in_the_middle_of_its_place() {
    let place = Bounds { min: vec3(10.0, 1.0, -2.0), max: vec3(14.0, 9.0, 0.0) };
    let expected = Bounds { min: vec3(10.0, 1.0, -1.0), max: vec3(14.0, 5.0, -1.0) };
    assert_eq!(square().fitted(place).bounds(), expected);
}
