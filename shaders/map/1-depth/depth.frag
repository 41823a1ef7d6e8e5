// There is no colour to choose, and the GPU writes depth by itself.
void main() {}
