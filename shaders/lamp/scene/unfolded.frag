in vec3 way;

uniform samplerCube cube_map;

out vec4 colour;

void main() {
    // The root spreads out the near distances, of which there are most.
    colour = vec4(vec3(sqrt(textureLod(cube_map, way, 0.0).r)), 1.0);
}
