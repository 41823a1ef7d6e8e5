layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 colour;
layout(location = 3) in vec2 highlight;

uniform mat4 model;
uniform mat4 camera_matrix; // from the world to the camera's clip space

out vec3 world_position;
out vec3 world_normal;
flat out vec3 paint; // `flat` is the same all over a triangle
flat out vec2 gloss;

void main() {
    world_position = (model * vec4(position, 1.0)).xyz;
    world_normal = mat3(model) * normal;
    paint = colour;
    gloss = highlight;
    gl_Position = camera_matrix * vec4(world_position, 1.0);
}
