// Runs once for each pixel that a triangle covers, and says what colour it is.

in vec2 uv; // blended from the triangle's three vertices

uniform sampler2D image; // the number of a texture unit
uniform float visibility; // 1 in the light, 0 in shadow

out vec4 colour;

void main() {
    colour = vec4(texture(image, uv).rgb * visibility, 1.0);
}
