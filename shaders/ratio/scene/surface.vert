layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float lit; // 1 where the lamp reaches, 0 in shadow

uniform mat4 world_to_clip;

// With antialiasing, a pixel's centre can miss a thin triangle. `centroid` keeps these inside it.
centroid out vec3 world_position;
centroid out vec3 world_normal;
flat out float lamp_share;
out vec3 corner_weights;

void main() {
    world_position = position;
    world_normal = normal;
    lamp_share = lit;
    corner_weights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    gl_Position = world_to_clip * vec4(position, 1.0);
}
