// The lines of OBJ and glTF files, as curves.

#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "model/curves/readers.h"
#include "model/gltf/primitive.h"
#include "model/gltf/rig.h"
#include "model/obj/obj_file.h"
#include "model/pose.h"

namespace pelage {
namespace {

// Lines through a shared list of vertices. Those of two points are joined up end to end, since
// Blender writes a strand as loose edges.
class LineSet {
 public:
  LineSet(std::span<const glm::vec3> positions, std::span<const glm::vec3> colours, Curves& curves)
      : positions_(positions), colours_(colours), curves_(curves) {}

  void add(std::span<const std::uint32_t> vertices, std::uint32_t group) {
    if (vertices.size() != 2) return addCurve(vertices, group);
    checkCurveLimits(0, edges_.size());
    if (vertices[0] != vertices[1]) edges_.push_back({vertices[0], vertices[1], group});
  }

  // A chain ends wherever it is not two edges that meet.
  void joinEdges() {
    std::vector<Meeting> meetings(edges_.empty() ? 0 : positions_.size());
    for (std::uint32_t e = 0; e < edges_.size(); ++e) {
      for (const std::uint32_t v : {edges_[e].x, edges_[e].y}) {
        ++meetings[v].count;
        meetings[v].edges ^= e;
      }
    }
    std::vector<bool> used(edges_.size());
    std::vector<std::uint32_t> chain;
    const auto follow = [&](std::uint32_t e, std::uint32_t from) {
      const std::uint32_t group = edges_[e].z;
      for (chain = {from}; !used[e]; e ^= meetings[chain.back()].edges) {
        used[e] = true;
        chain.push_back(edges_[e].x ^ edges_[e].y ^ chain.back());
        if (meetings[chain.back()].count != 2) break;
      }
      if (chain.size() > 1) addCurve(chain, group);
    };
    // From the ends that edges start at, then from other ends, and last round closed loops.
    for (int round = 0; round < 3; ++round) {
      for (std::uint32_t e = 0; e < edges_.size(); ++e) {
        const std::uint32_t from = edges_[e][round % 2];
        if (round == 2 || meetings[from].count != 2) follow(e, from);
      }
    }
  }

 private:
  struct Meeting {
    std::uint32_t count = 0;
    std::uint32_t edges = 0;  // their exclusive or, which takes either of two to the other
  };

  void addCurve(std::span<const std::uint32_t> vertices, std::uint32_t group) {
    checkCurveLimits(curves_.size() + 1, curves_.points.size() + vertices.size());
    for (const std::uint32_t v : vertices) {
      curves_.points.push_back(positions_[v]);
      if (!colours_.empty()) curves_.colours.push_back(colours_[v]);
    }
    curves_.starts.push_back(curves_.points.size());
    curves_.groups.push_back(group);
  }

  std::span<const glm::vec3> positions_, colours_;
  Curves& curves_;
  std::vector<glm::uvec3> edges_;  // two vertices and a group
};

Curves linesOfPrimitive(GltfFile& file, GltfValue source, const glm::mat4& placed,
                        std::uint32_t group) {
  GltfPrimitive primitive(file, source);
  const std::vector<float> numbers = primitive.attribute("POSITION", 3);
  const std::vector<float> paint = primitive.attribute("COLOR_0", 4);
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> colours;
  for (std::size_t v = 0; v < primitive.vertexCount(); ++v) {
    positions.emplace_back(placed * glm::vec4(glm::make_vec3(&numbers[3 * v]), 1));
    if (!paint.empty()) colours.push_back(glm::make_vec3(&paint[4 * v]));
  }
  std::vector<std::uint32_t> order = primitive.indices();

  Curves curves;
  LineSet lines(positions, colours, curves);
  if (source["mode"].count() != kGltfLines) {
    lines.add(order, group);
  } else {
    for (std::size_t i = 0; i + 1 < order.size(); i += 2) {
      // An edge may start at a copy of the vertex that the last one ended at.
      if (i > 0 && positions[order[i]] == positions[order[i - 1]]) order[i] = order[i - 1];
      lines.add(std::span(order).subspan(i, 2), group);
    }
  }
  lines.joinEdges();
  return curves;
}

}  // namespace

Lines readObjLines(std::string_view text) {
  ObjFile file = parseObj(text, ObjLines::Read);
  if (!file.colours.empty()) file.colours.resize(file.positions.size(), glm::vec3(kLacking));
  Lines found{{.rootsFirst = false}};
  LineSet lines(file.positions, file.colours, found.curves);
  for (const ObjGroup& group : file.groups) {
    found.besideFaces = found.besideFaces || !group.faces.empty();
    if (group.lineSizes.empty()) continue;
    std::span<const std::uint32_t> left = group.lineVertices;
    for (const std::uint32_t size : group.lineSizes)
      lines.add(std::exchange(left, left.subspan(size)).first(size),
                found.curves.groupNames.size());
    found.curves.groupNames.push_back(group.name);
  }
  lines.joinEdges();
  return found;
}

Lines readGltfLines(std::string_view bytes, const std::string& path) {
  GltfFile file(bytes, path);
  Model rig;
  const std::vector<std::uint32_t> placeOfNode = readGltfNodes(file, rig);
  const Pose pose = restPose(rig);
  Lines found{{.rootsFirst = false}};
  std::map<std::string_view, std::uint32_t> groups;
  for (const int index : shownGltfNodes(file)) {
    const GltfValue node = file["nodes"].item(index, "node");
    if (node["mesh"].index() < 0) continue;
    const GltfValue mesh = file["meshes"].item(node["mesh"].index(), "mesh");
    const std::string_view name = (node["name"] ? node : mesh)["name"].text();
    // glTF ignores the place of a skinned mesh's node.
    const glm::mat4 placed = node["skin"] ? glm::mat4(1) : pose.modelFromNode[placeOfNode[index]];
    for (const GltfValue primitive : mesh["primitives"].items()) {
      const std::uint32_t mode = primitive["mode"].count(kGltfTriangles);
      found.besideFaces = found.besideFaces || mode >= kGltfTriangles;
      const bool lines = mode == kGltfLines || mode == kGltfLineLoop || mode == kGltfLineStrip;
      if (!lines || !primitive["attributes"]["POSITION"]) continue;
      const auto [group, added] = groups.try_emplace(name, groups.size());
      if (added) found.curves.groupNames.emplace_back(name);
      appendCurves(found.curves, linesOfPrimitive(file, primitive, placed, group->second));
    }
  }
  return found;
}

}  // namespace pelage
