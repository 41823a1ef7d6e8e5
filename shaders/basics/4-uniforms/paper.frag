#version 330 core
// Runs once for each pixel that a triangle covers, and says what colour it is.

in vec3 paint; // interpolated between the triangle's three vertices

uniform float darkness; // 0 for the paper itself, and 1 for its shadow

out vec4 colour;

const vec3 SHADOW = vec3(0.3, 0.26, 0.5);

void main() {
    colour = vec4(mix(paint, SHADOW, darkness), 1.0);
}
