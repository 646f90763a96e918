#include "output/export/rig.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_inverse.hpp>
#include <map>

#include "core/disjoint_sets.h"
#include "core/error.h"
#include "core/vectors.h"
#include "model/clip.h"

namespace pelage {
namespace {

bool isInvertible(const glm::dmat4& matrix) {
  constexpr double kFlattest = 1e-6;  // of the volume that its axes would span at right angles
  const glm::dmat3 axes(matrix);
  return std::abs(glm::determinant(axes)) >
         kFlattest * glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
}

// `matrix` has no shear.
Node nodeFor(const glm::dmat4& matrix) {
  Node node{.name = "Root", .translation = matrix[3]};
  glm::mat3 axes(matrix);
  for (int i = 0; i < 3; ++i) node.scale[i] = glm::length(axes[i]);
  if (glm::determinant(axes) < 0) node.scale.x *= -1;
  for (int i = 0; i < 3; ++i) axes[i] /= node.scale[i];
  node.rotation = glm::normalize(glm::quat_cast(axes));
  return node;
}

bool alike(const glm::dmat4& a, const glm::dmat4& b, double size) {
  constexpr double kRounding = 1e-5;
  const double scale = glm::length(a[0]);
  for (int i = 0; i < 4; ++i) {
    if (glm::distance(a[i], b[i]) > kRounding * scale * (i == 3 ? size : 1)) return false;
  }
  return true;
}

// Joints that share a vertex share its bind space. The group with the most vertices comes first.
std::vector<std::vector<std::uint32_t>> jointGroups(const Model& model) {
  DisjointSets sets(model.joints.size());
  for (std::size_t v = 0; v < model.vertices.size(); ++v) {
    for (std::uint32_t i = model.influenceStart[v] + 1; i < model.influenceStart[v + 1]; ++i) {
      sets.join(model.influences[i - 1].joint, model.influences[i].joint);
    }
  }
  std::vector<std::vector<std::uint32_t>> groups(model.joints.size());
  std::vector<std::size_t> sizes(model.joints.size());
  for (std::uint32_t j = 0; j < model.joints.size(); ++j) groups[sets.find(j)].push_back(j);
  for (const Influence influence : model.influences) ++sizes[sets.find(influence.joint)];
  std::swap(groups[0], groups[std::ranges::max_element(sizes) - sizes.begin()]);
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
  const auto nodeOf = [&](std::uint32_t joint) { return model.joints[joint].node; };
  for (std::vector<std::uint32_t>& group : groups) std::ranges::stable_sort(group, {}, nodeOf);
  std::stable_sort(groups.begin() + 1, groups.end(),
                   [&](const auto& a, const auto& b) { return nodeOf(a[0]) < nodeOf(b[0]); });
  return groups;
}

// Each group of joints has a matrix that takes its vertices from their own bind space to the
// common one. Its inverse goes into their inverse bind matrices, so that nothing moves.
class RigBuilder {
 public:
  RigBuilder(const Model& source, const Pose& posed, const glm::mat4& exportFromModel,
             ExportRig& rig)
      : source_(source),
        posed_(posed),
        rest_(restPose(source)),
        exportFromModel_(exportFromModel),
        unit_(std::cbrt(std::abs(glm::determinant(exportFromModel_)))),
        size_(unit_ * posedBounds(source, rest_).longestSide()),
        rig_(rig),
        jointOf_(source.joints.size()),
        commonFromOwn_(source.joints.size()) {}

  void build() {
    if (rig_.skinned) addNodes();
    for (const std::vector<std::uint32_t>& group : jointGroups(source_)) {
      const glm::dmat4 commonFromOwn = placeOf(group[0]);
      for (const std::uint32_t joint : group) {
        commonFromOwn_[joint] = commonFromOwn;
        if (rig_.skinned) addJoint(joint, commonFromOwn);
      }
    }
    if (!rig_.skinned) rig_.pose.modelFromBind = {glm::mat4(1)};
    rig_.pose.morphWeights = posed_.morphWeights;
    addMesh();
    addClips();
  }

