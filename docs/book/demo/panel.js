// The controls under the picture. A value goes in and out as the text that `--set` takes.

import { make, write } from "./dom.js";

export class Panel {
    hasCamera = false;
    #player;
    #isPaused = false;
    #rows = new Map();
    #grid = make("div.rows");
    #pause = make("button", { name: "pause", onclick: () => this.togglePause() });
    #reset = make("button", { name: "reset" }, "Reset view");
    #buttons = make("span.own");
    #notes = make("p.notes");
    #advice = make("p.advice");

    constructor(element, player) {
        [this.element, this.#player] = [element, player];
        this.#reset.onclick = () => player.use((demo) => demo.reset_camera());
        const buttons = make("div.buttons-row", {}, this.#pause, this.#reset, this.#buttons);
        element.replaceChildren(this.#grid, make("footer", {}, buttons, this.#notes), this.#advice);
    }

    togglePause() {
        this.#isPaused = !this.#isPaused;
        this.#player.use((demo) => demo.pause(this.#isPaused));
    }

    /** Keeps up with what a key, the clock or the lesson may have changed. */
    show({ rows, paused, has_camera, notes, buttons }) {
        [this.#isPaused, this.hasCamera, this.#reset.hidden] = [paused, has_camera, !has_camera];
        rows.forEach((row, at) => {
            const set = (demo, value) => (at < rows.length - 1 ? demo.set(row.name, value) : demo.seek(+value));
            if (!this.#rows.has(at)) this.#rows.set(at, this.#add(row, set));
            this.#rows.get(at)(row);
        });
        write(this.#pause, paused ? "Play" : "Pause");
        write(this.#notes, notes.join("\n"));
        write(this.#advice, advice(has_camera, this.element.closest(".gripped")));
        if (this.#buttons.textContent !== buttons.map(([label]) => label).join("")) {
            const button = ([label, key]) => make("button", { onclick: () => this.#player.use((demo) => demo.key(key)) }, label);
            this.#buttons.replaceChildren(...buttons.map(button));
        }
    }

    /** Returns the function that brings the new row up to date. */
    #add(row, set) {
        const control = { slider, switch: checkbox, choice }[row.input.kind];
        const { inputs, show } = control(row, (value) => this.#player.use((demo) => set(demo, String(value))));
        inputs.forEach((input) => Object.assign(input, { ariaLabel: row.name }));
        this.#grid.append(make("label.row", {}, make("span", {}, row.name), inputs, make("small", {}, row.help)));
        return show;
    }
}

function advice(hasCamera, isGripped) {
    if (matchMedia("(hover: none)").matches) return hasCamera ? "Drag to orbit, and pinch to zoom." : "";
    const camera = isGripped
        ? "Drag to orbit, scroll to zoom, R to return. Esc lets go of the wheel. "
        : "Drag to orbit; then the wheel zooms. ";
    return `${hasCamera ? camera : ""}Space pauses, and I inspects.`;
}

function checkbox({ name }, set) {
    const box = make("input", { type: "checkbox", name, onchange: () => set(box.checked) });
    return { inputs: [box], show: ({ value }) => (box.checked = value === "true") };
}

function choice({ name, input }, set) {
    const options = input.names.map((it) => make("option", {}, it));
    const list = make("select", { name, onchange: () => set(list.value) }, options);
    return { inputs: [list], show: ({ value }) => list.value === value || (list.value = value) };
}

/** A slider, and a field for the number that no finger can hit. The time's range grows. */
function slider({ name, input }, set) {
    const { is_logarithmic, is_whole, is_optional } = input;
    let { least, most } = input;
    const notches = !is_whole ? 1000 : is_logarithmic ? 100 : most - least;
    const [scale, unscale] = is_logarithmic ? [Math.log, Math.exp] : [Number, Number];
    const notchOf = (number) => (notches * (scale(number) - scale(least))) / (scale(most) - scale(least));
    const valueAt = (notch) => {
        // An optional number has one more notch on the left.
        if (notch < 0) return "auto";
        const number = unscale(scale(least) + ((scale(most) - scale(least)) * notch) / notches);
        // Three figures are as many as a slider can tell apart.
        return String(is_whole ? Math.round(number) : +number.toPrecision(3));
    };

    const track = make("input", { type: "range", name, min: is_optional ? -1 : 0, max: notches });
    const field = make("input", { type: "number", step: is_whole ? 1 : "any", placeholder: is_optional ? "auto" : "" });
    track.oninput = () => set(valueAt(track.valueAsNumber));
    field.onchange = () => (field.value || is_optional) && set(field.value || "auto");
    const show = ({ value, input }) => {
        ({ least, most } = input);
        const text = value === "auto" ? "" : String(+(+value).toPrecision(Math.abs(value) < 1000 ? 4 : 6));
        if (field.value !== text && !field.matches(":focus")) field.value = text;
        // A slider that the reader has moved is where they put it.
        if (valueAt(track.valueAsNumber) !== (text || "auto")) track.value = text ? notchOf(+value) || 0 : -1;
        track.ariaValueText = text || "auto";
    };
    return { inputs: [track, field], show };
}
