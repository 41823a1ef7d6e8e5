// Check: has a worker draw and judge the reader's shaders, and shows the verdict.

import { make, paint, prose } from "./dom.js";

/** How many seconds one run may take. A browser with no graphics card needs a few. */
const PATIENCE = 60;

const UNFAIR = "This browser's driver fails our own solution too, so a small difference may be no fault of yours.";

/** Words that were meant for someone with the Rust before them. */
export function forTheReader(words) {
    const advice = "The Rust is given here, so declare and use just what it hands over.";
    return words.replace(/(?<=\. )(Set it|Call `).*$/gm, advice).replace(/\S*\/(?=\w+\.rs:\d)/g, "");
}

export class Checker {
    element = make("div.verdict", { role: "status" });
    button = make("button.primary", { name: "check", onclick: () => this.#check() }, "Check");
    #page;
    #exam;
    #shaders;
    #done;
    #isOutdated = false;
    /** Whether this browser passes the solution. That is tried once a picture has been found wrong. */
    #isFair;

    /** `shaders` gives the reader's shaders or, if asked, the solution's. `done` frees the demo. */
    constructor(page, exam, shaders, done) {
        [this.#page, this.#exam, this.#shaders, this.#done] = [page, exam, shaders, done];
    }

    /** The shaders are no longer those that were checked. */
    outdate() {
        this.element.classList.toggle("outdated", (this.#isOutdated = true));
    }

    async #check() {
        if (this.element.dataset.state === "checking") return;
        const { player } = this.#page;
        this.#isOutdated = false;
        this.#show("checking", "Checking…");
        try {
            const job = await this.#gather(this.#shaders());
            if (player) player.isHeld = true;
            const verdict = await work(job);
            const ours = () => work({ ...job, shaders: this.#shaders(true) }).catch(() => null);
            if (verdict.panels.length) this.#isFair ??= (await ours())?.is_pass;
            this.#tell(verdict, job.given);
        } catch (error) {
            if (typeof error !== "string") console.error(error);
            this.#show("unknown", "There is no verdict.", make("p", {}, prose(typeof error === "string" ? error : "The check could not be run.")));
        }
        if (player) player.isHeld = false;
        this.#done();
    }

    async #gather(shaders) {
        const { download, script } = this.#page;
        const module = (path) => Promise.all([script(`${path}.js`), download(`${path}_bg.wasm`)]);
        const fetched = (names) => Promise.all(names.map(async (name) => [name, await download(name)]));
        const [worker, step, judge, files, given] = await Promise.all([
            script(`${path_to_root}demo/worker.js`),
            module("demo"),
            module(`${path_to_root}demo/judge`),
            fetched(this.#exam.files),
            fetched(this.#exam.given),
        ]);
        const supplied = given.map(([name, bytes]) => [name, name, bytes]);
        return { worker, step, judge, paper: this.#exam.paper, files: new Map(files), shaders, given: supplied };
    }

    #tell({ is_pass, headline, details, hints, inspection, panels }, given) {
        const paragraph = (words) => make("p", {}, prose(forTheReader(words)));
        const panel = ({ caption, pixels, width }) =>
            make("figure", {}, paint(make("canvas", { role: "img", ariaLabel: caption }), pixels, width), make("small", {}, caption));
        const pictures = make("button.pictures", { title: "Larger or smaller", onclick: () => pictures.classList.toggle("large") }, panels.map(panel));
        const inspect = async () => {
            const inspector = await this.#page.tool("inspector");
            if (this.#page.player) inspector.open(...inspection, given);
        };
        this.#show(
            is_pass ? "pass" : "wrong",
            headline,
            !is_pass && this.#isFair === false && make("p.doubt", {}, UNFAIR),
            panels.length > 0 && pictures,
            make("div.details", {}, details.split("\n\n").filter(Boolean).map(paragraph)),
            ...hints.map((hint) => make("details.hint", {}, make("summary", {}, "A hint for this fault"), paragraph(hint))),
            inspection && make("button", { name: "look", onclick: () => this.#page.attempt(inspect) }, "Inspect that frame"),
        );
    }

    #show(state, headline, ...parts) {
        const heading = make("h4", {}, headline);
        this.element.dataset.state = state;
        this.element.classList.toggle("outdated", this.#isOutdated);
        this.element.replaceChildren(heading, ...parts.filter(Boolean));
        heading.scrollIntoView({ block: "nearest" });
    }
}

/** The page goes on meanwhile, and a run that never ends can be stopped. */
function work(job) {
    const worker = new Worker(job.worker, { type: "module" });
    let timer;
    const verdict = new Promise((resolve, reject) => {
        worker.onerror = (event) => reject(new Error(event.message));
        worker.onmessage = ({ data }) => {
            clearTimeout(timer);
            if (data.verdict) return resolve(data.verdict);
            if (data.failure) return reject(data.failure);
            const late = `It was still drawing after ${PATIENCE} seconds. Look for a loop that never ends.`;
            timer = setTimeout(reject, PATIENCE * 1000, late);
        };
        worker.postMessage(job);
    });
    return verdict.finally(() => worker.terminate());
}
