layout(location = 0) in vec3 markColour;
layout(location = 0) out vec4 radiance;

void main() { radiance = vec4(markColour, 1); }
