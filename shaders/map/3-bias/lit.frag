in vec3 world_position;
in vec3 world_normal;
in vec3 paint;

uniform vec3 eye;
uniform vec3 light;
uniform vec3 sky;
uniform mat4 light_matrix; // from the world to the light's clip space
uniform sampler2D shadow_map;
uniform float bias;

out vec4 colour;

const vec3 AMBIENT = vec3(0.46, 0.51, 0.64); // cool, from the whole sky
const vec3 DIRECT = vec3(0.74, 0.66, 0.48); // warm, from the light

// How fast this surface's depth changes along the map's u and v.
vec2 depth_slope(vec3 place) {
    // The steps to the next two pixels both lie in the surface, so their cross product is normal
    // to it.
    vec3 normal = cross(dFdx(place), dFdy(place));
    return -normal.xy / normal.z;
}

// How much of the light reaches this fragment, from 0 to 1.
float visibility() {
    // The GPU took these same steps in the depth pass: to clip space, divide by w, and from
    // -1..1 to 0..1. That leaves a place in the map in xy, and a depth in z.
    vec4 clip = light_matrix * vec4(world_position, 1.0);
    vec3 place = clip.xyz / clip.w * 0.5 + 0.5;
    vec2 slope = depth_slope(place);

    // The map knows nothing of what lies outside the light's view, and nothing there is shadowed.
    if (place != clamp(place, 0.0, 1.0)) return 1.0;

    // A texel holds one depth for a whole patch of surface. Allow for how much that patch slopes,
    // and a little more for where it bends.
    float texel = 1.0 / float(textureSize(shadow_map, 0).x);
    place.z -= bias * texel * (length(slope) + 0.2);

    float nearest = texture(shadow_map, place.xy).r;
    return nearest < place.z ? 0.0 : 1.0;
}

void main() {
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 to_light = normalize(light - world_position);
    vec3 halfway = normalize(to_light + normalize(eye - world_position));
    float diffuse = max(dot(normal, to_light), 0.0);
    float gloss = 0.25 * pow(max(dot(normal, halfway), 0.0), 64.0);

    // A shadow takes away the direct light only.
    vec3 ambient = AMBIENT * (0.85 + 0.15 * normal.y) * paint;
    vec3 direct = DIRECT * diffuse * (paint + gloss);
    float haze = smoothstep(6.0, 20.0, length(world_position));
    colour = vec4(mix(ambient + visibility() * direct, sky, haze), 1.0);
}
