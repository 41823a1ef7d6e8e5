//! PNGs and GeoTIFFs, made here in the forms that mapping and painting programs save.

use std::io::Cursor;

use heightmap::{Heightmap, Hints, Unit};
use png::{BitDepth, ColorType};
use tiff::encoder::colortype::{self, Gray8, Gray16, Gray32Float, Gray64Float, GrayI16, RGB8};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, TiffValue};
use tiff::tags::Tag;

const HEIGHTS: [u8; 6] = [0, 10, 20, 30, 40, 250];

/// What a GeoTIFF says besides its heights. Empty fields are left out.
#[derive(Default)]
struct Tags<'a> {
    numbers: &'a [(Tag, &'a [f64])],
    keys: &'a [[u16; 2]],
    texts: &'a [(Tag, &'a str)],
    compression: Compression,
}

/// A TIFF three cells wide, in strips of one row.
fn striped<Colour: colortype::ColorType>(samples: &[Colour::Inner], tags: Tags) -> Vec<u8>
where
    [Colour::Inner]: TiffValue,
{
    let mut file = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut file).unwrap().with_compression(tags.compression);
    let rows = samples.len() / 3 / Colour::BITS_PER_SAMPLE.len();
    let mut image = tiff.new_image::<Colour>(3, rows as u32).unwrap();
    image.rows_per_strip(1).unwrap();
    for &(tag, numbers) in tags.numbers {
        image.encoder().write_tag(tag, numbers).unwrap();
    }
    for &(tag, text) in tags.texts {
        image.encoder().write_tag(tag, text).unwrap();
    }
    let mut keys = vec![1, 1, 0, tags.keys.len() as u16];
    keys.extend(tags.keys.iter().flat_map(|&[name, value]| [name, 0, 1, value]));
    image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
    image.write_data(samples).unwrap();
    file.into_inner()
}

/// A TIFF of 2 × 2 square tiles, which holds the given ones and leaves out the rest.
fn tiled(columns: u32, rows: u32, side: u32, tiles: &[[u8; 256]]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut file).unwrap();
    let mut directory = tiff.image_directory().unwrap();
    let (mut offsets, mut sizes) = ([0; 4], [0u32; 4]);
    for (index, tile) in tiles.iter().enumerate() {
        (offsets[index], sizes[index]) = (directory.write_data(&tile[..]).unwrap() as u32, 256);
    }
    directory.write_tag(Tag::ImageWidth, columns).unwrap();
    directory.write_tag(Tag::ImageLength, rows).unwrap();
    directory.write_tag(Tag::BitsPerSample, 8u16).unwrap();
    directory.write_tag(Tag::PhotometricInterpretation, 1u16).unwrap();
    directory.write_tag(Tag::TileWidth, side).unwrap();
    directory.write_tag(Tag::TileLength, side).unwrap();
    directory.write_tag(Tag::TileOffsets, &offsets[..]).unwrap();
    directory.write_tag(Tag::TileByteCounts, &sizes[..]).unwrap();
    directory.finish().unwrap();
    file.into_inner()
}

/// A PNG three cells wide and two high.
fn png(colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 2);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(HEIGHTS.map(|grey| [grey; 3]).concat());
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

fn every_form() -> Vec<Vec<u8>> {
    let packed = |compression| Tags { compression, ..Tags::default() };
    let numbers = [(Tag::ModelPixelScaleTag, &[30.0, 30.0, 0.0][..])];
    vec![
        png(ColorType::Grayscale, BitDepth::Eight, &HEIGHTS),
        png(ColorType::Grayscale, BitDepth::Sixteen, &HEIGHTS.map(|h| [0, h]).concat()),
        png(ColorType::GrayscaleAlpha, BitDepth::Eight, &HEIGHTS.map(|h| [h, 255]).concat()),
        png(ColorType::Rgb, BitDepth::Eight, &HEIGHTS.map(|h| [h; 3]).concat()),
        png(ColorType::Indexed, BitDepth::Eight, &[0, 1, 2, 3, 4, 5]),
        striped::<Gray8>(&HEIGHTS, packed(Compression::Packbits)),
        striped::<GrayI16>(&HEIGHTS.map(i16::from), packed(Compression::Lzw)),
        striped::<Gray32Float>(
            &HEIGHTS.map(f32::from),
            packed(Compression::Deflate(DeflateLevel::Fast)),
        ),
        striped::<Gray64Float>(
            &HEIGHTS.map(f64::from),
            Tags { numbers: &numbers, keys: &[[1024, 1]], ..Tags::default() },
        ),
    ]
}

fn decode(file: &[u8]) -> Heightmap {
    Heightmap::decode(file).unwrap()
}

fn refusal(file: &[u8]) -> String {
    format!("{:#}", Heightmap::decode(file).unwrap_err())
}

