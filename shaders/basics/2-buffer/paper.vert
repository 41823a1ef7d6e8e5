#version 330 core
// Runs once for each vertex, and says where it lands in the picture.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_colour;

out vec3 paint;

void main() {
    paint = vertex_colour;
    gl_Position = vec4(position, 1.0);
}
