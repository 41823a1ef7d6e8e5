layout(location = 0) in vec2 position;

uniform vec2 corner; // the bottom left one, in clip space
uniform vec2 size;

out vec2 uv;

void main() {
    uv = position;
    // On the near plane, and so in front of everything.
    gl_Position = vec4(corner + position * size, -1.0, 1.0);
}
