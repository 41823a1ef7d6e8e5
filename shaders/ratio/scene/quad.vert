// Four corners, given in pixels from the bottom left. No buffer is needed for so few.

uniform vec2 corners[4];
uniform vec2 picture_size;

void main() {
    gl_Position = vec4(corners[gl_VertexID] / picture_size * 2.0 - 1.0, 0.0, 1.0);
}
