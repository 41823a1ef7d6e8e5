//! A WebGL2 context that behaves as a desktop one does.

use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};

use crate::Gl;

// Ask what is bound where nothing is, and WebGL answers null. glow takes that for an object that
// it has never seen, and panics; but it takes an exception for `None`, which is what we want.
//
// glow reads no answer that is `true` or `false`, so those become numbers.
//
// A browser's `finish` does not wait for the GPU, which would make any timing of it meaningless.
// Reading a pixel back has to.
#[wasm_bindgen(inline_js = "
export function act_as_desktop(gl) {
    const ask = gl.getParameter.bind(gl);
    gl.getParameter = (name) => {
        const answer = ask(name);
        if (answer === null) throw 'nothing is bound';
        return answer;
    };
    for (const name of ['getUniform', 'getVertexAttrib']) {
        const askOf = gl[name].bind(gl);
        gl[name] = (...question) => {
            const answer = askOf(...question);
            return typeof answer === 'boolean' ? Number(answer) : answer;
        };
    }
    gl.finish = () => {
        const bound = ask(gl.READ_FRAMEBUFFER_BINDING);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
    };
}")]
extern "C" {
    fn act_as_desktop(gl: &WebGl2RenderingContext);
}

/// The canvas's context, unless the browser has no WebGL2.
pub fn create(canvas: &HtmlCanvasElement) -> Option<Gl> {
    // The canvas only ever receives a copy of the lesson's screen, so it needs nothing but colour.
    let attributes = WebGlContextAttributes::new();
    attributes.set_antialias(false);
    attributes.set_depth(false);
    // Otherwise "Save image" gives a blank.
    attributes.set_preserve_drawing_buffer(true);
    let context = canvas.get_context_with_context_options("webgl2", &attributes).ok()??;
    let context = context.unchecked_into();
    act_as_desktop(&context);
    Some(Gl::new(glow::Context::from_webgl2_context(context)))
}
