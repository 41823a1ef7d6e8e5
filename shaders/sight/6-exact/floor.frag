// The floor, with the resting walls painted on it.

in vec2 place;

uniform sampler2D image;
uniform sampler2D walls; // how much of each pixel of the window is wall
uniform vec2 window;     // its size
uniform vec3 paint;      // the walls' colour
uniform bool show_walls;

out vec4 colour;

void main() {
    // The wood is bleached, or it would swallow a blue light.
    vec3 wood = texture(image, place).rgb;
    wood = mix(wood, wood.rrr, 0.6);

    // A line is one texel wide, which is half a pixel.
    float wall = show_walls ? 1.6 * texture(walls, gl_FragCoord.xy / window).r : 0.0;
    colour = vec4(wall > 0.1 ? paint : wood, wall);
}
