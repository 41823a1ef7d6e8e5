layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 colour;

uniform mat4 model;
uniform mat4 camera_matrix; // from the world to the camera's clip space

out vec3 world_position;
out vec3 world_normal;
out vec3 paint;

void main() {
    world_position = (model * vec4(position, 1.0)).xyz;
    world_normal = mat3(model) * normal; // a direction is turned, and not moved
    paint = colour;
    gl_Position = camera_matrix * vec4(world_position, 1.0);
}
