// Fetches a demo's parts as the reader asks for them, and says so when that goes wrong. The parts
// are in docs/book/demo. What they throw as a string is a sentence for the reader.
(() => {
    const figure = document.getElementById("demo");
    if (!figure) return;

    /** A download that brings nothing for this many milliseconds has stalled. */
    const STALL = 20_000;

    const status = figure.querySelector(".status");
    const downloads = new Map();
    const tools = {};
    let starting;

    /** What the parts know of the page. */
    const page = { figure, player: null, download, script, stop, attempt, tool };

    /** A file's bytes. They are fetched once, unless that fails. */
    function download(url) {
        const forget = (error) => (downloads.delete(url), Promise.reject(error));
        if (!downloads.has(url)) downloads.set(url, fetchBytes(url).catch(forget));
        return downloads.get(url);
    }

    async function fetchBytes(url) {
        if (location.protocol === "file:") {
            throw "A browser runs a step only from a server: try cargo xtask book --serve.";
        }
        const stalled = new AbortController();
        let timer;
        const wait = () => (clearTimeout(timer), (timer = setTimeout(() => stalled.abort(), STALL)));
        try {
            wait();
            const response = await fetch(url, { signal: stalled.signal });
            if (!response.ok) throw new Error(response.statusText);
            const watch = new TransformStream({ transform: (chunk, on) => (wait(), on.enqueue(chunk)) });
            return new Uint8Array(await new Response(response.body.pipeThrough(watch)).arrayBuffer());
        } catch {
            throw `The download has ${stalled.signal.aborted ? "stalled" : "failed"}. Are you online?`;
        } finally {
            clearTimeout(timer);
        }
    }

    /** An address for a script that is new each time: a browser never imports the same one twice. */
    async function script(url) {
        return URL.createObjectURL(new Blob([await download(url)], { type: "text/javascript" }));
    }

    async function part(name) {
        return import(await script(`${path_to_root}demo/${name}.js`));
    }

    /** The editor or the inspector, once the demo runs. */
    async function tool(name) {
        if (!tools[name]?.isOpen) await run();
        return (tools[name] ??= await (await part(name)).create(page));
    }

    async function toggle(name) {
        const it = await tool(name);
        // The inspector lies over an open editor.
        const isCovered = name === "editor" && tools.inspector?.isOpen;
        if (isCovered) tools.inspector.close();
        if (!it.isOpen && page.player) it.open();
        else if (it.isOpen && !isCovered) it.close();
    }

    function say(sentence, again) {
        status.querySelector("p").textContent = sentence;
        Object.assign(status.querySelector("button"), { hidden: !again, onclick: () => attempt(again) });
    }

    /** Goes back to the step's picture, and says why. */
    function stop(sentence, again = run) {
        [page.player, starting, figure.dataset.state] = [null, null, "stopped"];
        figure.dispatchEvent(new Event("stopped"));
        say(sentence, again);
    }

    /** Does one thing at a time. If that fails, it says so, and offers to do it again. */
    async function attempt(action) {
        if (figure.ariaBusy === "true") return;
        say("");
        figure.ariaBusy = "true";
        try {
            await action();
        } catch (error) {
            if (typeof error !== "string") console.error(error);
            const sentence = typeof error === "string" ? error : "The demo could not be started.";
            if (page.player) say(sentence, action);
            else stop(sentence, action);
        } finally {
            figure.ariaBusy = "false";
        }
    }

    function run() {
        return (starting ??= (async () => {
            figure.dataset.state = "loading";
            page.player = await (await part("player")).start(page);
            if (!page.player) return stop("This browser gives the page no WebGL2, so here is a picture of the step.", null);
            figure.dataset.state = "running";
            page.player.canvas.focus({ preventScroll: true });
            figure.dispatchEvent(new Event("started"));
        })());
    }

    figure.querySelector(".run").onclick = () => attempt(run);
    for (const button of figure.querySelectorAll("[data-tool]")) {
        button.onclick = () => attempt(() => toggle(button.dataset.tool));
    }
    // A link to a tool's button is a request for it.
    const follow = () => figure.querySelector("[data-tool]:target[aria-pressed=false]")?.click();
    addEventListener("load", follow);
    addEventListener("hashchange", follow);
    // In the demo, no key turns the page or begins a search.
    figure.addEventListener("keydown", (event) => event.stopPropagation());
})();
