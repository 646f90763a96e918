// Adds each node of each guide to the volume.
#include "fur/hair/nodes.glsl"
#include "fur/hair/volume.glsl"

void main() {
  uint guide = threadIndex() % hair.guides;
  int link = int(threadIndex() / hair.guides);
  if (link >= hair.links || !isGuide(guide)) return;
  GuideNode root = nodes[nodeIndex(guide, 0)], node = nodes[nodeIndex(guide, link + 1)];
  addToVolume(root.position + node.position, root.velocity + node.velocity);
}
