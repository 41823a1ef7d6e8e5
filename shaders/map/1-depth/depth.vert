layout(location = 0) in vec3 position;

uniform mat4 model;
uniform mat4 light_matrix; // from the world to the light's clip space

void main() {
    gl_Position = light_matrix * model * vec4(position, 1.0);
}
