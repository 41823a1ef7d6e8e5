// The step's shaders, to be edited beside its picture. The book's builder writes `editor.json`.

import { Checker, forTheReader } from "./checker.js";
import { make, prose, setOpen } from "./dom.js";
import { MOST_TURNS, bounded, isMarked } from "./loops.js";
import { Shader } from "./shader.js";

/** How many milliseconds of no typing make a shader worth compiling. */
const SETTLES = 300;
/** An error as glkit tells it: the file, the line and the message. */
const ERROR = /^(shaders\/\S+?):(\d+): (.*)$/gm;
const ENDLESS = `A loop has not ended after ${MOST_TURNS} turns.`;

export async function create(page) {
    return new Editor(page, JSON.parse(new TextDecoder().decode(await page.download("editor.json"))));
}

class Editor {
    isOpen = false;
    #page;
    #shaders;
    #chosen;
    #checker;
    #timer;
    #showsSolution = false;
    /** Why the text does not compile, if it does not; and else what has gone wrong in its frames. */
    #failure = "";
    #mistakes = [];
    /** The files that the picture is drawn with. */
    #lastGood;
    #tabs = make("div.tabs");
    #supplied = make("div.supplied");
    #code = make("div.code");
    #messages = make("div.messages", { role: "status" });
    #note = make("small", { role: "status" });
    #aim;

