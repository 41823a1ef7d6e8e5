//! The state that bears on a call, in GL's own words.

use glow::*;
use probe::capture::{Setting, Settings};

use crate::gl::names;
use crate::gl::state::{State, Stencil};

pub fn describe(state: &State) -> Settings {
    let when_on = |switch, words: String| state.is_on(switch).then_some(words);
    let [factor, units] = state.polygon_offset;
    let [x, y, width, height] = state.scissor;
    let [red, green, blue, alpha] = state.colour_mask;
    let (culled, front) = (names::polygon(state.cull_face), names::polygon(state.front_face));
    let keeps_stencil = state.stencil.iter().all(|face| face.ops == [KEEP; 3]);
    let masks_stencil = state.stencil.iter().any(|face| face.write_mask as u8 != 0xff);

    let test = |Stencil { func, reference, read_mask, .. }| {
        format!("(`{}`, {reference}, {:#x})", names::comparison(func), read_mask as u8)
    };
    let ops = |face: Stencil| format!("(`{}`)", face.ops.map(names::stencil_op).join("`, `"));
    let mask = |face: Stencil| format!("{:#x}", face.write_mask as u8);
    let by_face = |call: &str, words: &dyn Fn(Stencil) -> String| match state.stencil.map(words) {
        [front, back] if front == back => format!("`{call}` is {front}"),
        [front, back] => format!("`{call}` is {front} for front faces and {back} for back ones"),
    };
    let depth_func = names::comparison(state.depth_func);

    let settings = [
        (Setting::DepthClamp, when_on(DEPTH_CLAMP, "`DEPTH_CLAMP` is on".into())),
        (
            Setting::Culling,
            when_on(
                CULL_FACE,
                format!("`CULL_FACE` is on, for `{culled}` faces, with `{front}` as the front"),
            ),
        ),
        (
            Setting::PolygonMode,
            (state.polygon_mode.filter(|&mode| mode != FILL))
                .map(|mode| format!("`polygon_mode` is `{}`", names::polygon(mode))),
        ),
        (
            Setting::PolygonOffset,
            when_on(POLYGON_OFFSET_FILL, format!("`polygon_offset` is ({factor}, {units})")),
        ),
        (
            Setting::Scissor,
            when_on(SCISSOR_TEST, format!("`scissor` is ({x}, {y}, {width}, {height})")),
        ),
        (
            Setting::StencilTest,
            when_on(
                STENCIL_TEST,
                format!("`STENCIL_TEST` is on, and {}", by_face("stencil_func", &test)),
            ),
        ),
        (
            Setting::StencilOp,
            when_on(STENCIL_TEST, by_face("stencil_op", &ops)).filter(|_| !keeps_stencil),
        ),
        (Setting::StencilMask, masks_stencil.then(|| by_face("stencil_mask", &mask))),
        (
            Setting::DepthTest,
            when_on(DEPTH_TEST, format!("`DEPTH_TEST` is on, and `depth_func` is `{depth_func}`")),
        ),
        (Setting::DepthMask, (!state.depth_mask).then(|| "`depth_mask` is false".into())),
        (Setting::Blending, when_on(BLEND, blending(state))),
        (
            Setting::ColourMask,
            (state.colour_mask != [true; 4])
                .then(|| format!("`color_mask` is ({red}, {green}, {blue}, {alpha})")),
        ),
    ];
    let changed = settings.into_iter().filter_map(|(setting, words)| Some((setting, words?)));
    Settings { viewport: state.viewport, changed: changed.collect() }
}

fn blending(state: &State) -> String {
    let factors = state.blend_factors.map(names::blending);
    let (call, factors) = match factors[..2] == factors[2..] {
        true => ("blend_func", &factors[..2]),
        false => ("blend_func_separate", &factors[..]),
    };
    let equation = match state.blend_equations {
        [FUNC_ADD, FUNC_ADD] => String::new(),
        [colour, _] => format!(", with the equation `{}`", names::blending(colour)),
    };
    format!("`BLEND` is on, and `{call}` is (`{}`){equation}", factors.join("`, `"))
}
