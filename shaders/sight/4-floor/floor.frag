// The floor, with one copy of its image to each unit square of the world.

in vec2 place;

uniform sampler2D image;

out vec4 colour;

void main() {
    colour = texture(image, place);
}
