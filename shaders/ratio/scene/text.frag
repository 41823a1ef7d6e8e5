// Inks a line of text, whose texels lie exactly on the picture's pixels.

uniform sampler2D cover;
uniform vec2 origin;
uniform vec3 ink;

out vec4 colour;

void main() {
    colour = vec4(ink, texelFetch(cover, ivec2(gl_FragCoord.xy - origin), 0).r);
}
