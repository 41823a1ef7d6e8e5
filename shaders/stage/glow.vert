layout(location = 0) in vec2 corner;

uniform mat4 camera_matrix;
uniform mat3 axes; // the camera's right, up and back, in the world
uniform vec4 balls[16]; // each light's position, and the radius of its glow
uniform vec3 colours[16];

out vec2 place;
out vec3 tint;

void main() {
    vec4 ball = balls[gl_InstanceID];
    place = corner;
    tint = colours[gl_InstanceID];
    gl_Position = camera_matrix * vec4(ball.xyz + axes * vec3(ball.w * corner, 0.0), 1.0);
}
