#version 330 core

layout(location = 0) in vec3 position; // in the world already, so there is no model matrix
layout(location = 1) in vec2 texture_coordinates;

uniform mat4 view;
uniform mat4 projection;

out vec2 uv;

void main() {
    uv = texture_coordinates;
    gl_Position = projection * view * vec4(position, 1.0);
}
