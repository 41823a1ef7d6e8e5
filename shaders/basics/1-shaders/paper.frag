#version 330 core
// Runs once for each pixel that a triangle covers, and says what colour it is.

out vec4 colour;

void main() {
    colour = vec4(0.16, 0.13, 0.29, 1.0);
}
