// A matt surface under a warm lamp and a blue night sky. Far from the stage, all fades to night.

centroid in vec3 world_position;
centroid in vec3 world_normal;
flat in float lamp_share;
in vec3 corner_weights;

uniform mat4 clip_to_world;
uniform vec2 picture_size;
uniform vec3 eye;
uniform vec3 lamp;
uniform vec3 night;
uniform vec3 paint;
uniform bool is_ground;
uniform bool outlines;

out vec4 colour;

const float HORIZON = 11.0;

// A shadow triangle can be miles long and thinner than a pixel, too thin to blend positions across.
// So the ground is found by following the eye's ray.
vec3 ground_at_this_pixel() {
    vec4 far = clip_to_world * vec4(gl_FragCoord.xy / picture_size * 2.0 - 1.0, 0.0, 1.0);
    vec3 ray = far.xyz / far.w - eye;
    return eye - ray * eye.y / ray.y;
}

// 1 within a pixel of where `value` is 0, and 0 elsewhere.
float line_at_zero(float value, float change_per_pixel) {
    return 1.0 - min(abs(value) / max(change_per_pixel, 1e-6), 1.0);
}

void main() {
    vec3 position = is_ground ? ground_at_this_pixel() : world_position;
    vec3 normal = is_ground ? vec3(0.0, 1.0, 0.0) : normalize(world_normal);
    if (!is_ground && !gl_FrontFacing) {
        normal = -normal;
    }

    vec2 from_joint = position.xz - round(position.xz);
    vec2 change = fwidth(position.xz);
    float joint = max(line_at_zero(from_joint.x, change.x), line_at_zero(from_joint.y, change.y));
    vec3 edges = corner_weights / max(fwidth(corner_weights), 1e-6);
    float outline = line_at_zero(min(edges.x, min(edges.y, edges.z)), 0.8);
    vec3 surface = paint * (1.0 - (is_ground ? 0.14 * joint : outlines ? 0.5 * outline : 0.0));

    float facing = max(dot(normal, normalize(lamp - position)), 0.0);
    // Less falls on what stands upright than should, which tells a stair's riser from its tread.
    float strength = lamp_share * pow(facing, 0.75) * (0.6 + 0.6 * max(normal.y, 0.0));
    vec3 from_lamp = vec3(1.0, 0.76, 0.42) * strength;
    vec3 from_sky = vec3(0.035, 0.05, 0.11) * (1.0 + 0.45 * normal.y + 0.2 * normal.x);
    vec3 shaded = surface * pow(from_lamp + from_sky, vec3(1.0 / 2.2));

    float reach = length(position.xz - vec2(0.0, -2.0));
    colour = vec4(reach < HORIZON ? mix(shaded, night, smoothstep(3.0, HORIZON, reach)) : night, 1.0);
}
