#version 330 core
// Runs once for each vertex, and says where it lands in the picture.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_colour;

uniform vec2 shift; // where the fox, or its shadow, is now
uniform float aspect; // the picture's width over its height

out vec3 paint;

void main() {
    paint = vertex_colour;
    vec2 place = position.xy + shift;
    gl_Position = vec4(place.x / aspect, place.y, position.z, 1.0);
}
