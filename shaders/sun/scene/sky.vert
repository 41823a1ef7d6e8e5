layout(location = 0) in vec2 corner;

uniform mat3 to_world; // from a place on the screen to the way that it looks

out vec3 way;

void main() {
    way = to_world * vec3(corner, 1.0);
    gl_Position = vec4(corner, 0.99999, 1.0); // just short of the far plane
}
