// What keys, the mouse and fingers do in a demo.

/** How far a browser scrolls for one notch of a wheel, and how many notches halve the distance. */
const PIXELS_PER_NOTCH = 100;
const LINES_PER_NOTCH = 3;
const NOTCHES_PER_HALVING = 6;

export function listen(figure, player, panel, signal) {
    const { canvas } = player;
    const on = (target, kind, answer) => target.addEventListener(kind, answer, { signal });
    pointers(player, on);

    // A reader who is only scrolling past keeps the wheel. Using the demo gives it to the camera.
    const grip = (isGripped) => figure.classList.toggle("gripped", isGripped);
    const focus = () => canvas.focus({ preventScroll: true });
    grip(false);
    for (const part of [canvas, panel.element]) on(part, "pointerdown", () => grip(true));
    on(document, "pointerdown", ({ target }) => figure.contains(target) || grip(false));
    canvas.onwheel = (event) => {
        if (!panel.hasCamera || !(figure.matches(".gripped") || event.ctrlKey)) return;
        event.preventDefault();
        const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_PER_NOTCH : LINES_PER_NOTCH;
        player.use((demo) => demo.scroll(-event.deltaY / notch));
    };

    // A control that is worked by the mouse gives the keys back, or Space would work it again.
    let isByPointer = false;
    on(panel.element, "pointerdown", () => (isByPointer = true));
    on(panel.element, "keydown", () => (isByPointer = false));
    on(panel.element, "change", () => isByPointer && focus());
    on(panel.element, "click", ({ target }) => isByPointer && !target.matches("select, option, [type=number]") && focus());

    const key = (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey || isOwnKey(event)) return;
        const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
        if (name === "Escape") {
            grip(false);
            event.target.blur();
        } else if (name === "Enter" && event.target.matches("[type=number]")) focus();
        else if (name === " ") event.repeat || panel.togglePause();
        else if (name === "r") player.use((demo) => demo.reset_camera());
        else if (name === "i") figure.querySelector("[data-tool=inspector]").click();
        else if (name.length === 1 || ["PageUp", "PageDown"].includes(name)) player.use((demo) => demo.key(name));
        else return;
        event.preventDefault();
    };
    for (const part of [canvas, panel.element]) on(part, "keydown", key);
}

/** Whether the control that has the keyboard cannot do without this key. */
function isOwnKey({ target, key }) {
    if (target.matches("[type=number]")) return /^[\d.,e+-]$/.test(key);
    return key === " " && target.matches("button, select, [type=checkbox]");
}

/** One pointer drags, as a mouse does, and two pinch. */
function pointers(player, on) {
    const { canvas } = player;
    const down = new Map();
    const locate = ({ clientX, clientY }) => {
        const { left, top, width } = canvas.getBoundingClientRect();
        return [clientX - left, clientY - top].map((it) => (it * canvas.width) / width);
    };
    const spread = () => {
        const [first, second] = down.values();
        return second && Math.max(1, Math.hypot(first[0] - second[0], first[1] - second[1]));
    };
    const answer = (kind, action) => on(canvas, kind, (event) => player.use((demo) => action(event, demo)));

    answer("pointerdown", (event, demo) => {
        if (event.button !== 0) return;
        // A drag goes on past the canvas's edge.
        canvas.setPointerCapture(event.pointerId);
        down.set(event.pointerId, locate(event));
        if (down.size > 1) return demo.cancel_press();
        demo.point(...locate(event));
        demo.press();
    });
    answer("pointermove", (event, demo) => {
        const before = spread();
        if (down.has(event.pointerId)) down.set(event.pointerId, locate(event));
        if (before) demo.scroll(NOTCHES_PER_HALVING * Math.log2(spread() / before));
        else demo.point(...locate(event));
    });
    answer("pointerup", (event, demo) => (down.delete(event.pointerId), demo.release()));
    answer("pointercancel", (event, demo) => (down.delete(event.pointerId), demo.cancel_press()));
}
