// CodeMirror, set up for GLSL. Its colours are the style sheet's.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export class Code {
    #view;

    constructor(name, text, changed) {
        const extensions = [
            lineNumbers(),
            lintGutter(),
            highlightActiveLine(),
            history(),
            indentOnInput(),
            indentUnit.of("    "),
            bracketMatching(),
            StreamLanguage.define(shader),
            syntaxHighlighting(classHighlighter),
            keymap.of([...defaultKeymap, ...historyKeymap]),
            placeholder("This shader is new, and yours to write."),
            EditorView.lineWrapping,
            EditorView.contentAttributes.of({ "aria-label": name }),
            EditorView.updateListener.of((update) => update.docChanged && changed()),
        ];
        this.#view = new EditorView({ doc: text, extensions });
        this.element = this.#view.dom;
    }

    get text() {
        return this.#view.state.doc.toString();
    }

    set text(insert) {
        this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
    }

    /** Marks these errors, and no others. */
    mark(errors) {
        const mark = ({ line, message }) => {
            const { from, to, text } = this.#line(line);
            return { from: from + Math.max(0, text.search(/\S/)), to, severity: "error", message };
        };
        this.#view.dispatch(setDiagnostics(this.#view.state, errors.map(mark)));
    }

    goTo(line) {
        this.#view.dispatch({ selection: { anchor: this.#line(line).to } });
    }

    /** Scrolls the text, and not the page. */
    showCursor() {
        this.#view.requestMeasure({
            read: (view) => view.lineBlockAt(view.state.selection.main.head).top - view.scrollDOM.clientHeight / 2,
            write: (top, view) => (view.scrollDOM.scrollTop = top),
        });
    }

    focus() {
        this.#view.focus();
    }

    selectAll() {
        this.#view.dispatch({ selection: { anchor: 0, head: this.#view.state.doc.length } });
        this.focus();
    }

    /** A driver may blame the line after the last. */
    #line(number) {
        const { doc } = this.#view.state;
        return doc.line(Math.min(Math.max(number, 1), doc.lines));
    }
}
