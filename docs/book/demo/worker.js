// Joins the step's module to the judge's, away from the page.

import { context } from "./webgl.js";

onmessage = async ({ data }) => {
    /** What has kept the step from answering, and is no fault that the judge could tell. */
    let mishap;
    try {
        const [step, judge] = await Promise.all([data.step, data.judge].map(load));
        [...data.shaders, ...data.given].forEach((file) => step.supply(...file));

        // Each run has a context of its own, as each has a process in the terminal.
        const run = (probes) => {
            postMessage({ isDrawing: true });
            const gl = self.OffscreenCanvas && context(new OffscreenCanvas(1, 1));
            if (!gl) throw (mishap = "This browser gives a worker no WebGL2, and Check needs that.");
            try {
                return step.answer(gl, probes);
            } finally {
                if (gl.isContextLost()) mishap = "The browser has taken the graphics card away, as it does from a loop that never ends.";
                else gl.getExtension("WEBGL_lose_context")?.loseContext();
            }
        };
        const outcome = judge.examine(data.paper, data.files, run);
        const words = JSON.parse(outcome.words);
        const panels = outcome.panels.map(({ caption, width, pixels }) => ({ caption, width, pixels }));
        postMessage(mishap ? { failure: mishap } : { verdict: { ...words, panels } });
    } catch (error) {
        postMessage({ failure: mishap ?? new Error(error) });
    }
};

async function load([address, bytes]) {
    const module = await import(address);
    await module.default({ module_or_path: bytes });
    return module;
}
