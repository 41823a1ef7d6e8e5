// A lamp's light, which fades with distance. The fan decides where it falls at all.

in vec2 place;

uniform vec2 lamp;
uniform vec3 paint;
uniform float reach; // the distance at which the light is down to half

out vec4 colour;

void main() {
    float away = distance(place, lamp) / reach;
    // Close to the lamp, any colour burns out to white.
    vec3 tint = mix(paint, vec3(1.0), exp(-9.0 * away));
    colour = vec4(tint * inversesqrt(1.0 + 3.0 * away * away), 1.0);
}
