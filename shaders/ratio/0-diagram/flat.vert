// Runs once for each corner, and says where it lands in the picture.

layout(location = 0) in vec2 position;

uniform vec2 centre;    // the place that is in the middle of the picture
uniform vec2 half_view; // how far it is from there to the picture's edges

void main() {
    // OpenGL's picture runs from -1 to 1 each way. A flat drawing leaves the last two at 0 and 1.
    gl_Position = vec4((position - centre) / half_view, 0.0, 1.0);
}
