// Puts guides about where they will rest, whatever they were doing. solve.comp then relaxes them.
#include "fur/hair/air.glsl"
#include "fur/hair/guide.glsl"

// Grooms lie on the skin, and go through ears. A guide is unseen, so it may do as its curve does:
// otherwise it would struggle there for ever, and drag strands with it that are themselves clear.
float styledClearance(Clearance c, vec3 start, vec4 link) {
  const float kDeepest = -1.4;  // voxels: through what is thin, and never into a limb
  const float kSlack = 0.1;
  if (!collides() || fields.body.voxel == 0.0) return c.body;
  float least = kFieldBand;
  float probes = 3.0 * probesOn(link.w, fields.body.voxel);
  for (float probe = 1.0; probe <= probes; ++probe)
    least =
        min(least, fieldAt(bodyField, fields.body, start + link.xyz * (link.w * probe / probes)).w);
  return clamp(least - kCushion - kSlack, kDeepest, c.body);
}

void placeGuide(uint guide, Hair h) {
  const float kSharpestBend = 0.7;  // radians a link, so that it keeps to one side of the body
  Clearance clearance = clearanceOf(h, h.root);
  bool keepsRoom = guidePass.all != 0 && guidePass.unloaded == 0;
  vec3 styledStart = h.root;
  vec3 start = vec3(0);
  vec3 d = h.f.normal;
  float along = 0.0;
  for (int k = 0; k < hair.links; ++k) {
    vec3 pull = styled[ofLink(k)].xyz;
    if (guidePass.unloaded == 0) {
      vec3 air = airAt(h.root, start, vec3(0));
      pull = unit(holdOn(h, k, along) + vec3(0, -coat.gravity, 0) + coat.drag * air + 1e-6 * d);
    }
    if (!fromCurves() && distance(pull, d) > kSharpestBend && k > 0)
      pull = unit(d + kSharpestBend * unit(reject(pull, d) + 1e-3 * styled[ofLink(k)].xyz));
    clearances[ofLink(k)] =
        fromCurves() ? styledClearance(clearance, styledStart, styled[ofLink(k)]) : clearance.body;
    styledStart += styled[ofLink(k)].w * styled[ofLink(k)].xyz;
    d = turnedClear(forLink(clearance, k), h.root + start, along, styled[ofLink(k)].w, pull);
    positions[ofLink(k)] = start += styled[ofLink(k)].w * d;
    along += styled[ofLink(k)].w;
    // A curve's room is that which it has in its style: the next step measures it.
    uint index = nodeIndex(guide, k + 1);
    float room = keepsRoom ? unpackHalf2x16(nodes[index].room).x : 0.0;
    nodes[index] = GuideNode(start, 0.0, vec3(0), packHalf2x16(vec2(room, clearances[ofLink(k)])));
  }
  storeRoot(guide, h, along);
}

void main() {
  uint guide = guideOfThread();
  int k = linkOfThread();
  bool works = k < hair.links && isGuide(guide);
  works = works && (guidePass.all != 0 || (guides[guide] & kNewGuide) != 0);
  Hair h;
  if (works) {
    h = hairOfGuide(guide);
    loadStyle(h, k);
  }
  barrier();
  if (works && k == 0) placeGuide(guide, h);
  storeLinks(works, h, false);
}
