// Inks the pixels that are within `radius` of a line. A dot is a line with no length.

uniform vec2 start;
uniform vec2 end;
uniform float radius;
uniform float halo; // how many pixels it glows beyond its edge
uniform float dash; // the length of a dash and its gap, or 0
uniform vec4 ink;

out vec4 colour;

void main() {
    vec2 pixel = gl_FragCoord.xy - start;
    float span = distance(start, end);
    vec2 direction = (end - start) / max(span, 0.001);

    // How far along the line its nearest inked point is.
    float along = dot(pixel, direction);
    if (dash > 0.0) {
        float middle = round(along / dash) * dash;
        along = clamp(along, middle - 0.2 * dash, middle + 0.2 * dash);
    }
    float outside = distance(pixel, direction * clamp(along, 0.0, span)) - radius;

    float cover = clamp(1.0 - (outside + 0.5) / (1.0 + halo), 0.0, 1.0);
    colour = vec4(ink.rgb, ink.a * (halo > 0.0 ? cover * cover * cover : cover));
}
