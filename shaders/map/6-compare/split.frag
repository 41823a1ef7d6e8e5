in vec2 uv;

uniform sampler2D left;
uniform sampler2D right;
uniform sampler2D truth;
uniform vec2 screen;
uniform float divider;
uniform float handle; // its radius, in pixels
uniform bool errors;
uniform float tolerance;

out vec4 colour;

const vec3 TOO_LIGHT = vec3(0.88, 0.19, 0.19);
const vec3 TOO_DARK = vec3(0.11, 0.40, 0.85);
const vec3 INK = vec3(0.13, 0.19, 0.24);

// The picture in pale grey, with its wrong pixels in colour.
vec3 marked(vec3 picture) {
    vec3 error = picture - texture(truth, uv).rgb;
    if (any(greaterThan(error, vec3(tolerance)))) return TOO_LIGHT;
    if (any(lessThan(error, vec3(-tolerance)))) return TOO_DARK;
    return vec3(0.4 + 0.2 * (picture.r + picture.g + picture.b));
}

// How much of this pixel a shape covers, given how far outside its edge we are.
float covered(float outside) {
    return clamp(0.5 - outside, 0.0, 1.0);
}

void main() {
    vec3 picture = uv.x < divider ? texture(left, uv).rgb : texture(right, uv).rgb;
    if (errors) picture = marked(picture);

    // A line, and on it a round handle with an arrow each way.
    vec2 p = abs(uv - vec2(divider, 0.2)) * screen;
    float line = min(p.x - 0.07 * handle, length(p) - handle);
    float arrows = max(0.16 * handle - p.x, 0.7 * (p.x + p.y - 0.62 * handle));
    picture = mix(picture, INK, covered(line));
    colour = vec4(mix(picture, vec3(1.0), covered(arrows)), 1.0);
}
