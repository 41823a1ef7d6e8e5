out vec4 colour;

void main() {
    colour = vec4(0.3, 1.0, 0.9, 1.0);
}
