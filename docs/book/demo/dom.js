// Making and changing elements. Text always stays text.

/** `make("button.check", { onclick }, "Check")`. Children that are false or missing are left out. */
export function make(selector, properties, ...children) {
    const [tag, ...classes] = selector.split(".");
    const element = Object.assign(document.createElement(tag), properties);
    element.classList.add(...classes);
    element.append(...children.flat().filter(Boolean));
    return element;
}

/** Words, with whatever stands between backticks as code. */
export function prose(words) {
    return words.split(/`([^`\n]+)`/).map((piece, at) => (at % 2 ? make("code", {}, piece) : piece));
}

/** Changes an element's text. If it is the same, the browser is spared laying the page out again. */
export function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

/** Fills a canvas with rows of RGBA. */
export function paint(canvas, pixels, width) {
    const image = new ImageData(new Uint8ClampedArray(pixels), width);
    Object.assign(canvas, { width, height: image.height }).getContext("2d").putImageData(image, 0, 0);
    return canvas;
}

/** Marks a tool's button. The style sheet lays the figure out by those that are pressed. */
export function setOpen(figure, tool, isOpen) {
    figure.querySelector(`[data-tool=${tool}]`).ariaPressed = isOpen;
    figure.scrollIntoView({ block: isOpen ? "start" : "nearest" });
}