 private:
  // The change of unit goes into every translation, and leaves the scales of the nodes alone.
  glm::dmat4 inExportUnits(glm::dmat4 matrix) const {
    matrix[3] = {glm::dvec3(matrix[3]) * unit_, 1};
    return matrix;
  }
  glm::dmat4 unitScale() const { return {glm::dmat3(unit_)}; }

  void addNodes() {
    const glm::dmat4 exportFromRoot = exportFromModel_ * glm::inverse(unitScale());
    // glTF wants one node above all the joints of a skin.
    std::vector<std::uint32_t> tops(source_.nodes.size());
    for (std::uint32_t n = 0; n < tops.size(); ++n) {
      tops[n] = source_.nodes[n].parent < 0 ? n : tops[source_.nodes[n].parent];
    }
    const bool oneRoot = std::ranges::all_of(source_.joints, [&](const Joint& joint) {
      return tops[joint.node] == tops[source_.joints[0].node];
    });
    std::vector<Node>& nodes = rig_.model.nodes;
    if (!oneRoot || !alike(exportFromRoot, glm::dmat4(1), size_)) {
      nodes.push_back(nodeFor(exportFromRoot));
      rig_.pose.modelFromNode.emplace_back(exportFromRoot);
    }
    firstNode_ = static_cast<int>(nodes.size());
    for (std::size_t n = 0; n < source_.nodes.size(); ++n) {
      Node& node = nodes.emplace_back(source_.nodes[n]);
      node.parent += firstNode_;
      node.translation *= unit_;
      rig_.pose.modelFromNode.emplace_back(exportFromRoot * inExportUnits(posed_.modelFromNode[n]));
    }
  }

  // A later group hangs from the nearest joint above it, as that is bound, and the first is where
  // it rests. A horn then sits on the head in the bind pose too.
  glm::dmat4 placeOf(std::uint32_t joint) const {
    const glm::dmat4 modelFromOwn = rest_.modelFromBind[joint];
    int node = static_cast<int>(source_.joints[joint].node);
    while (node >= 0 && !boundNodes_.contains(node)) node = source_.nodes[node].parent;
    if (node >= 0 && isInvertible(rest_.modelFromNode[node])) {
      const glm::dmat4 hung = glm::affineInverse(boundNodes_.at(node).nodeFromBind) * unitScale() *
                              glm::affineInverse(glm::dmat4(rest_.modelFromNode[node])) *
                              modelFromOwn;
      if (isInvertible(hung)) return hung;
    }
    const bool usable = !rig_.skinned || isInvertible(modelFromOwn);
    return usable ? exportFromModel_ * modelFromOwn : exportFromModel_;
  }

  void addJoint(std::uint32_t joint, const glm::dmat4& commonFromOwn) {
    const glm::dmat4 ownFromCommon = glm::affineInverse(commonFromOwn);
    const Joint& own = source_.joints[joint];
    const Binding bound{static_cast<std::uint32_t>(rig_.model.joints.size()),
                        unitScale() * glm::dmat4(own.nodeFromBind) * ownFromCommon};
    const auto [entry, added] = boundNodes_.try_emplace(static_cast<int>(own.node), bound);
    jointOf_[joint] = entry->second.joint;
    if (!added && alike(entry->second.nodeFromBind, bound.nodeFromBind, size_)) return;
    std::uint32_t node = own.node + firstNode_;
    if (!added) {  // a skin names a node once, so a second way to bind it needs a child
      rig_.pose.modelFromNode.push_back(rig_.pose.modelFromNode[node]);
      rig_.model.nodes.push_back({source_.nodes[own.node].name + "_bind", static_cast<int>(node)});
      node = static_cast<std::uint32_t>(rig_.model.nodes.size() - 1);
    }
    jointOf_[joint] = bound.joint;
    rig_.model.joints.push_back({node, bound.nodeFromBind});
    rig_.pose.modelFromBind.emplace_back(exportFromModel_ *
                                         glm::dmat4(posed_.modelFromBind[joint]) * ownFromCommon);
  }

