#version 330 core

in vec2 uv; // from (0, 0) at the backdrop's bottom left to (1, 1) at its top right

uniform sampler2D panorama;
uniform float scroll; // 0.04 t: how far the panorama has wound along

out vec4 colour;

void main() {
    // The backdrop has room for four fifths of the panorama's width.
    vec3 paint = texture(panorama, vec2(0.8 * uv.x + scroll, uv.y)).rgb;
    colour = vec4(paint, 1.0);
}
