#version 330 core
// Runs once for each vertex, and says where it lands in the picture.

const vec2 CORNERS[3] = vec2[3](vec2(-1.0, -1.0), vec2(0.7, -1.0), vec2(-0.15, 0.55));

void main() {
    gl_Position = vec4(CORNERS[gl_VertexID], 0.0, 1.0);
}
