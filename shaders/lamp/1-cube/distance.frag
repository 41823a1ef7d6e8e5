in vec3 world_position;

uniform vec3 light;
uniform float far; // the distance that is stored as 1

out float stored;

void main() {
    stored = distance(world_position, light) / far;
}
