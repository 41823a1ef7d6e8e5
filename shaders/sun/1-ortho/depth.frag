// Only depth is wanted, and OpenGL writes that itself.
void main() {}
