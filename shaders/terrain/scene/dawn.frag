// The land, the sea and the sky at dawn. All direct sunlight comes from the light map.
// Colours are amounts of light until the last line, so they can be added and multiplied.

in vec3 position; // x is east, y up and z south; the sea lies at y = 0
in vec2 slopes;

uniform sampler2D light_map;
uniform bool is_backdrop;
uniform vec3 extent; // the size of the ground
uniform vec3 eye;
uniform vec3 sun;    // the unit vector towards it

out vec4 colour;

// Low sunlight has come through more air, which scatters its blue away.
vec3 sunlight() {
    return mix(vec3(5.6, 2.7, 1.05), vec3(1.9, 1.75, 1.5), smoothstep(0.1, 0.8, sun.y));
}

vec3 sky(vec3 ray) {
    float sunward = 0.5 + 0.5 * dot(ray, sun);
    float glow = sunward * sunward;
    glow *= glow;
    vec3 horizon = mix(vec3(0.50, 0.33, 0.42), vec3(1.55, 0.72, 0.26), glow);
    vec3 middle = mix(vec3(0.17, 0.21, 0.42), vec3(0.52, 0.36, 0.42), glow);
    vec3 low = mix(horizon, middle, smoothstep(-0.03, 0.17, ray.y));
    return mix(low, vec3(0.05, 0.12, 0.30), smoothstep(0.05, 0.6, ray.y));
}

vec3 land(vec3 point, float light) {
    vec3 normal = normalize(vec3(-slopes.x, 1.0, -slopes.y));
    float height = point.y / max(extent.y, 1e-9);
    float steep = 1.0 - smoothstep(0.70, 0.86, normal.y);

    vec3 paint = mix(vec3(0.55, 0.45, 0.30), vec3(0.16, 0.23, 0.08), smoothstep(0.004, 0.02, height));
    paint = mix(paint, vec3(0.08, 0.16, 0.07), smoothstep(0.08, 0.25, height));
    paint = mix(paint, vec3(0.20, 0.18, 0.19), max(steep, smoothstep(0.3, 0.5, height)));
    paint = mix(paint, vec3(0.80, 0.80, 0.84), smoothstep(0.50, 0.58, height - 0.14 * steep));

    // A shadow is not black: the sky still lights it, in blue.
    vec3 skylight = vec3(0.10, 0.16, 0.40) * (0.15 + 0.85 * normal.y * normal.y);
    return paint * (skylight + sunlight() * light);
}

vec3 sea(vec3 ray, float light) {
    // Water mirrors the sky, the more so the flatter the look across it.
    float flatness = 1.0 - abs(ray.y);
    float mirror = 0.04 + 0.7 * flatness * flatness * flatness * flatness * flatness;
    vec3 water = vec3(0.04, 0.12, 0.27) * (vec3(0.10, 0.16, 0.32) + sunlight() * light);
    vec3 reflected = reflect(ray, vec3(0.0, 1.0, 0.0));
    float glitter = pow(max(dot(reflected, sun), 0.0), 90.0);
    return mix(water, sky(reflected), mirror) + sunlight() * light * glitter;
}

void main() {
    vec3 ray = normalize(position - eye);
    // The backdrop is the sea wherever its ray goes down. The mesh covers only the dry land.
    float range = is_backdrop ? abs(eye.y) / max(-ray.y, 1e-4) : distance(position, eye);
    vec2 uv = (eye + range * ray).xz / extent.xz + 0.5;
    float light = texture(light_map, uv).r;

    // Nothing is known of shadows beyond the map, so on the sea they fade out at its edge.
    vec2 to_edge = min(uv, 1.0 - uv);
    float on_map = smoothstep(0.0, 0.07, min(to_edge.x, to_edge.y));
    vec3 seen = sea(ray, mix(max(sun.y, 0.0), light, on_map));

    if (!is_backdrop) {
        // Outside the last cell's centre is the cut side of the map.
        vec2 cells_in = to_edge * vec2(textureSize(light_map, 0));
        vec3 dry = min(cells_in.x, cells_in.y) < 0.49 ? vec3(0.05, 0.04, 0.05) : land(position, light);
        seen = mix(seen, dry, smoothstep(0.0, 0.003, position.y / max(extent.y, 1e-9)));
    }

    // Haze lies low, so a look from above passes through little of it.
    float air = range * (1.0 - ray.y * ray.y);
    seen = mix(sky(vec3(ray.x, 0.0, ray.z)), seen, exp(-0.012 * air - 0.003 * air * air));
    if (is_backdrop && ray.y > 0.0) {
        float off_sun = distance(ray, sun);
        seen = sky(ray) + sunlight() * (1.0 - smoothstep(0.018, 0.022, off_sun) + 0.25 * exp(-14.0 * off_sun));
    }

    // Bright light is squeezed to fit the screen, whose values are roughly square roots.
    float night = mix(0.15, 1.0, smoothstep(-0.2, 0.05, sun.y));
    colour = vec4(pow(1.0 - exp(-1.25 * night * seen), vec3(1.0 / 2.2)), 1.0);
}
