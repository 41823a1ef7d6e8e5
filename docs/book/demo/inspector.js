// The inspector: a frame's calls one by one, and what each does to one pixel. glkit says what to show.

import { make, paint, prose, setOpen } from "./dom.js";

export function create(page) {
    return new Inspector(page);
}

class Inspector {
    isOpen = false;
    #page;
    /** glkit's `Question`. */
    #question = { view: "Colour", is_tinted: false };
    /** Which sections the reader has opened or shut, by their titles. */
    #folds = new Map();
    #buffer = make("canvas.inspector", { tabIndex: 0, role: "img", ariaLabel: "The buffer after the chosen call" });
    #subject = make("p.aside");
    #calls = make("div.calls", { role: "radiogroup", ariaLabel: "The frame's clears and draws" });
    #details = make("div.parts");
    #views = make("div.tabs");
    #legend = make("p.aside");
    #place = ["x", "y"].map((name) => make("input", { type: "number", min: 0, name, ariaLabel: name, placeholder: name }));
    #history = make("div.history");

    constructor(page) {
        const { figure } = (this.#page = page);
        const tint = make("input", { type: "checkbox", name: "tint", onchange: () => this.#ask({ is_tinted: tint.checked }) });
        const toolbar = make("div.toolbar", {}, this.#views, make("label", {}, tint, "Tint this draw's fragments"));
        const heading = make("h4", {}, "The history of pixel", this.#place);
        const side = make("section.inspector", { ariaLabel: "Inspector" }, make("h4", {}, "The frame, call by call"), this.#subject, this.#calls, this.#details);
        const views = make("section.inspector", {}, toolbar, this.#legend);
        const under = make("section.inspector", {}, heading, this.#history);
        figure.querySelector(".view").append(views);
        figure.querySelector(".stage").append(this.#buffer);
        figure.querySelector(".side").append(side);
        figure.querySelector(".under").prepend(under);

        this.#buffer.onclick = (event) => this.#pick(event);
        const typed = () => this.#place.map((it) => Math.min(Math.max(Math.round(it.value), 0), it.max));
        this.#place.forEach((it) => (it.onchange = () => this.#ask({ pixel: typed() })));
        for (const part of [this.#buffer, views, side, under]) part.onkeydown = (event) => this.#key(event);
        figure.addEventListener("drawn", () => this.isOpen && queueMicrotask(() => this.#ask()));
        figure.addEventListener("stopped", () => this.isOpen && this.close());
    }

    /** Opens on the demo's frame; or on the last of some probes, with their files, and a call counted from 1. */
    open(probes = "[]", call = null, files = []) {
        const { figure, player } = this.#page;
        player.inspect(probes, files);
        setOpen(figure, "inspector", true);
        player.draw();
        this.isOpen = true;
        this.#ask({ call: call ? call - 1 : null, pixel: null });
        this.#buffer.focus({ preventScroll: true });
    }

    close() {
        const { figure, player } = this.#page;
        setOpen(figure, "inspector", (this.isOpen = false));
        player?.use((demo) => demo.close_inspector());
        player?.canvas.focus({ preventScroll: true });
    }

    #key(event) {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const by = event.target === this.#buffer && { ArrowUp: -1, ArrowDown: 1 }[event.key];
        if (by) this.#ask({ call: Math.max(0, this.#question.call + by) });
        else if (["Escape", "i", "I"].includes(event.key)) this.close();
        else return;
        event.preventDefault();
    }

    /** The buffer is as large as fits the stage, and in its middle. */
    #pick({ offsetX, offsetY }) {
        const { width, height, clientWidth, clientHeight } = this.#buffer;
        const scale = Math.max(width / clientWidth, height / clientHeight);
        const [x, y] = [(offsetX - clientWidth / 2) * scale + width / 2, (offsetY - clientHeight / 2) * scale + height / 2];
        if (x >= 0 && y >= 0 && x < width && y < height) this.#ask({ pixel: [x, y].map(Math.floor) });
        // On a phone, the history begins below the screen.
        if (innerWidth <= 720) this.#history.firstElementChild?.scrollIntoView({ block: "nearest" });
    }

    #ask(change) {
        Object.assign(this.#question, change);
        this.#page.player?.use((demo) => {
            try {
                const sheet = demo.inspect(JSON.stringify(this.#question));
                this.#show(JSON.parse(sheet.words), (canvas, at) => paint(canvas, sheet.pixels(at), sheet.width(at)));
                sheet.free();
            } catch (error) {
                if (typeof error !== "string") throw error;
                [this.#calls, this.#views, this.#history].forEach((it) => it.replaceChildren());
                this.#details.replaceChildren(make("p.error", {}, error));
            }
        });
    }

    #show({ subject, calls, call, details, views, view, buffer, legend, pixel, history, on_the_cpu }, fill) {
        this.#question.call = call;
        this.#subject.textContent = subject ?? "";
        this.#legend.textContent = legend;
        this.#list(this.#calls, calls, call, (words, at) => this.#choice(words, at));
        this.#list(this.#views, views, views.indexOf(view), (name) => make("button", { name, onclick: () => this.#ask({ view: name }) }, name));
        this.#details.replaceChildren(...details.map((part) => this.#part(part, fill)));

        if (buffer === null) this.#buffer.getContext("2d").reset();
        else fill(this.#buffer, buffer);
        if (pixel) ring(this.#buffer, pixel);
        const last = [this.#buffer.width - 1, this.#buffer.height - 1];
        this.#place.forEach((it, axis) => Object.assign(it, { value: pixel?.[axis] ?? "", max: last[axis] }));
        const entry = ([at, colour, words]) => {
            const button = make("button", { ariaPressed: at === call, onclick: () => this.#ask({ call: at }) }, dot(colour), `${at + 1}  ${calls[at]}`);
            return make("div", {}, button, make("p", {}, prose(words)));
        };
        const told = [...history.map(entry), ...on_the_cpu.map((words) => make("p", {}, prose(words)))];
        this.#history.replaceChildren(...(pixel ? told : [make("p.aside", {}, "Click on the picture to choose one.")]));
    }

    /** A list is made anew only when it differs, so that it keeps the keyboard. */
    #list(list, items, chosen, item) {
        if (list.dataset.items !== items.join() || !list.children.length) list.replaceChildren(...items.map(item));
        list.dataset.items = items.join();
        [...list.children].forEach((it, at) => (it.control ? (it.control.checked = at === chosen) : (it.ariaPressed = at === chosen)));
        const { offsetTop = 0, offsetHeight = 0 } = list.children[chosen] ?? {};
        list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight));
    }

    #choice(words, at) {
        const radio = make("input", { type: "radio", name: "call", onchange: () => this.#ask({ call: at }) });
        return make("label", {}, radio, make("b", {}, String(at + 1)), words);
    }

    /** One of glkit's `Part`s. */
    #part(part, fill) {
        const fold = (title, isOpen, summary, contents) => {
            // On a phone the history is under these, and would be far from the picture.
            const open = this.#folds.get(title) ?? (isOpen && innerWidth > 720);
            const ontoggle = ({ target }) => this.#folds.set(title, target.open);
            return make("details", { open, ontoggle }, make("summary", {}, summary), contents);
        };
        const row = (cells, at) => make("tr", {}, cells.map((it) => make(at ? "td" : "th", {}, it)));
        const [[kind, content]] = Object.entries(part);
        return {
            words: (words) => make("p", {}, prose(words)),
            warning: (words) => make("p.doubt", {}, words),
            aside: (words) => make("p.aside", {}, words),
            tinted: ([colour, words]) => make("p", {}, dot(colour), words),
            thumbnail: (at) => fill(make("canvas", { role: "img", ariaLabel: "Its texels" }), at),
            table: (rows) => make("div.scrolls", {}, make("table", {}, rows.map(row))),
            section: ({ title, is_open, parts }) => fold(title, is_open, make("b", {}, title), parts.map((it) => this.#part(it, fill))),
            uniform: ({ name, value, origin }) => {
                const [brief, matrix] = value.includes("\n") ? ["", make("pre.scrolls", {}, value)] : [` ${value}`];
                return fold(`uniform ${name}`, false, [make("code", {}, name), brief], [matrix, make("p.aside", {}, origin)]);
            },
        }[kind](content);
    }
}

function dot(colour) {
    return make("i.dot", { style: `background: rgb(${colour})` });
}

/** Circles a pixel, at the same size on the screen whatever the buffer's. */
function ring(canvas, [x, y]) {
    const pen = canvas.getContext("2d");
    const scale = Math.max(canvas.width / canvas.clientWidth, canvas.height / canvas.clientHeight);
    pen.arc(x + 0.5, y + 0.5, 7 * scale, 0, 2 * Math.PI);
    for (const [strokeStyle, width] of [["black", 4], ["yellow", 2]]) {
        Object.assign(pen, { strokeStyle, lineWidth: width * scale }).stroke();
    }
}
