out vec4 colour;

void main() {
    colour = gl_FrontFacing ? vec4(0.0, 0.06, 0.08, 0.0) : vec4(0.08, 0.0, 0.04, 0.0);
}