#[test]
fn every_form_gives_the_same_heights() {
    for map in every_form().iter().map(|file| decode(file)) {
        assert_eq!((map.columns, map.rows, map.lowest, map.highest), (3, 2, 0.0, 250.0));
        assert_eq!(map.heights, HEIGHTS.map(f32::from));
    }
}

#[test]
fn tiles_are_put_in_place_and_cropped() {
    let tile = |first: u8| std::array::from_fn(|i| first + (i % 16 + i / 16) as u8);
    let map = decode(&tiled(19, 17, 16, &[tile(0), tile(100), tile(200)]));
    let at = |column: usize, row: usize| map.heights[row * 19 + column];
    assert_eq!([at(3, 2), at(18, 15), at(5, 16)], [5.0, 117.0, 205.0]);
    assert!(at(16, 16).is_nan());
}

#[test]
fn no_data_becomes_nan() {
    let tagged = |text| [(Tag::GdalNodata, text)];
    let tags = |texts| Tags { texts, ..Tags::default() };
    let (seven, least, nan) = (tagged("7"), tagged("-3.4028234663852886e+38"), tagged("nan"));
    for file in [
        striped::<GrayI16>(&[1, 7, 2], tags(&seven)),
        striped::<GrayI16>(&[1, 32767, 2], tags(&[])),
        striped::<GrayI16>(&[1, -32767, 2], tags(&seven)),
        striped::<Gray32Float>(&[1.0, -99999.0, 2.0], tags(&[])),
        striped::<Gray32Float>(&[1.0, -9999.0, 2.0], tags(&[])),
        striped::<Gray32Float>(&[1.0, f32::MIN, 2.0], tags(&least)),
        striped::<Gray32Float>(&[1.0, f32::NAN, 2.0], tags(&nan)),
        png(ColorType::GrayscaleAlpha, BitDepth::Eight, &[1, 9, 77, 0, 2, 9].repeat(2)),
    ] {
        let map = decode(&file);
        assert!(map.heights[1].is_nan());
        assert_eq!((map.lowest, map.highest), (1.0, 2.0));
    }
    assert_eq!(decode(&striped::<Gray16>(&[1, 32767, 2], tags(&[]))).highest, 32767.0);
    let trench = decode(&striped::<GrayI16>(&[-9980, -9999, -9900], tags(&[])));
    assert_eq!(trench.lowest, -9999.0);
}

