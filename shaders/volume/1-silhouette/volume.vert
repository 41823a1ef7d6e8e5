layout(location = 0) in vec3 position;

uniform mat4 camera_matrix;

void main() {
    gl_Position = camera_matrix * vec4(position, 1.0);
}
