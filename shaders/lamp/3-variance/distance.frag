in vec3 world_position;

uniform vec3 light;
uniform float far;

out vec2 stored;

void main() {
    float share = distance(world_position, light) / far;
    stored = vec2(share, share * share);
}
