in vec3 world_position;
in vec3 world_normal;
flat in vec3 paint;
flat in vec2 gloss; // how bright the highlight is, and how small

uniform vec3 eye;
uniform vec3 sky_light;
uniform vec3 background;
uniform float haze;
uniform bool mask;
uniform vec3 light;
uniform vec3 light_colour;
uniform float fade;
uniform samplerCube cube_map;
uniform float far; // the distance that is stored as 1
uniform float bias;

out vec4 colour;

// How much of the light reaches this fragment, from 0 to 1.
float visibility(vec3 normal) {
    vec3 way = world_position - light;

    // A texel covers more of the scene the further off it is. Stand that far clear of the surface,
    // and no part of the texel's patch can be in front.
    float texel = 2.0 * length(way) / float(textureSize(cube_map, 0).x);
    way += bias * texel * normal;

    // A cube map is read by a direction, of any length. OpenGL picks the face.
    float nearest = texture(cube_map, way).r;
    return nearest < length(way) / far ? 0.0 : 1.0;
}

// As a film does, this fits any amount of light between black and white.
vec3 film(vec3 amount) {
    return 1.0 - exp(-2.5 * amount);
}

void main() {
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 to_eye = eye - world_position;
    vec3 to_light = light - world_position;
    vec3 arriving = light_colour / (1.0 + fade * fade * dot(to_light, to_light));
    float facing = max(dot(normal, normalize(to_light)), 0.0);
    vec3 halfway = normalize(normalize(to_light) + normalize(to_eye));
    float glint = gloss.x * pow(max(dot(normal, halfway), 0.0), gloss.y);

    float lit = visibility(normal);
    vec3 direct = lit * arriving * facing * (paint + glint);
    // A little of the lamp's light comes back off the walls, into every corner.
    vec3 indirect = (sky_light * (0.8 + 0.2 * normal.y) + 0.04 * arriving * (0.4 + facing)) * paint;
    float clarity = pow(max(1.0 - haze * haze * dot(to_eye, to_eye), 0.0), 3.0);
    colour = vec4(film(mix(background, indirect + direct, clarity)), 1.0);

    if (mask) { // for --export: white where the light falls on the side that we see
        vec3 side = cross(dFdx(world_position), dFdy(world_position));
        colour.rgb = vec3(lit > 0.5 && dot(side, to_light) > 0.0);
    }
}
