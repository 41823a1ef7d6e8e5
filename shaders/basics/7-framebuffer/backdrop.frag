#version 330 core

in vec2 uv; // from (0, 0) at the backdrop's bottom left to (1, 1) at its top right

uniform sampler2D panorama;
uniform sampler2D silhouette;
uniform float scroll; // 0.04 t: how far the panorama has wound along

out vec4 colour;

// The silhouette, blurred: the mean of a square of 5 by 5 texels.
vec3 light() {
    vec2 texel = 1.0 / vec2(textureSize(silhouette, 0));
    vec3 sum = vec3(0.0);
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            sum += texture(silhouette, uv + vec2(x, y) * texel).rgb;
        }
    }
    return sum / 25.0;
}

void main() {
    // The backdrop has room for four fifths of the panorama's width.
    vec3 paint = texture(panorama, vec2(0.8 * uv.x + scroll, uv.y)).rgb;
    colour = vec4(paint * mix(vec3(1.0), light(), 0.8), 1.0);
}
