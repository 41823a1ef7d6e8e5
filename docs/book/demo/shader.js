// One of a step's shaders, with the reader's edits to it. The builder's `editor.rs` gives its facts.

import { Code } from "./code.js";

export class Shader {
    /** `changed` is called with whether the browser has kept the edit. */
    constructor({ name, original, start, solution, line, supplied }, changed) {
        Object.assign(this, { name, original, solution, supplied });
        this.shortName = name.replace("shaders/", "");
        this.isTask = start !== solution;
        // One host may have several books.
        const key = `shadowlab:${new URL(name, location).pathname}`;
        this.yours = new Draft(name, key, start, changed);
        this.ours = this.isTask ? new Draft(name, `${key}:solution`, solution, changed) : this.yours;
        for (const draft of [this.yours, this.ours]) draft.goTo(line);
    }
}

/** A text that outlasts the page. A browser may be set to keep nothing, and then it throws. */
class Draft extends Code {
    constructor(name, key, untouched, changed) {
        const save = () => {
            if (this.text === untouched) localStorage.removeItem(key);
            else localStorage.setItem(key, this.text);
            return true;
        };
        super(name, orNull(() => localStorage.getItem(key)) ?? untouched, () => changed(orNull(save)));
        this.untouched = untouched;
    }
}

function orNull(action) {
    try {
        return action();
    } catch {
        return null;
    }
}
