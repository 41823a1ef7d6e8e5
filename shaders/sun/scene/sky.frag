in vec3 way;

uniform vec3 eye;
uniform vec3 sky_light;
uniform vec3 background;
uniform float haze;
uniform bool mask;
uniform vec3 to_sun;
uniform vec3 sunlight;

out vec4 colour;

void main() {
    vec3 look = normalize(way);
    float sunward = max(dot(look, to_sun), 0.0);
    // At the horizon this is the air that `lit.frag` fades into. Overhead it is the sky's own light.
    vec3 air = mix(background, sky_light, smoothstep(0.02, 0.5, look.y));
    float glare = 0.15 * pow(sunward, 12.0) + 0.5 * pow(sunward, 600.0);
    float disc = 3.0 * smoothstep(0.99975, 0.99985, sunward);
    colour = vec4(1.0 - exp(-2.5 * (air + (glare + disc) * sunlight)), 1.0);
}
