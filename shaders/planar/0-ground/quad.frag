// Runs once for each pixel that a triangle covers, and says what colour it is.

in vec2 uv; // blended from the triangle's three vertices

uniform sampler2D image; // the number of a texture unit

out vec4 colour;

void main() {
    colour = texture(image, uv);
}
