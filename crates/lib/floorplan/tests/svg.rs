//! Drawings as programs save them, and files that are no drawing.

use floorplan::svg::{self, Drawing};
use floorplan::{Plan, Point, Room, Wall, wall};

const ROOM: &str = r#"viewBox="0 0 100 100""#;
const LINE: &str = r#"<line x1="60" y1="40" x2="60" y2="60" stroke="black"/>"#;
const WALL: Wall = wall(60.0, 40.0, 60.0, 60.0);

fn file(attributes: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         {attributes}>\n{body}\n</svg>"
    )
}

fn read(attributes: &str, body: &str) -> Drawing {
    Drawing::read(file(attributes, body).as_bytes()).unwrap()
}

fn room(x: f64, y: f64, width: f64, height: f64) -> Room {
    Room::new(Point::new(x, y), Point::new(x + width, y + height)).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let message = Drawing::read(bytes.as_ref()).unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not mention {cause:?}");
}

#[test]
fn the_view_box_is_the_room_whatever_the_page() {
    for page in [
        "",
        r#"width="210mm" height="297mm""#,
        r#"width="100%""#,
        r#"height="7in""#,
        r#"width="100vw" height="calc(100vh - 2rem)""#,
        r#"style="transform: scale(2)""#,
    ] {
        let drawing = read(&format!(r#"{page} viewBox="-10 5 100 80""#), LINE);
        assert_eq!(drawing.room, room(-10.0, 5.0, 100.0, 80.0), "{page}");
        assert_eq!(drawing.walls(), [WALL], "{page}");
    }
}

#[test]
fn without_a_view_box_the_room_is_the_page_or_a_frame() {
    assert_eq!(read(r#"width="2in" height="100""#, LINE).room, room(0.0, 0.0, 192.0, 100.0));
    let framed = read("", r#"<rect x="-30" y="10" width="100" height="40"/>"#);
    assert_eq!(framed.room, room(-35.0, 5.0, 110.0, 50.0));
    assert_eq!(framed.walls()[0], wall(-30.0, 10.0, 70.0, 10.0));
    assert_eq!(read("", LINE).room, room(59.0, 39.0, 2.0, 22.0));
}

#[test]
fn one_wall_can_be_written_in_many_ways() {
    for body in [
        r#"<line x1="60" y1="40" x2="60" y2="60"/>"#,
        r#"<line x1="60%" y1="30pt" x2="60px" y2="45pt" fill="none" stroke="red"/>"#,
        r#"<path d="m60,40v20"/>"#,
        r#"<polyline points="6e1,40 60,60"/>"#,
        r#"<g transform="translate(50 40)"><g transform="scale(2)"><path d="M5 0V10"/></g></g>"#,
        r#"<path transform="matrix(0 1 -1 0 100 0)" d="M40 40H60"/>"#,
        r##"<defs><path id="a" d="M0 0V20"/></defs><use xlink:href="#a" x="60" y="40"/>"##,
        r#"<svg x="50" width="50" height="100" viewBox="0 0 5 10"><path d="M1 4V6"/></svg>"#,
        r#"<path d="M60 40V60"/><g style="display:none"><circle r="9"/></g>"#,
        r#"<path d="M60 40V60"/><circle r="9" visibility="hidden"/>"#,
        r#"<marker id="m"><circle r="1"/></marker><path d="M60 40V60" style="marker-end:url(#m)"/>"#,
        r#"<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><path d="M60 40V60" filter="url(#f)"/>"#,
        r#"<clipPath id="c"/><mask id="m"/><g clip-path="url(#c)"><path d="M60 40V60" mask="url(#m)"/></g>"#,
        r#"<path d="M50 40V60" style="transform: translate(10px, 0px)"/>"#,
        r#"<path d="M40 0H60" style="transform: translateX(45pt) rotate(.25turn)"/>"#,
        r#"<path d="M60 40V60" transform="scale(2)" style="transform: none"/>"#,
        r#"<path d="M20 40V60" style="transform: scaleX(-1); transform-origin: 40px 0"/>"#,
        r#"<style>@keyframes a { to { transform: translate(5%) } } /* { */
           g > .a { --x: calc((1px)); transform: translate3d(10px, 0, 0) !important }</style>
           <g><path class="a" d="M50 40V60"/></g>"#,
        r#"<path d="M60 40V60" fill="none" style="stroke: light-dark(rgb(0, 0, 0), rgb(9, 9, 9))"/>"#,
        r#"<path d="M60 40V60" fill="none" stroke="var(--ink)"/>"#,
    ] {
        let [[from, to]] = read(ROOM, body).walls()[..] else { panic!("not one wall: {body}") };
        assert!((from - WALL[0]).length() + (to - WALL[1]).length() < 1e-9, "{body}");
    }
}

#[test]
fn what_cannot_be_seen_is_no_wall() {
    for paint in [
        r#"fill="none" stroke="none" pointer-events="all""#,
        r#"fill="transparent""#,
        r#"fill="rgba(0, 0, 0, 0)""#,
        r#"fill-opacity="0" stroke="red" stroke-opacity="0""#,
        r#"fill="none" stroke="red" stroke-width="0""#,
        r#"opacity="0""#,
        r#"style="font: 1px 'a b'; --a: b(c(d)); fill: light-dark(transparent, red)""#,
    ] {
        let body =
            format!(r#"{LINE}<rect width="9" height="9" {paint}/><g {paint}><circle r="9"/></g>"#);
        assert_eq!(read(ROOM, &body).walls(), [WALL], "{paint}");
    }
}

#[test]
fn a_drawing_that_is_all_off_the_page_is_refused() {
    let (background, away) = (r#"<rect width="100" height="100"/>"#, r#"<circle cx="200" r="9"/>"#);
    assert_refused(file(r#"width="100" height="100""#, away), "off the page");
    assert_refused(file(ROOM, &format!("{background}{away}")), "off the page");
    assert_eq!(read(ROOM, &format!("{LINE}{away}")).walls()[0], WALL);
    assert_eq!(read(ROOM, background).walls().len(), 4);
}

#[test]
fn css_that_we_cannot_follow_is_refused_by_name() {
    for css in ["transform: translate(50%)", "transform-box: fill-box", "rotate: 9deg"] {
        assert_refused(
            file(ROOM, &format!(r#"<g style="{css}">{LINE}</g>"#)),
            &format!("line 2: the CSS `{css}`"),
        );
    }
}

#[test]
fn files_may_be_saved_in_many_ways() {
    let plain = file(ROOM, LINE);
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let illustrator = format!(
        "<?xml version=\"1.0\"?><!DOCTYPE svg [<!ENTITY x \"60\">]>{}",
        plain.replace("\"60\"", "\"&x;\"")
    );
    for bytes in [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into_bytes(),
        utf16,
        [b"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><!-- caf\xe9 -->", plain.as_bytes()]
            .concat(),
        illustrator.into_bytes(),
        format!("<svg {ROOM}>{LINE}</svg>").into_bytes(),
    ] {
        assert_eq!(Drawing::read(&bytes).unwrap().walls(), [WALL]);
    }
}

#[test]
fn a_curve_becomes_a_closed_chain_of_walls_close_to_it() {
    let walls = read(ROOM, r#"<circle cx="5" cy="5" r="4" transform="scale(10)"/>"#).walls();
    assert!(walls.len() < 200, "{} walls", walls.len());
    for (&[from, to], next) in walls.iter().zip(walls.iter().cycle().skip(1)) {
        assert_eq!(to, next[0]);
        let radius = ((from + to) * 0.5 - Point::new(50.0, 50.0)).length();
        assert!((radius - 40.0).abs() < 0.04, "{radius}");
    }
}

#[test]
fn a_drawing_opens_no_other_file() {
    let other = concat!(env!("CARGO_TARGET_TMPDIR"), "/other.svg");
    std::fs::write(other, file(ROOM, r#"<circle id="c" r="9"/>"#)).unwrap();
    let body =
        format!(r#"{LINE}<image href="{other}" width="9" height="9"/><use href="{other}#c"/>"#);
    let drawing = read(ROOM, &body);
    assert_eq!(drawing.walls(), [WALL]);
    assert!(drawing.has_text_or_images);
    let entity = format!("<!DOCTYPE svg [<!ENTITY x SYSTEM \"{other}\">]>{}", file(ROOM, "&x;"));
    assert_refused(entity, "unknown entity");
}

#[test]
fn what_is_not_svg_is_refused() {
    assert_refused("", "not an SVG file");
    assert_refused(b"\x89PNG\r\n\x1a\n", "not an SVG file");
    assert_refused("<html><body/></html>", "starts with <html>");
    assert_refused(&file(ROOM, LINE)[..130], "not an SVG file");
    assert_refused([0x1f, 0x8b, 8], "compressed");
    assert_refused(file("", ""), "no room");
}

#[test]
fn coordinates_that_are_not_finite_are_refused_with_their_line() {
    for number in ["NaN", "inf", "-Infinity", "1e999", "1e39"] {
        for body in [
            format!(r#"<line x2="{number}"/>"#),
            format!(r#"<path d="M0 0L9 9L{number} 1"/>"#),
            format!(r#"<polygon points="0,0 9,9 {number},1"/>"#),
            format!(r#"<g transform="scale({number})">{LINE}</g>"#),
        ] {
            assert_refused(file(ROOM, &body), "line 2: ");
        }
        assert_refused(file(&format!(r#"viewBox="0 0 {number} 9""#), LINE), "not finite");
    }
    assert_refused(file(ROOM, r#"<path transform="scale(1e30)" d="M0 0L1e30 1"/>"#), "not finite");
}

#[test]
fn small_files_that_would_take_all_the_stack_or_memory_are_refused() {
    let nested = |depth| file(ROOM, &("<g>".repeat(depth) + LINE + &"</g>".repeat(depth)));
    assert_eq!(Drawing::read(nested(90).as_bytes()).unwrap().walls(), [WALL]);
    assert_refused(nested(100_000), "deep");
    assert_refused(file(ROOM, r##"<g id="a"><use href="#a"/></g>"##), "deep");
    let doubling =
        |i| format!(r##"<g id="g{}"><use href="#g{i}"/><use href="#g{i}"/></g>"##, i + 1);
    let body = format!(r#"<g id="g0">{LINE}</g>{}"#, (0..40).map(doubling).collect::<String>());
    assert_refused(file(ROOM, &body), "every copy");
    let entity = |length| format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "a".repeat(length));
    let body = file(ROOM, &(r#"<g class="x&a;"/>"#.repeat(5000) + LINE));
    assert_eq!(Drawing::read((entity(100) + &body).as_bytes()).unwrap().walls(), [WALL]);
    assert_refused(entity(100_000) + &body, "every copy");
}

#[test]
fn damaged_files_give_a_plan_or_an_error() {
    let body = r##"<g id="a" transform="rotate(30 5 5)"><path d="M1 2C9 8 70 6 50 40A9 8 0 1 1 3 3z"/>
        </g><use href="#a" x="20"/><rect x="5" y="5" width="50" height="50" rx="4"/>"##;
    let original = file(&format!(r#"width="5cm" {ROOM}"#), body).into_bytes();
    let mut random = fastrand::Rng::with_seed(3);
    let mut loaded = 0;
    for _ in 0..2000 {
        let mut bytes = original.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(80..bytes.len());
            let damage = ["", "-", "e9", "e30", "0", ".", " ", "\"", "<", "%", "é"];
            bytes.splice(at..at + random.usize(..2), random.choice(damage).unwrap().bytes());
        }
        if let Ok(drawing) = Drawing::read(&bytes) {
            loaded += usize::from(Plan::new(drawing.room, &drawing.walls()).is_ok());
        }
    }
    assert!((100..1900).contains(&loaded), "{loaded} of 2000 loaded");
}

#[test]
fn an_exported_polygon_reads_back() {
    let corners = [Point::new(-4.5, 1.0), Point::new(20.0, 1.0), Point::new(7.0, 30.25)];
    let room = room(-5.0, 0.0, 50.0, 40.0);
    let drawing = Drawing::read(svg::polygon(room, &corners).as_bytes()).unwrap();
    assert_eq!(drawing.room, room);
    assert_eq!(drawing.walls().iter().map(|wall| wall[0]).collect::<Vec<_>>(), corners);
}
