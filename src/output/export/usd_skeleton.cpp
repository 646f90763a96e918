#include "output/export/usd_skeleton.h"

#include <fmt/ranges.h>

#include <set>

#include "core/parallel.h"
#include "output/export/names.h"

namespace pelage {
namespace {

// USD's rows are GLM's columns.
std::string usdMatrix(const glm::dmat4& matrix) {
  std::vector<std::string> rows;
  for (int i = 0; i < 4; ++i) {
    const glm::vec3 row(matrix[i]);
    rows.push_back(fmt::format("({}, {}, {}, {})", row.x, row.y, row.z, i / 3));
  }
  return fmt::format("({})", fmt::join(rows, ", "));
}

}  // namespace

UsdSkeleton::UsdSkeleton(const ExportRig& rig) : rig_(rig), indexOfNode_(rig.model.nodes.size()) {
  std::set<int> needed;
  for (const Joint& joint : rig.model.joints) {
    int node = static_cast<int>(joint.node);
    while (node >= 0 && needed.insert(node).second) node = rig.model.nodes[node].parent;
  }
  for (const int node : needed) {
    indexOfNode_[node] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
  }
}

void UsdSkeleton::write(UsdText& text) const {
  std::vector<std::string> paths, binds, rests;
  std::vector<glm::dmat4> matrices;
  std::set<std::string> taken;
  for (const std::uint32_t index : nodes_) {
    const Node& node = rig_.model.nodes[index];
    const std::string name = uniqueName(usdIdentifier(node.name), taken);
    paths.push_back(node.parent < 0 ? name : paths[indexOfNode_[node.parent]] + "/" + name);
    const glm::dmat4 parent = node.parent < 0 ? glm::dmat4(1) : matrices[indexOfNode_[node.parent]];
    const glm::dmat4 own = rig_.pose.modelFromNode[index];
    matrices.push_back(glm::determinant(own) != 0 ? own : parent);  // a reader must invert it
    binds.push_back(usdMatrix(matrices.back()));
    rests.push_back(usdMatrix(glm::inverse(parent) * matrices.back()));
  }
  text.print(
      "  def Skeleton \"Skeleton\"\n  {{\n    uniform token[] joints = [\"{}\"]\n"
      "    uniform matrix4d[] bindTransforms = [{}]\n"
      "    uniform matrix4d[] restTransforms = [{}]\n  }}\n",
      fmt::join(paths, "\", \""), fmt::join(binds, ", "), fmt::join(rests, ", "));
}

void UsdSkeleton::writeWeights(std::span<const SkinPoint> points, std::size_t pointsEach,
                               UsdText& text) const {
  const int sets = rig_.weightSets;
  std::vector<UsdJoints> joints(points.size() * sets);
  std::vector<UsdWeights> weights(joints.size());
  parallelFor(points.size(), [&](std::size_t p) {
    const SkinWeights own = rig_.weightsAt(points[p], sets);
    for (int set = 0; set < sets; ++set) {
      for (int i = 0; i < 4; ++i) {
        joints[p * sets + set].indices[i] =
            indexOfNode_[rig_.model.joints[own.joints[set][i]].node];
      }
      weights[p * sets + set] = {glm::vec4(own.weights[set]) / float{SkinWeights::kTotal}};
    }
  });
  const auto write = [&](std::string_view declaration, const auto& values) {
    const auto itemAt = [&](std::size_t i) {
      return values[i / sets / pointsEach * sets + i % sets];
    };
    text.array(declaration, "vertex", values.size() * pointsEach, itemAt, 4 * sets);
  };
  write("int[] primvars:skel:jointIndices", joints);
  write("float[] primvars:skel:jointWeights", weights);
}

}  // namespace pelage
