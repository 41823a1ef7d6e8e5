//! Files as GDAL saves them. Each TIFF has a wall 105 m high, on cells of 10 m.

use std::path::Path;

use heightmap::{Heightmap, Hints};

fn open(name: &str) -> Heightmap {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name);
    let hints = Hints::beside(&file, |path| Ok(std::fs::read_to_string(path)?)).unwrap();
    let map = Heightmap::decode_with(&std::fs::read(file).unwrap(), &hints);
    map.unwrap_or_else(|error| panic!("{name}: {error:#}"))
}

#[test]
fn every_file_has_the_same_wall() {
    for (name, unit) in [
        ("alpha-band.tif", "metres"),
        ("band-unit-feet.tif", "feet"),
        ("lzw-tiled.tif", "metres"),
        ("mercator-3395.tif", "metres"),
        ("metres-grid-feet-heights.tif", "US survey feet"),
        ("min-is-white.tif", "metres"),
        ("untagged-32767.tif", "metres"),
        ("world-file.tif", "metres"),
    ] {
        let map = open(name);
        assert_eq!(map.unit.to_string(), unit, "{name}");
        assert!(map.cell.iter().all(|side| (side - 10.0).abs() < 0.07), "{name}: {:?}", map.cell);
        assert!((map.highest - map.lowest - 105.0).abs() < 0.01, "{name}: {}", map.highest);
        let on_wall = map.heights.iter().filter(|&&height| height == map.highest).count();
        assert!(on_wall < map.heights.len() / 4, "{name} is upside down");
    }
}

#[test]
fn a_slight_tint_is_still_grey() {
    let map = open("nearly-grey.png");
    assert!(map.heights.iter().all(|height| (0.0..=255.0).contains(height)));
}
