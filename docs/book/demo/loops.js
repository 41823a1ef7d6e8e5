// A half-typed loop may never end, and would hold the graphics card, and the page with it. So an
// edited shader's loops are cut short, and a pixel at which that happens is magenta.

/** How many turns all the loops of one vertex or pixel may take. The course's own take up to 256. */
export const MOST_TURNS = 4096;

/** Not quite the magenta that a reader might paint with. */
const MARK = [251, 3, 247, 255];
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const FIRST_DECLARATION = /^(?=[ \t]*[^\s#])/m;
const IS_OVER = `++loop_turns > ${MOST_TURNS} ? false :`;

/** The same shader, line for line, but that its loops all end. */
export function bounded(name, text) {
    const code = text.replace(COMMENT, (comment) => comment.replace(/./g, " "));
    const counted = code
        .replace(/\bwhile\s*\(/g, `$& ${IS_OVER} `)
        .replace(/(\bfor\s*\([^;]*;)([^;]*);/g, (_, start, test) => `${start} ${IS_OVER} ${test}${test.trim() ? "" : "true"};`);
    if (counted === code) return text;

    const declared = counted.replace(FIRST_DECLARATION, "highp int loop_turns = 0; ");
    const output = name.endsWith(".frag") && code.match(/\bout\s+(?:\w+\s+)?vec4\s+(\w+)\s*;/)?.[1];
    if (!output) return declared;
    const mark = `if (loop_turns > ${MOST_TURNS}) ${output} = vec4(${MARK}) / 255.0;`;
    return `${declared.replace(/\bmain\b/g, "readers_main")}\nvoid main() { readers_main(); ${mark} }\n`;
}

/** Whether any of these RGBA pixels has that mark. */
export function isMarked(pixels) {
    return pixels.some((_, at) => at % 4 === 0 && MARK.every((level, part) => pixels[at + part] === level));
}
