// Puts guides about where they will rest, whatever they were doing. solve.comp then relaxes them.
#include "fur/hair/air.glsl"
#include "fur/hair/guide.glsl"

void main() {
  const float kSharpestBend = 0.7;  // radians a link, so that it keeps to one side of the body
  uint guide = threadIndex();
  if (!isGuide(guide)) return;
  bool isNew = (guides[guide] & kNewGuide) != 0;
  if (guidePass.all == 0 && !isNew) return;
  Hair h = hairOfGuide(guide);
  loadStyle(h);
  Clearance clearance = clearanceOf(h, h.root);
  bool keepsRoom = guidePass.all != 0 && guidePass.unloaded == 0;
  vec3 start = vec3(0);
  vec3 d = h.f.normal;
  float along = 0.0;
  for (int k = 0; k < hair.links; ++k) {
    vec3 pull = styled[k].xyz;
    if (guidePass.unloaded == 0) {
      vec3 air = airAt(h.root, start, vec3(0));
      pull = unit(holdOn(h, k, along) + vec3(0, -coat.gravity, 0) + coat.drag * air + 1e-6 * d);
    }
    if (!fromCurves() && distance(pull, d) > kSharpestBend && k > 0)
      pull = unit(d + kSharpestBend * unit(reject(pull, d) + 1e-3 * styled[k].xyz));
    d = turnedClear(clearance, h.root + start, along, styled[k].w, pull);
    positions[k] = start += styled[k].w * d;
    along += styled[k].w;
    // A curve's room is that which it has in its style: the next step measures it.
    uint index = nodeIndex(guide, k + 1);
    float room = !fromCurves() ? hair.room : keepsRoom ? nodes[index].room : 0.0;
    nodes[index] = GuideNode(start, 0.0, vec3(0), room);
  }
  storeRoot(guide, h, along);
  storeLinks(guide, h, false);
}