  void addMesh() {
    Model& model = rig_.model;
    model.vertices = source_.vertices;
    model.triangles = source_.triangles;
    model.influenceStart = source_.influenceStart;
    model.influences = source_.influences;
    model.morphStart = source_.morphStart;
    model.morphs = source_.morphs;
    model.morphWeights = source_.morphWeights;
    model.morphNames = source_.morphNames;
    for (std::size_t v = 0; v < model.vertices.size(); ++v) {
      const glm::mat4& matrix = commonFromOwn_[model.influences[model.influenceStart[v]].joint];
      Vertex& vertex = model.vertices[v];
      const glm::vec3 normal = transformNormal(matrix, vertex.normal, {0, 1, 0});
      for (std::uint32_t i = model.morphStart[v]; i < model.morphStart[v + 1]; ++i) {
        MorphDelta& delta = model.morphs[i];
        delta.position = glm::mat3(matrix) * delta.position;
        if (delta.normal == glm::vec3(0)) continue;
        delta.normal = transformNormal(matrix, vertex.normal + delta.normal, normal) - normal;
      }
      vertex.position = matrix * glm::vec4(vertex.position, 1);
      vertex.normal = normal;
      vertex.smoothNormal = transformNormal(matrix, vertex.smoothNormal, normal);
      if (model.influenceStart[v + 1] - model.influenceStart[v] > 4) rig_.weightSets = 2;
    }
    for (Influence& influence : model.influences) influence.joint = jointOf_[influence.joint];
    if (glm::determinant(exportFromModel_) > 0) return;
    for (glm::uvec3& triangle : model.triangles) std::swap(triangle.y, triangle.z);
  }

  // The mesh has all the model's morph targets, so each clip gets one channel of weights.
  std::optional<Channel> joinedWeights(const Clip& clip) const {
    constexpr float kSampleRate = 60;       // Hz, where the keys' own times do not serve
    constexpr float kLongestSampled = 600;  // s
    Clip own;
    std::ranges::copy_if(clip.channels, std::back_inserter(own.channels),
                         [](const Channel& c) { return c.path == Channel::Path::Weights; });
    if (own.channels.empty()) return {};
    if (source_.nodes[own.channels[0].node].morphCount == source_.morphWeights.size()) {
      return own.channels[0];
    }
    Channel joined{.path = Channel::Path::Weights};
    for (const Channel& channel : own.channels) {
      joined.times.insert(joined.times.end(), channel.times.begin(), channel.times.end());
      if (channel.interpolation == Channel::Interpolation::Linear) continue;
      const auto samples = static_cast<int>(std::min(clip.duration, kLongestSampled) * kSampleRate);
      for (int i = 0; i < samples; ++i) joined.times.push_back(static_cast<float>(i) / kSampleRate);
    }
    std::ranges::sort(joined.times);
    joined.times.erase(std::unique(joined.times.begin(), joined.times.end()), joined.times.end());
    for (const float time : joined.times) {
      std::vector<float> weights = source_.morphWeights;
      sampleClip(source_, own, time, {}, weights);
      joined.values.insert(joined.values.end(), weights.begin(), weights.end());
    }
    return joined;
  }

  void addClips() {
    for (const Clip& clip : source_.clips) {
      Clip& added = rig_.model.clips.emplace_back(Clip{clip.name, clip.duration});
      for (Channel channel : clip.channels) {
        if (channel.path == Channel::Path::Weights) continue;
        channel.node += firstNode_;
        if (channel.path == Channel::Path::Translation) {
          for (float& value : channel.values) value *= static_cast<float>(unit_);
        }
        added.channels.push_back(std::move(channel));
      }
      if (auto weights = joinedWeights(clip)) added.channels.push_back(std::move(*weights));
    }
  }

  struct Binding {
    std::uint32_t joint = 0;
    glm::dmat4 nodeFromBind{1};
  };

