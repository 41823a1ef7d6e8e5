layout(location = 0) in vec2 place;
layout(location = 1) in vec3 direction;

uniform vec2 scale;

out vec3 way;

void main() {
    way = direction;
    gl_Position = vec4(scale * place, -1.0, 1.0); // on the near plane, in front of everything
}
