in vec3 world_position;

out vec4 colour;

void main() {
    colour = vec4(0.5 + 0.4 * world_position, 1.0);
}
