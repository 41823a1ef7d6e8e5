#version 330 core
// Runs once for each pixel that a triangle covers, and says what colour it is.

in vec3 paint; // interpolated between the triangle's three vertices

out vec4 colour;

void main() {
    colour = vec4(paint, 1.0);
}
