// Runs once for each pixel that a triangle covers, and says what colour it is.

uniform vec3 paint; // red, green and blue, from 0 to 1

out vec4 colour;

void main() {
    colour = vec4(paint, 1.0);
}
