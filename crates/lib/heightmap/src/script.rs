//! Terrain from a Lua script, which may have come from anyone.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use fastnoise_lite::{FastNoiseLite, FractalType};
use files::text::quoted;
use mlua::chunk::ChunkMode;
use mlua::{BString, HookTriggers, Lua, LuaOptions, StdLib, Table, Value, VmState};

use crate::limits::reserve;
use crate::map::Heightmap;

/// How long a script may take over the whole terrain.
pub const TIME_LIMIT: Duration = Duration::from_secs(10);
const MEMORY_LIMIT_MB: usize = 128;
const MAX_CELLS: usize = 4097 * 4097;
const MAX_PRINTED_LINES: usize = 100;
const MAX_OCTAVES: i32 = 16;

/// What Lua calls the script in its messages.
const NAME: &str = "script";

/// Runs a script, and asks its `height` function about every cell.
pub fn run(source: &str, time_limit: Duration) -> Result<Heightmap> {
    let lua = sandbox(time_limit).map_err(explain)?;
    // Lua trusts compiled code, so only text is let in.
    let script = lua.load(source.trim_start_matches('\u{feff}')).set_mode(ChunkMode::Text);
    script.set_name(format!("={NAME}")).exec().map_err(explain)?;

    let global = |name| lua.globals().raw_get::<Value>(name).map_err(explain);
    let setting = |name, default| match global(name)? {
        Value::Nil => Ok(default),
        value => number(&value).ok_or_else(|| anyhow!("`{name}` is {}", describe(&value))),
    };
    let count = |name, default| {
        let count = setting(name, default)?;
        ensure!(count >= 1.0 && count.fract() == 0.0, "`{name}` cannot be {count}");
        Ok(count as usize)
    };
    let columns = count("columns", 257.0)?;
    let rows = count("rows", columns as f64)?;
    let cell = setting("cell", 1.0)?;
    ensure!(
        columns.saturating_mul(rows) <= MAX_CELLS,
        "the map is {columns} × {rows} cells; a script may make at most 4097 × 4097"
    );
    let Value::Function(height) = global("height")? else {
        bail!("the script must define `function height(x, y)`, without `local`");
    };

    let mut heights = reserve(columns, rows)?;
    for index in 0..columns * rows {
        let (x, y) = ((index % columns) as f64 * cell, (index / columns) as f64 * cell);
        let value: Value = height.call((x, y)).map_err(explain)?;
        let Some(height) = number(&value) else {
            let line = height.info().line_defined.unwrap_or(1);
            bail!("line {line}: height({x}, {y}) is {}", describe(&value));
        };
        heights.push(height as f32);
    }
    Heightmap::new(heights, columns, Some([cell as f32; 2]))
}

fn number(value: &Value) -> Option<f64> {
    let number = value.as_f64().or(value.as_i64().map(|whole| whole as f64));
    number.filter(|number| number.abs() < 1e30)
}

fn describe(value: &Value) -> String {
    match value.as_f64() {
        Some(number) => format!("{number:e}, where a finite number is needed"),
        None => format!("a {} value, where a number is needed", value.type_name()),
    }
}

fn sandbox(time_limit: Duration) -> mlua::Result<Lua> {
    let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE, LuaOptions::new())?;
    lua.set_memory_limit(MEMORY_LIMIT_MB << 20)?;

    let deadline = Instant::now() + time_limit;
    let check_clock = move |lua: &Lua| {
        if Instant::now() < deadline {
            return Ok(());
        }
        let message = format!("still running after {time_limit:?}, which is the limit");
        Err(mlua::Error::runtime(lua.traceback(Some(&message), 0)?.to_string_lossy()))
    };
    let often = HookTriggers::new().every_nth_instruction(200);
    lua.set_hook(often, move |lua, _| check_clock(lua).map(|()| VmState::Continue))?;

    let printed = Cell::new(0);
    let show = move |_: &Lua, line: BString| {
        if printed.replace(printed.get() + 1) < MAX_PRINTED_LINES {
            eprintln!("{}", quoted(&line.to_string()));
        }
        Ok(())
    };
    let has_own_length = |_: &Lua, list: Table| match list.metatable() {
        Some(metatable) => Ok(!metatable.raw_get::<Value>("__len")?.is_nil()),
        None => Ok(false),
    };
    lua.load(include_str!("sandbox.lua")).set_name("=sandbox").call::<()>((
        lua.create_function(move |lua, ()| check_clock(lua))?,
        lua.create_function(show)?,
        lua.create_function(has_own_length)?,
    ))?;

    let simplex = |_: &Lua, (x, y, seed)| Ok(noise(FractalType::None, 1, seed, x, y));
    lua.globals().set("noise", lua.create_function(simplex)?)?;
    for (name, kind) in [("fbm", FractalType::FBm), ("ridged", FractalType::Ridged)] {
        let fractal = move |_: &Lua, (x, y, octaves, seed): (_, _, Option<i32>, _)| match octaves
            .unwrap_or(5)
        {
            octaves @ 1..=MAX_OCTAVES => Ok(noise(kind, octaves, seed, x, y)),
            _ => Err(mlua::Error::runtime(format!("{name} takes 1 to {MAX_OCTAVES} octaves"))),
        };
        lua.globals().set(name, lua.create_function(fractal)?)?;
    }
    Ok(lua)
}

fn noise(kind: FractalType, octaves: i32, seed: Option<i32>, x: f32, y: f32) -> f32 {
    let mut noise = FastNoiseLite::with_seed(seed.unwrap_or(0));
    noise.set_frequency(Some(1.0));
    noise.set_fractal_type(Some(kind));
    noise.set_fractal_octaves(Some(octaves));
    noise.get_noise_2d(x, y).clamp(-1.0, 1.0)
}

/// Boils Lua's message and traceback down to the script's line and the cause.
fn explain(error: mlua::Error) -> anyhow::Error {
    let report = error.to_string();
    let line_of = |rest: &str| rest.split_once(':')?.0.parse::<u32>().ok();
    let line = report.split(&format!("{NAME}:")).skip(1).find_map(line_of);

    let mut cause = &error;
    while let mlua::Error::CallbackError { cause: inner, .. } = cause {
        cause = inner;
    }
    let first_line = |text: &str| quoted(text.lines().next().unwrap_or_default());
    let message = match cause {
        mlua::Error::MemoryError(_) => format!("out of memory: the limit is {MEMORY_LIMIT_MB} MB"),
        mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => {
            let located = text.starts_with(NAME) || text.starts_with("sandbox");
            first_line(text.split_once(": ").filter(|_| located).map_or(text, |(_, rest)| rest))
        }
        other => first_line(&other.to_string()),
    };
    match line {
        Some(line) => anyhow!("line {line}: {message}"),
        None => anyhow!(message),
    }
}
