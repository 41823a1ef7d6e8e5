#version 330 core
// Runs once for each vertex, and says where it lands in the picture.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_colour;

uniform mat4 model;      // from the shape's own space to the world
uniform mat4 view;       // from the world to the camera's space
uniform mat4 projection; // from the camera's space to clip space

out vec3 paint;

void main() {
    paint = vertex_colour;
    gl_Position = projection * view * model * vec4(position, 1.0);
}
