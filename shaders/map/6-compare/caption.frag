in vec2 uv;

uniform sampler2D ink; // its first row is its top one
uniform vec2 size;

out vec4 colour;

void main() {
    // White letters on a dark bar with round ends.
    float radius = size.y / 2.0;
    vec2 from_spine = max(abs(uv - 0.5) * size - (size / 2.0 - radius), 0.0);
    float bar = clamp(radius - length(from_spine), 0.0, 1.0);
    float letter = sqrt(texture(ink, vec2(uv.x, 1.0 - uv.y)).r);
    colour = vec4(mix(vec3(0.13, 0.19, 0.24), vec3(1.0), letter), bar);
}
