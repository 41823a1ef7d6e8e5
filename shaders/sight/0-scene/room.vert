// Puts a point of the room in its place in the window.

// A buffer of vec2 may feed a vec4: GL fills in z = 0 and w = 1.
layout(location = 0) in vec4 position;

uniform mat4 projection; // from the world to clip space

out vec2 place; // in the world

void main() {
    place = position.xy;
    // Scaling x, y, z and w alike moves nothing. It is for step 5: Chrome's software renderer
    // loses triangles with a corner at w = 0, unless that corner's x and y are large.
    gl_Position = 1024.0 * (projection * position);
}