#[test]
fn cells_and_heights_are_converted_to_metres() {
    let arc_second = 1.0 / 3600.0;
    // The keys, the file's cell and northing, and then the cell and the peak in metres.
    let cases = [
        (&[[1024, 1], [3076, 9001]][..], 30.0, 4e6, [30.0, 30.0], 250.0),
        (&[[1024, 1], [3076, 9002]], 10.0, 4e6, [3.048, 3.048], 76.2),
        (&[[1024, 1], [3076, 9002], [4099, 9001]], 10.0, 4e6, [3.048, 3.048], 250.0),
        // At 60° north a degree is 55,800 m eastwards and 111,412 m southwards.
        (&[[1024, 2]], arc_second, 60.0, [15.5, 30.948], 250.0),
        (&[], arc_second, 60.0, [15.5, 30.948], 250.0),
        (&[[1024, 1], [3072, 3857]], 30.0, 8_399_738.0, [15.0, 15.0], 250.0),
        (&[[1024, 1], [3072, 3785]], 30.0, 8_399_738.0, [15.0, 15.0], 250.0),
        (&[[1024, 1], [3075, 7]], 30.0, 8_399_738.0, [15.0, 15.0], 250.0),
        (&[[1024, 1], [3072, 4087]], 30.0, 6_679_169.0, [15.0, 30.0], 250.0),
        // Long Island's grid is in feet, and NAVD88 comes in both units, and as depths.
        (&[[1024, 1], [3072, 2263]], 10.0, 2e5, [3.048, 3.048], 76.2),
        (&[[1024, 1], [3072, 2263], [4096, 5703]], 10.0, 2e5, [3.048, 3.048], 250.0),
        (&[[1024, 1], [3072, 26918], [4096, 8228]], 10.0, 4e6, [10.0, 10.0], 76.2),
        (&[[1024, 1], [3072, 26918], [4096, 6357]], 10.0, 4e6, [10.0, 10.0], 0.0),
    ];
    for (keys, cell, north, [east, south], peak) in cases {
        let numbers = [
            (Tag::ModelPixelScaleTag, &[cell, cell, 0.0][..]),
            (Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 10.0, north, 0.0]),
        ];
        let tags = Tags { numbers: &numbers, keys, ..Tags::default() };
        let map = decode(&striped::<Gray8>(&HEIGHTS, tags));
        let errors = [map.cell[0] - east, map.cell[1] - south, map.highest - peak];
        assert!(errors.iter().all(|error| error.abs() < 0.002), "{keys:?}: {errors:?}");
    }

    let texts = [(Tag::Unknown(42112), r#"<Item name="SCALE" sample="0" role="scale">0.1</Item>"#)];
    let decimetres = striped::<Gray8>(&HEIGHTS, Tags { texts: &texts, ..Tags::default() });
    assert_eq!(decode(&decimetres).highest, 25.0);
}

#[test]
fn the_files_beside_a_picture_give_its_scale() {
    let picture = png(ColorType::Grayscale, BitDepth::Eight, &HEIGHTS);
    let read = |hints| Heightmap::decode_with(&picture, &hints).map(|map| (map.cell, map.highest));
    let placed =
        || Hints { world_file: Some("2,5\r\n0\r\n0\r\n-5\r\n9\r\n9".into()), ..Hints::default() };
    assert_eq!(read(placed()).unwrap(), ([2.5, 5.0], 250.0));
    assert_eq!(read(Hints { unit: Some(Unit(0.5)), ..placed() }).unwrap(), ([2.5, 5.0], 125.0));

    let system = |name| {
        let text = format!(
            r#"PROJCS["a",GEOGCS["b",UNIT["Degree",0.01745]],PROJECTION["{name}"],UNIT["c",2.0]],
               VERTCS["d",UNIT["e",4.0]]"#
        );
        Hints { projection: Some(text), ..placed() }
    };
    assert_eq!(read(system("Transverse_Mercator")).unwrap(), ([5.0, 10.0], 1000.0));
    assert!(format!("{:#}", read(system("Sinusoidal")).unwrap_err()).contains("gdalwarp"));

    let band = |unit| {
        let xml = format!(
            r#"<PAMDataset><GeoTransform>0, 3, 0, 0, 0, -4</GeoTransform><PAMRasterBand band="1">
               <NoDataValue>2.5E+02</NoDataValue><UnitType>{unit}</UnitType></PAMRasterBand></PAMDataset>"#
        );
        Hints { auxiliary: Some(xml), ..Hints::default() }
    };
    assert_eq!(read(band("Kilometers")).unwrap(), ([3.0, 4.0], 40_000.0));
    assert!(read(band("fathom")).unwrap_err().to_string().contains("--set unit="));
    assert_eq!(read(Hints { unit: Some(Unit(2.0)), ..band("fathom") }).unwrap().1, 80.0);
}

#[test]
fn units_are_known_by_their_names() {
    for (names, unit) in [
        (&["m", "Meter", "metres above sea level", "1"][..], Unit::METRE),
        (&["ft", "Feet", "international foot", "0.3048"], Unit::FOOT),
        (&["us-ft", "ftUS", "Foot_US", "US survey foot"], Unit::SURVEY_FOOT),
    ] {
        names.iter().for_each(|name| assert_eq!(name.parse::<Unit>().unwrap(), unit, "{name}"));
    }
    assert!(["", "0", "nan", "0.1 m", "K"].iter().all(|name| name.parse::<Unit>().is_err()));
}

#[test]
fn north_ends_up_at_the_top() {
    let file = |turn| {
        let matrix = [5.0, turn, 0.0, 0.0, turn, 7.0, 0.0, 0.0];
        let numbers = [(Tag::ModelTransformationTag, &matrix[..])];
        striped::<Gray8>(&HEIGHTS, Tags { numbers: &numbers, ..Tags::default() })
    };
    let map = decode(&file(0.0));
    assert_eq!((map.cell, map.heights), ([5.0, 7.0], vec![30.0, 40.0, 250.0, 0.0, 10.0, 20.0]));
    assert!(refusal(&file(1.0)).contains("rotated"));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let huge_png = |side| {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, side, side).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
        drop(writer);
        file
    };
    for (file, cause) in [
        (vec![], "empty"),
        (b"GIF89a".to_vec(), "neither"),
        (png(ColorType::Rgb, BitDepth::Eight, &[1, 20, 3].repeat(6)), "in colour"),
        (striped::<RGB8>(&[0; 9], Tags::default()), "one band"),
        (striped::<GrayI16>(&[32767; 3], Tags::default()), "no cell has a height"),
        (huge_png(60_000), "the limits are"),
        (huge_png(16_384), "too small to hold"),
        (tiled(60_000, 60_000, 30_000, &[[0; 256]]), "the limits are"),
        (tiled(16_384, 16_384, 8192, &[[0; 256]]), "too small to hold"),
    ] {
        assert!(refusal(&file).contains(cause), "{:?} lacks {cause:?}", refusal(&file));
    }
}

#[test]
fn damage_never_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    for file in every_form().into_iter().chain([tiled(19, 17, 16, &[[1; 256]; 4])]) {
        assert!(refusal(&file[..file.len() / 2]).contains("cut short"));
        for _ in 0..3000 {
            let mut file = file.clone();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..file.len());
                file[at] = [0, 1, 255, random.u8(..)][random.usize(..4)];
            }
            if let Ok(map) = Heightmap::decode(&file) {
                assert_eq!(map.heights.len(), map.columns * map.rows);
            }
        }
    }
}
