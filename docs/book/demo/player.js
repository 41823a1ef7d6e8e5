// A step on its canvas: when to draw, and when to give up. `demo` is glkit's `Demo`.

import { listen } from "./input.js";
import { Panel } from "./panel.js";
import { context } from "./webgl.js";

const LOST = "The browser has taken the graphics card away from this page.";
/** In pixels across. */
const GLIMPSE = 48;

/** A player, unless the browser has no WebGL2. Nothing is left of any before it. */
export async function start(page) {
    const old = page.figure.querySelector("canvas.live");
    const canvas = old.cloneNode();
    old.replaceWith(canvas);
    const gl = context(canvas);
    if (!gl) return null;

    const [address, bytes] = await Promise.all([page.script("demo.js"), page.download("demo_bg.wasm")]);
    if (!WebAssembly.validate(bytes)) throw "This browser cannot run the step, which needs WebAssembly with SIMD.";
    const step = await import(address);
    await step.default({ module_or_path: bytes });
    try {
        return new Player(page, step, gl);
    } catch (error) {
        throw gl.isContextLost() ? LOST : new Error(error);
    }
}

class Player {
    /** While something else has the graphics card, a frame would wait for it, and so would the page. */
    isHeld = false;
    #page;
    #gl;
    #step;
    #demo;
    #panel;
    #stopped = new AbortController();

    constructor(page, step, gl) {
        [this.#page, this.#gl, this.#step, this.canvas] = [page, gl, step, gl.canvas];
        this.#demo = new step.Demo(gl, page.figure.dataset.picture);
        this.#panel = new Panel(page.figure.querySelector(".controls"), this);
        listen(page.figure, this, this.#panel, this.#stopped.signal);
        this.canvas.addEventListener("webglcontextlost", () => this.#stop(LOST));
        requestAnimationFrame(this.#animate);
    }

    /** The one way to the step, which is never called again once it has panicked. */
    use(action) {
        if (this.#gl.isContextLost()) this.#stop(LOST);
        if (this.#stopped.signal.aborted) return;
        try {
            return action(this.#demo);
        } catch (error) {
            if (this.#gl.isContextLost()) return this.#stop(LOST);
            console.error(error);
            this.#stop("The step has stopped on an error, which is in the browser's console.");
        }
    }

    /** Makes the lesson anew with these files, as saving them does. If that fails, it says why. */
    reload(files) {
        return this.use((demo) => {
            files.forEach((file) => this.#step.supply(...file));
            return demo.reload();
        });
    }

    /** Inspects the last of some probes, which may open these files; or with none, the demo's frame. */
    inspect(probes, files) {
        this.use((demo) => {
            files.forEach((file) => this.#step.supply(...file));
            demo.open_inspector(probes);
        });
    }

    /** The RGBA pixels of a very small frame. It spoils the picture until the next `draw`. */
    glimpse() {
        const [gl, width, height] = [this.#gl, GLIMPSE, Math.ceil((GLIMPSE * this.canvas.height) / this.canvas.width)];
        const pixels = new Uint8Array(4 * width * height);
        this.use((demo) => demo.draw(width, height));
        gl.readCanvas(width, height, pixels);
        return pixels;
    }

    /** Brings the picture and the panel up to date. */
    draw() {
        this.use((demo) => {
            const place = this.canvas.getBoundingClientRect();
            const scale = demo.sharpness(devicePixelRatio, place.width);
            const [width, height] = [place.width, place.height].map((it) => Math.max(1, Math.round(it * scale)));
            // Even setting the size that it has clears a canvas.
            if (width !== this.canvas.width || height !== this.canvas.height) Object.assign(this.canvas, { width, height });
            if (demo.draw(width, height)) this.#tell(demo.news());
            const panel = JSON.parse(demo.panel());
            this.#panel.show(panel);
            this.canvas.ariaBusy = panel.is_busy;
        });
    }

    /** An open editor shows a frame's mistakes, and so keeps them from the console. */
    #tell(mistakes) {
        const drawn = new CustomEvent("drawn", { detail: mistakes, cancelable: true });
        if (this.#page.figure.dispatchEvent(drawn)) mistakes.forEach((it) => console.error(it));
    }

    #animate = () => {
        const { top, bottom } = this.#page.figure.getBoundingClientRect();
        if (bottom > 0 && top < innerHeight && !this.isHeld) this.draw();
        if (!this.#stopped.signal.aborted) requestAnimationFrame(this.#animate);
    };

    #stop(sentence) {
        if (this.#stopped.signal.aborted) return;
        this.#stopped.abort();
        this.#page.stop(sentence);
    }
}
