uniform float visibility;

out vec4 colour;

void main() {
    colour = vec4(visibility);
}
