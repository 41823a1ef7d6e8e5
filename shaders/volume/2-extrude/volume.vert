layout(location = 0) in vec4 position;

uniform mat4 camera_matrix;
uniform vec3 light;

void main() {
    // With w = 0, a vector is a direction: the point that lies infinitely far along it.
    vec3 place = position.w == 0.0 ? position.xyz - light : position.xyz;
    gl_Position = camera_matrix * vec4(place, position.w);
}
