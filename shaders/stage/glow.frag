in vec2 place;
in vec3 tint;

out vec4 colour;

void main() {
    float radius = length(place);
    float flame = 4.0 * (1.0 - smoothstep(0.05, 0.11, radius));
    float halo = 0.012 / (radius * radius + 0.01) * (1.0 - smoothstep(0.2, 1.0, radius));
    colour = vec4(1.0 - exp(-2.5 * (flame + halo * tint)), 0.0);
}