    constructor(page, { shaders, is_exercise, exam }) {
        this.#page = page;
        this.#shaders = shaders.map((facts) => new Shader(facts, (isKept) => this.#changed(isKept)));
        const first = (test) => this.#shaders.find(test);
        const isFragment = (it) => it.name.endsWith(".frag");
        this.#chosen = first((it) => it.isTask) ?? first(isFragment) ?? this.#shaders[0];
        this.#checker = exam && new Checker(page, exam, (isOurs) => this.#toCheck(isOurs), () => this.#compile());
        this.#lastGood = this.#files((it) => it.yours.untouched);
        this.#aim = exam
            ? "The Rust of this exercise is done for you here. Write the shaders that have a dot, and press Check."
            : `${is_exercise ? "This exercise is in Rust, and is checked on your desktop. " : ""}The picture follows as you type.`;

        const button = (name, label, onclick) => make("button", { name, onclick }, label);
        const solution = button("solution", "Solution", () => this.#toggleSolution(solution));
        solution.ariaPressed = false;
        const buttons = [
            this.#checker?.button,
            button("copy", "Copy", () => this.#copy()),
            button("restart", "Start over", () => this.#startOver()),
            first((it) => it.isTask) && solution,
        ];
        this.#tabs.append(...this.#shaders.map((it) => button(it.shortName, it.shortName, () => this.#choose(it))));
        const footer = make("footer", {}, make("div.buttons-row", {}, buttons), this.#note);
        const parts = [this.#tabs, this.#supplied, this.#code, this.#messages, footer];
        page.figure.querySelector(".side").append(make("section.editor", { ariaLabel: "Shader editor" }, parts));
        if (exam) page.figure.querySelector(".under").prepend(make("section.editor", {}, this.#checker.element, task()));

        page.figure.addEventListener("started", () => this.isOpen && this.#compile());
        page.figure.addEventListener("drawn", (event) => this.isOpen && this.#drawn(event));
    }

    open() {
        setOpen(this.#page.figure, "editor", (this.isOpen = true));
        this.#choose(this.#chosen);
        this.#goBack();
        this.#compile();
    }

    /** While the editor is shut, the demo has the step's own shaders. */
    close() {
        setOpen(this.#page.figure, "editor", (this.isOpen = false));
        this.#compile();
    }

    #draftOf(shader) {
        return this.#showsSolution ? shader.ours : shader.yours;
    }

    /** The arguments of the step's `supply`, for each shader. */
    #files(textOf) {
        return this.#shaders.map((it) => [it.original, it.name, new TextEncoder().encode(textOf(it))]);
    }

    #typed = (shader) => (this.isOpen ? this.#draftOf(shader).text : shader.solution);

    #bounded = (shader) => (this.#typed(shader) === shader.solution ? shader.solution : bounded(shader.name, this.#typed(shader)));

    #toCheck(isOurs) {
        if (isOurs) return this.#files((it) => it.solution);
        this.#compile();
        if (this.#failure === ENDLESS) throw ENDLESS;
        if (this.#unfinished()) throw this.#unfinished();
        return this.#files(this.#failure ? this.#typed : this.#bounded);
    }

    #choose(shader) {
        const draft = this.#draftOf((this.#chosen = shader));
        this.#code.replaceChildren(draft.element);
        draft.showCursor();
        const declarations = this.#showsSolution ? [] : shader.supplied.map(declaration);
        this.#supplied.replaceChildren(...(declarations.length ? ["Declare what the Rust hands over: ", ...declarations] : []));
        this.#note.textContent = this.#showsSolution ? "This is our solution, to try things on. Yours is kept." : this.#aim;
        this.#show();
    }

    #toggleSolution(button) {
        button.ariaPressed = this.#showsSolution = !this.#showsSolution;
        this.#checker?.outdate();
        this.#choose(this.#chosen);
        this.#compile();
    }

    #changed(isKept) {
        if (!isKept) this.#note.textContent = "This browser does not keep edits: copy them out.";
        this.#checker?.outdate();
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#compile(), SETTLES);
    }

    #compile() {
        const { player } = this.#page;
        if (player?.isHeld) return;
        [this.#failure, this.#mistakes] = ["", []];
        if (!player) return this.#show();
        // An error is to be of the text as it was typed, though nothing is drawn with that. Ours stands
        // in for a shader that is still empty, or its error would hide the others'.
        const failure = player.reload(this.#files((it) => (this.#typed(it).trim() ? this.#typed(it) : it.solution)));
        if (this.#unfinished()) {
            this.#failure = failure ?? this.#unfinished();
            this.#goBack();
        } else {
            this.#failure = failure ?? this.#tryLoops(player) ?? "";
        }
        if (!this.#failure && this.isOpen && !this.#showsSolution) this.#lastGood = this.#files(this.#bounded);
        this.#show();
    }

    /** What a shader lacks that no compiler would put well, if any does. */
    #unfinished() {
        const empty = this.#shaders.find((it) => !this.#typed(it).trim());
        const hasVersion = (text) => /^\s*#\s*version/m.test(text);
        const bare = this.#shaders.find((it) => this.#typed(it).trim() && hasVersion(it.solution) && !hasVersion(this.#typed(it)));
        if (bare) return `${bare.shortName} has no \`#version\` line, and so is taken for an older GLSL.`;
        return empty && `${empty.shortName} has yet to be written, and so the picture is not yours.`;
    }

    /** To the reader's last good picture or, if there has been none, to ours. */
    #goBack() {
        const { player } = this.#page;
        if (player?.reload(this.#lastGood)) player.reload(this.#files((it) => it.solution));
    }

    /** Goes over to the bounded shaders. If a small frame shows that they need it, it says so. */
    #tryLoops(player) {
        if (this.#shaders.every((it) => this.#bounded(it) === this.#typed(it))) return;
        const failure = player.reload(this.#files(this.#bounded)) ?? (isMarked(player.glimpse()) ? ENDLESS : null);
        if (failure) this.#goBack();
        return failure;
    }

    #drawn(event) {
        event.preventDefault();
        // What is yet to be declared stands above the text already.
        const toDeclare = this.#shaders.flatMap((it) => it.supplied).map((it) => it.match(/(\w+)(\[.*\])?;/)[1]);
        const news = event.detail.filter((it) => !toDeclare.some((name) => it.includes(`no uniform \`${name}\``)));
        // After a failure, the frames are an earlier text's.
        if (this.#failure || !news.length) return;
        this.#mistakes.push(...news);
        this.#show();
    }

    /** Brings the tabs, the marks and the messages up to date. */
    #show() {
        const found = [...this.#failure.matchAll(ERROR)];
        const errorsOf = (shader) =>
            found.filter(([, name]) => name === shader.name).map(([, , line, message]) => ({ line: +line, message }));

        const links = this.#shaders.flatMap((shader, at) => {
            const [errors, tab] = [errorsOf(shader), this.#tabs.children[at]];
            this.#draftOf(shader).mark(errors);
            tab.ariaPressed = shader === this.#chosen;
            tab.classList.toggle("to-do", shader.isTask && !this.#showsSolution);
            tab.classList.toggle("broken", errors.length > 0);
            return errors.map((error) => this.#link(shader, error));
        });
        // The reader has no use for a line of Rust that they cannot edit.
        const told = (kind, words) => make(`p.${kind}`, {}, prose(forTheReader(words.replace(/^\S+\.rs:\d+: /, ""))));
        const unfinished = this.#unfinished();
        const rest = this.#failure ? [told("error", this.#failure)] : this.#mistakes.map((it) => told("doubt", it));
        this.#messages.replaceChildren(...(unfinished ? [told("doubt", unfinished), ...links] : links.length ? links : rest));
    }

    #link(shader, { line, message }) {
        const onclick = () => {
            this.#draftOf(shader).goTo(line);
            this.#choose(shader);
            this.#draftOf(shader).focus();
        };
        return make("button.error", { onclick }, `${shader.shortName}, line ${line}: ${message}`);
    }

    async #copy() {
        const draft = this.#draftOf(this.#chosen);
        try {
            await navigator.clipboard.writeText(draft.text);
            this.#note.textContent = `Copied. In your crate it is ${this.#chosen.name}.`;
        } catch {
            // A page that is not served securely has no clipboard.
            draft.selectAll();
            this.#note.textContent = "It is selected, for you to copy.";
        }
    }

    #startOver() {
        const draft = this.#draftOf(this.#chosen);
        const isMeant = draft.text !== draft.untouched && confirm(`Give up your edits to ${this.#chosen.shortName}?`);
        if (isMeant) draft.text = draft.untouched;
    }
}

function declaration(line) {
    const [code, meaning] = line.split("//").map((it) => it.trim());
    return make("span", {}, make("code", {}, code), meaning && ` ${meaning}.`);
}

/** The lesson's task and hints once more, as they are far down the page. */
function task() {
    const parts = [];
    let part = document.getElementById("task")?.nextElementSibling;
    for (; part && !part.matches("h2, .solution"); part = part.nextElementSibling) parts.push(part.cloneNode(true));
    parts.forEach((it) => it.querySelectorAll("pre > .buttons").forEach((buttons) => buttons.remove()));
    const lead = make("p.aside", {}, "Only what it asks of a shader is yours to do here. The lesson below has the formulas.");
    return parts.length > 0 && make("details.task", { open: true }, make("summary", {}, "The task"), lead, parts);
}
