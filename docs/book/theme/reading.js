// What mdBook's pages lack for a reader with a narrow screen, or with a keyboard alone.
(() => {
    const main = document.querySelector("main");
    const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

    for (const image of main.querySelectorAll("p > img:only-child")) {
        const picture = image.parentElement;
        const button = create("button", { className: "enlarge", textContent: "Enlarge" });
        picture.classList.add("picture");
        picture.after(button);
        button.onclick = () => {
            button.textContent = picture.classList.toggle("enlarged") ? "Fit" : "Enlarge";
        };
        new ResizeObserver(() => {
            button.hidden = picture.clientWidth > 0.85 * image.naturalWidth;
        }).observe(picture);
        image.onclick = () => button.hidden || button.click();
    }

    // A box that scrolls sideways shows on which side there is more, and takes the keyboard.
    const BOXES = "pre > code, .table-wrapper, .formula, .picture";
    for (const box of main.querySelectorAll(BOXES)) {
        const measure = () => {
            const hidden = box.scrollWidth - box.clientWidth;
            box.classList.toggle("more-left", box.scrollLeft > 1);
            box.classList.toggle("more-right", box.scrollLeft < hidden - 1);
            box.tabIndex = hidden > 1 ? 0 : -1;
        };
        box.addEventListener("scroll", measure);
        new ResizeObserver(measure).observe(box);
        document.fonts.ready.then(measure);
    }

    // Left and Right turn the page, but not for a reader who is at work in one of its parts. A
    // click on a panel moves no focus, so there the last click tells where they are.
    let clicked = document.body;
    document.addEventListener("pointerdown", (event) => (clicked = event.target), true);
    document.documentElement.addEventListener("keydown", (event) => {
        const place = event.target === document.body ? clicked : event.target;
        const part = place.closest(`${BOXES}, pre, figure, button, input, select, textarea, [contenteditable]`);
        if (["ArrowLeft", "ArrowRight"].includes(event.key) && main.contains(part)) event.stopPropagation();
    });

    // The button for the contents is a label, and their folds are links to nowhere: no key works either.
    const contents = document.getElementById("mdbook-sidebar");
    const toggle = document.getElementById("mdbook-sidebar-toggle");
    const isOpen = () => toggle.control.checked;
    const actsAsButton = (element, then) => {
        Object.assign(element, { tabIndex: 0, role: "button" });
        element.addEventListener("keydown", (event) => {
            if (event.key !== "Enter" && event.key !== " ") return;
            event.preventDefault();
            element.click();
            then?.();
        });
    };
    actsAsButton(toggle, () => isOpen() && (contents.querySelector("a.active") ?? toggle).focus());
    contents.querySelectorAll(".chapter-fold-toggle").forEach((fold) => actsAsButton(fold));
    contents.addEventListener("keydown", (event) => {
        if (event.key !== "Escape" || !isOpen()) return;
        toggle.click();
        toggle.focus();
    });

    document.body.prepend(create("a", { className: "skip", href: "#mdbook-content", textContent: "Skip to the text" }));
})();
