// What the solver keeps of each guide.
#include "fur/hair/style.glsl"

layout(local_size_x = kGuideGroup) in;
layout(std140, binding = kGuidePassBlock) uniform GuidePassBlock { GuidePass guidePass; };
layout(std430, binding = kGuideBuffer) restrict readonly buffer Guides { uint guides[]; };
layout(std430, binding = kNodeBuffer) restrict buffer Nodes { GuideNode nodes[]; };

// Node 0 is the root, and link k ends at node k + 1.
uint nodeIndex(uint guide, int node) { return uint(node) * hair.guideStride + guide; }

bool isGuide(uint guide) { return guide < hair.guides && guides[guide] != kNoGuide; }
