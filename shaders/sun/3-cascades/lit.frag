in vec3 world_position;
in vec3 world_normal;
flat in vec3 paint;
flat in vec2 gloss; // how bright the highlight is, and how small

uniform vec3 eye;
uniform vec3 sky_light;
uniform vec3 background;
uniform float haze;
uniform bool mask;
uniform vec3 to_sun;
uniform vec3 sunlight;
uniform mat4 sun_matrices[4]; // from the world to each layer's clip space, nearest first
uniform sampler2DArrayShadow shadow_map;
uniform vec3 splits; // the depths at which one cascade ends and the next begins
uniform bool tint;

out vec4 colour;

const vec3 TINTS[4] = vec3[](vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(1, 1, 0));

// Which of the maps holds this fragment.
int cascade() {
    // OpenGL hands on 1/w, and w is the depth in front of the camera.
    float depth = 1.0 / gl_FragCoord.w;
    return int(depth > splits.x) + int(depth > splits.y) + int(depth > splits.z);
}

// How much of the light reaches this fragment, from 0 to 1.
float visibility() {
    // An orthographic projection leaves w at 1, so there is nothing to divide by.
    vec3 place = (sun_matrices[cascade()] * vec4(world_position, 1.0)).xyz * 0.5 + 0.5;
    return texture(shadow_map, vec4(place.xy, cascade(), place.z));
}

// As a film does, this fits any amount of light between black and white.
vec3 film(vec3 amount) {
    return 1.0 - exp(-2.5 * amount);
}

void main() {
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 to_eye = eye - world_position;
    float facing = max(dot(normal, to_sun), 0.0);
    vec3 halfway = normalize(to_sun + normalize(to_eye));
    float glint = gloss.x * pow(max(dot(normal, halfway), 0.0), gloss.y);

    float lit = visibility();
    vec3 direct = lit * sunlight * facing * (paint + glint);
    vec3 indirect = sky_light * (0.8 + 0.2 * normal.y) * paint;
    float clarity = pow(max(1.0 - haze * haze * dot(to_eye, to_eye), 0.0), 3.0);
    // The air shines where we look towards the sun.
    vec3 air = background + 0.15 * sunlight * pow(max(-dot(normalize(to_eye), to_sun), 0.0), 12.0);
    colour = vec4(film(mix(air, indirect + direct, clarity)), 1.0);
    if (tint) colour.rgb = mix(colour.rgb, TINTS[cascade()], 0.2);

    if (mask) { // for --export: white where the light falls on the side that we see
        vec3 side = cross(dFdx(world_position), dFdy(world_position));
        colour.rgb = vec3(lit > 0.5 && dot(side, to_sun) > 0.0);
    }
}
