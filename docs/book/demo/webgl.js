/** A canvas's WebGL2 context, behaving as glow expects of a desktop one; or null, if it has none. */
export function context(canvas) {
    // The canvas only ever receives a copy of the lesson's screen, so it needs nothing but colour.
    // That is preserved, or "Save image" would give a blank.
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
    if (!gl) return null;
    // OpenGL 3.3 can draw into textures of floats, and filter them. WebGL has to be asked.
    for (const name of ["EXT_color_buffer_float", "OES_texture_float_linear", "EXT_float_blend"]) gl.getExtension(name);

    // Ask what is bound, and WebGL may answer null, or an object that has been deleted. glow takes
    // either for one that it has never seen, and panics; but it takes an exception for `None`.
    const deleted = new WeakSet();
    for (const kind of ["Program", "Buffer", "Texture", "Sampler", "Framebuffer", "Renderbuffer", "VertexArray"]) {
        const name = `delete${kind}`;
        const remove = gl[name].bind(gl);
        gl[name] = (object) => {
            deleted.add(object);
            remove(object);
        };
    }
    const ask = gl.getParameter.bind(gl);
    gl.getParameter = (name) => {
        const answer = ask(name);
        if (answer === null || deleted.has(answer)) throw "nothing is bound";
        return answer;
    };
    // glow reads no answer that is `true` or `false`.
    for (const name of ["getUniform", "getVertexAttrib"]) {
        const askOf = gl[name].bind(gl);
        gl[name] = (...question) => {
            const answer = askOf(...question);
            return typeof answer === "boolean" ? Number(answer) : answer;
        };
    }
    // glow 0.16 gives the depth and the border in each other's places. A border is always 0.
    const store = gl.texImage3D.bind(gl);
    gl.texImage3D = (target, level, format, width, height, depth, border, ...texels) =>
        store(target, level, format, width, height, Math.max(depth, border), 0, ...texels);
    /** Reads the canvas's bottom left corner, whatever the lesson has bound. */
    gl.readCanvas = (width, height, pixels) => {
        const bound = ask(gl.READ_FRAMEBUFFER_BINDING);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
    };
    // A browser's `finish` does not wait for the GPU, which would make any timing of it meaningless.
    // Reading a pixel back has to.
    gl.finish = () => gl.readCanvas(1, 1, new Uint8Array(4));
    return gl;
}
