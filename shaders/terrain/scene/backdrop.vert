// One triangle that covers the picture, behind everything else.

layout(location = 0) in vec2 corner;

uniform mat4 view;
uniform mat4 projection;
uniform vec3 eye;

out vec3 position; // some point on the ray through the pixel
out vec2 slopes;

void main() {
    vec3 ray = vec3(corner.x / projection[0][0], corner.y / projection[1][1], -1.0);
    position = eye + transpose(mat3(view)) * ray;
    slopes = vec2(0.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