  const Model& source_;
  const Pose& posed_;
  Pose rest_;
  glm::dmat4 exportFromModel_;
  double unit_;  // of the model, in the export's
  double size_;  // of the model, in the export's units
  ExportRig& rig_;
  int firstNode_ = 0;                   // where the source's nodes start
  std::map<int, Binding> boundNodes_;   // by the source's node
  std::vector<std::uint32_t> jointOf_;  // for each of the source's
  std::vector<glm::mat4> commonFromOwn_;
};

bool hasSkeleton(const Model& model) {
  const auto movesNodes = [](const Clip& clip) {
    return std::ranges::any_of(clip.channels,
                               [](const Channel& c) { return c.path != Channel::Path::Weights; });
  };
  return model.skinJointCount > 0 || std::ranges::any_of(model.clips, movesNodes);
}

}  // namespace

ExportRig::ExportRig(const Model& source, const Pose& posed, const glm::mat4& exportFromModel)
    : skinned(hasSkeleton(source)) {
  constexpr std::size_t kMostJoints = 65535;
  RigBuilder(source, posed, exportFromModel, *this).build();
  if (model.joints.size() > kMostJoints) {
    fail("the model has {} joints and moving parts, and a skin holds {}. Join its parts.",
         model.joints.size(), kMostJoints);
  }
}

SkinWeights ExportRig::weightsAt(const SkinPoint& point, int sets) const {
  thread_local std::vector<Influence> sums;
  sums.clear();
  for (int i = 0; i < 3; ++i) {
    const std::uint32_t v = point.corners[i];
    for (std::uint32_t k = model.influenceStart[v]; k < model.influenceStart[v + 1]; ++k) {
      const auto [joint, weight] = model.influences[k];
      auto sum = std::ranges::find(sums, joint, &Influence::joint);
      if (sum == sums.end()) sum = sums.insert(sum, {joint, 0});
      sum->weight += weight * std::max(point.weights[i], 0.f);
    }
  }
  std::ranges::sort(sums, std::greater(), &Influence::weight);
  sums.resize(std::min(sums.size(), std::size_t{4} * sets));
  float total = 0;
  for (const Influence sum : sums) total += sum.weight;
  SkinWeights result;
  int left = SkinWeights::kTotal;
  for (int i = static_cast<int>(sums.size()) - 1; i >= 0; --i) {
    const int weight =
        i == 0 ? left : static_cast<int>(SkinWeights::kTotal * sums[i].weight / total);
    result.weights[i / 4][i % 4] = weight;
    result.joints[i / 4][i % 4] = weight > 0 ? sums[i].joint : 0;
    left -= weight;
  }
  return result;
}

glm::mat4 ExportRig::exportFromBind(const SkinWeights& weights) const {
  glm::mat4 sum(0);
  for (int i = 0; i < 4 * SkinWeights::kMostSets && weights.weights[i / 4][i % 4] > 0; ++i) {
    sum += pose.modelFromBind[weights.joints[i / 4][i % 4]] *
           (static_cast<float>(weights.weights[i / 4][i % 4]) / SkinWeights::kTotal);
  }
  return sum;
}

void ExportRig::morphsAt(const SkinPoint& point, std::vector<MorphDelta>& deltas) const {
  deltas.clear();
  for (int i = 0; i < 3; ++i) {
    if (point.weights[i] <= 0) continue;
    const std::uint32_t v = point.corners[i];
    for (std::uint32_t k = model.morphStart[v]; k < model.morphStart[v + 1]; ++k) {
      const MorphDelta& own = model.morphs[k];
      auto sum = std::ranges::lower_bound(deltas, own.target, {}, &MorphDelta::target);
      if (sum == deltas.end() || sum->target != own.target) {
        sum = deltas.insert(sum, {.target = own.target});
      }
      sum->position += point.weights[i] * own.position;
      sum->normal += point.weights[i] * own.normal;
    }
  }
}

}  // namespace pelage
