layout(location = 0) in vec2 position; // a corner of the unit square

// In pixels, from the bottom left.
uniform vec2 screen;
uniform vec2 corner;
uniform vec2 size;

out vec2 uv;

void main() {
    uv = position;
    gl_Position = vec4((corner + position * size) / screen * 2.0 - 1.0, 0.0, 1.0);
}
