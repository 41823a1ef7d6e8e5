// Stretches the ground's mesh from its unit box to its size in the world.

layout(location = 0) in vec3 in_box;
layout(location = 1) in vec2 slopes_in_box; // eastwards and southwards

uniform vec3 extent;
uniform mat4 world_to_clip;

out vec3 position;
out vec2 slopes;

void main() {
    position = (in_box - vec3(0.5, 0.0, 0.5)) * extent;
    slopes = slopes_in_box * extent.y / extent.xz;
    gl_Position = world_to_clip * vec4(position, 1.0);
}
