in vec2 uv;

uniform sampler2D shadow_map;

out vec4 colour;

void main() {
    // A depth texture answers in its red channel.
    colour = vec4(texture(shadow_map, uv).rrr, 1.0);
}
