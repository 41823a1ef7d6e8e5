//! Scripts that work, scripts with mistakes, and scripts that the sandbox must stop.

use std::time::Duration;

use heightmap::{Heightmap, script};

fn run(source: &str) -> Heightmap {
    script::run(source, script::TIME_LIMIT).unwrap()
}

fn refusal(source: &str) -> String {
    script::run(source, script::TIME_LIMIT).unwrap_err().to_string()
}

#[test]
fn height_is_asked_in_metres_from_the_north_west() {
    let source = "columns, rows, cell = 3, 2.0, 10\nfunction height(x, y) return x + 100 * y end";
    for source in [source, &format!("\u{feff}{}", source.replace('\n', "\r\n"))] {
        let map = run(source);
        assert_eq!((map.columns, map.rows, map.cell), (3, 2, [10.0; 2]));
        assert_eq!(map.heights, [0.0, 10.0, 20.0, 1000.0, 1010.0, 1020.0]);
    }
}

#[test]
fn noise_is_repeatable_bounded_and_seeded() {
    let map = |call: &str| run(&format!("columns = 40 function height(x, y) return {call} end"));
    for call in ["noise(x / 9, y / 9, 1)", "fbm(x / 9, y / 9, 3, 1)", "ridged(x / 9, y / 9, 3, 1)"]
    {
        let noise = map(call);
        assert!((-1.0..-0.3).contains(&noise.lowest) && (0.3..=1.0).contains(&noise.highest));
        assert_eq!(noise, map(call));
        assert_ne!(noise, map(&call.replace("1)", "2)")));
    }
    assert_eq!(map("math.random()"), map("math.random()"));
}

#[test]
fn ordinary_lua_works() {
    let map = run("columns = 1
        local list = setmetatable({ 3, 1 }, { __index = { extra = 10 } })
        table.insert(list, 2)
        table.sort(list)
        local ok = pcall(error, 'caught')
        function height() return ok and 0 or list[3] + list.extra + #('ab'):rep(2) end");
    assert_eq!(map.heights, [17.0]);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (source, expected) in [
        ("\nx = = 1", "line 2: unexpected symbol near '='"),
        ("function height()\n\n return nil + 1 end", "line 3: attempt to perform arithmetic"),
        ("function height()\n return 1 + noise({}, 1) end", "line 2: bad argument #1"),
        ("\n\nfbm(0, 0, 99)", "line 3: fbm takes 1 to 16 octaves"),
        ("\ntable.insert(nil, 1)", "line 2: bad argument #1"),
        ("\nfunction height() end", "line 2: height(0, 0) is a nil value"),
        ("function height() return 0 / 0 end", "line 1: height(0, 0) is NaN"),
        ("local function f() return 1 + f() end\nf()", "line 1: stack overflow"),
        ("error('\\27[2J')", "line 1:  [2J"),
        ("", "the script must define `function height(x, y)`"),
        ("columns = 2.5", "`columns` cannot be 2.5"),
        ("cell = 'wide'", "`cell` is a string value"),
        ("columns, cell = 1, 0 function height() return 1 end", "a cell cannot measure 0 × 0 m"),
        ("columns = 1e9", "the map is 1000000000 × 1000000000 cells"),
    ] {
        assert!(refusal(source).starts_with(expected), "{source:?} gave {:?}", refusal(source));
    }
}

#[test]
fn files_processes_and_modules_are_out_of_reach() {
    for name in "io os package require dofile loadfile load debug coroutine string.dump".split(' ')
    {
        assert_eq!(refusal(&format!("assert({name}, 'absent')")), "line 1: absent");
    }
    assert!(refusal("\x1bLuaT").contains("binary chunk"));
}

#[test]
fn no_script_outlasts_its_time() {
    for (source, expected) in [
        ("while true do end", "line 1: still running"),
        ("columns = 4000 function height() return 0 end", "still running"),
        ("while true do pcall(function() while true do end end) end", "still running"),
        ("setmetatable({}, { __gc = function() while true do end end })", "__gc"),
        ("string.rep('', 1e18)", "at most"),
        ("table.insert(setmetatable({}, { __len = function() return 1e18 end }), 1, 0)", "plain"),
        ("('a'):rep(99):find(('a*'):rep(99) .. 'b')", "find"),
    ] {
        let error = script::run(source, Duration::from_millis(50)).unwrap_err().to_string();
        assert!(error.contains(expected), "{source:?} gave {error:?}");
    }
}

#[test]
fn no_script_outgrows_its_memory() {
    assert!(refusal("local s = 'x' while true do s = s .. s end").contains("128 MB"));
}

#[test]
fn the_baked_heights_are_the_scripts() {
    let fresh = run(include_str!("../../../../assets/heightmap.lua"));
    let baked = Heightmap::decode(include_bytes!("../../../../assets/heightmap.tif")).unwrap();
    assert!(
        (fresh.columns, fresh.rows, fresh.cell) == (baked.columns, baked.rows, baked.cell)
            && fresh.heights.iter().zip(&baked.heights).all(|(a, b)| (a - b).abs() < 0.01),
        "the script has changed: run \
         `cargo run -p heightmap --example bake -- assets/heightmap.lua assets/heightmap.tif`"
    );
}
