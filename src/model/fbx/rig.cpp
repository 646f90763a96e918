#include "model/fbx/rig.h"

#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "core/vectors.h"
#include "model/limits.h"
#include "model/pose.h"

namespace pelage {

namespace {

constexpr double kFbxTicks = 46'186'158'000;  // a second

// `order` is FBX's RotationOrder.
glm::quat fromEuler(glm::vec3 degrees, double order = 0) {
  constexpr std::array<std::string_view, 6> kOrders = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  glm::quat rotation(1, 0, 0, 0);
  for (const char letter : kOrders[order > 0 && order < 6 ? static_cast<int>(order) : 0]) {
    const int axis = letter - 'x';
    rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::mat3(1)[axis]) * rotation;
  }
  return rotation;
}

// A node's matrix is T Roff Rp Rpre R Rpost⁻¹ Rp⁻¹ Soff Sp S Sp⁻¹, as the FBX SDK's guide has it
// under "Computing transformation matrices". Only T, R and S are keyed.
class Pivots {
 public:
  explicit Pivots(const FbxObject& node)
      : before_(fromEuler(node.vector("PreRotation"))),
        after_(glm::inverse(fromEuler(node.vector("PostRotation")))),
        outer_(node.vector("RotationOffset") + node.vector("RotationPivot")),
        inner_(node.vector("ScalingOffset") - node.vector("RotationPivot")),
        scalePivot_(node.vector("ScalingPivot")) {}

  NodeTransform applied(const NodeTransform& keyed) const {
    const glm::quat rotation = before_ * keyed.rotation * after_;
    return {keyed.translation + outer_ + rotation * (inner_ + scalePivot_ * (1.f - keyed.scale)),
            rotation, keyed.scale};
  }

  // Whether its origin moves in an arc as it turns.
  bool swings() const { return inner_ != glm::vec3(0) || scalePivot_ != glm::vec3(0); }

 private:
  glm::quat before_, after_;
  glm::vec3 outer_, inner_, scalePivot_;
};

NodeTransform storedTransform(const FbxObject& node) {
  return {node.vector("Lcl Translation"),
          fromEuler(node.vector("Lcl Rotation"), node.number("RotationOrder", 0)),
          node.vector("Lcl Scaling", glm::vec3(1))};
}

// From the file's axes to glTF's, with Y up and the front along Z.
Node uprightRoot(const FbxObject& settings) {
  const auto axis = [&](const std::string& name, int usual) {
    const int index = static_cast<int>(std::clamp(settings.number(name, usual), 0.0, 2.0));
    return glm::mat3(settings.number(name + "Sign", 1) < 0 ? -1 : 1)[index];
  };
  const glm::vec3 up = axis("UpAxis", 1);
  const glm::vec3 front = axis("FrontAxis", 2);
  const glm::vec3 right = glm::cross(up, front);
  if (right == glm::vec3(0)) return {.name = "Root"};
  const bool leftHanded = glm::dot(right, axis("CoordAxis", 0)) < 0;
  return {.name = "Root",
          .rotation = glm::quat_cast(glm::transpose(glm::mat3(right, up, front))),
          .scale = leftHanded ? 1.f - 2.f * glm::abs(right) : glm::vec3(1)};
}

void addFbxNodes(const FbxObject& parent, int parentIndex, FbxNodes& nodes, Model& model) {
  for (const FbxObject* object : parent.childrenThatAre("Model")) {
    const NodeTransform rest = Pivots(*object).applied(storedTransform(*object));
    const std::vector<const FbxObject*> channels = blendChannelsOf(*object);
    const auto index = static_cast<std::uint32_t>(model.nodes.size());
    nodes[object] = index;
    model.nodes.push_back({object->name, parentIndex, rest.translation, rest.rotation, rest.scale,
                           static_cast<std::uint32_t>(model.morphWeights.size()),
                           static_cast<std::uint32_t>(channels.size())});
    checkLimit(model.morphWeights.size() + channels.size(), kMaxNodes, "morph targets");
    for (const FbxObject* channel : channels) {
      const double percent =
          channel->number("DeformPercent", (*channel->record)["DeformPercent"].value().number);
      model.morphWeights.push_back(std::abs(percent) < 1e6 ? static_cast<float>(percent / 100) : 0);
      // Maya puts the deformer's name and a dot in front.
      const std::vector<const FbxObject*> shapes = channel->childrenThatAre("Shape");
      const bool prefixed = !shapes.empty() && channel->name.ends_with("." + shapes.back()->name);
      model.morphNames.push_back(prefixed ? shapes.back()->name : channel->name);
    }
    addFbxNodes(*object, static_cast<int>(index), nodes, model);
  }
}

struct TransformKey {
  float time = 0;
  NodeTransform transform;
};

// Assimp gives the three at the same times. It makes a mirror's scale negative on every axis, and
// turns it to match, which does not commute with the pivots.
std::vector<TransformKey> storedKeys(const aiNodeAnim& keys, double ticks, glm::vec3 restScale) {
  const auto signsOf = [](glm::vec3 v) { return 2.f * glm::step(0.f, v) - 1.f; };
  std::vector<TransformKey> stored;
  const unsigned count =
      std::min({keys.mNumPositionKeys, keys.mNumRotationKeys, keys.mNumScalingKeys});
  for (unsigned k = 0; k < count; ++k) {
    const aiVector3D t = keys.mPositionKeys[k].mValue;
    const aiQuaternion r = keys.mRotationKeys[k].mValue;
    const aiVector3D s = keys.mScalingKeys[k].mValue;
    NodeTransform key{
        {t.x, t.y, t.z}, glm::normalize(glm::quat(r.w, r.x, r.y, r.z)), {s.x, s.y, s.z}};
    const glm::vec3 flips = signsOf(key.scale) * signsOf(restScale);
    if (flips.x + flips.y + flips.z == -1) {
      key.scale *= flips;
      key.rotation *= glm::quat(0, glm::max(flips, 0.f));
    }
    const auto time = static_cast<float>(keys.mPositionKeys[k].mTime / ticks);
    if (!isFinite(glm::vec4(key.translation + key.scale, key.rotation.w + time))) {
      failDamaged("has a key that is not a number");
    }
    stored.push_back({time, key});
  }
  return stored;
}

// With keys added so that none turns far: an arc about a pivot is then close to its chords.
std::vector<TransformKey> subdivided(const std::vector<TransformKey>& keys) {
  constexpr float kMostTurn = 0.05f;  // radians: a chord strays by 0.03% of the radius
  std::vector<TransformKey> result;
  for (std::size_t k = 0; k < keys.size(); ++k) {
    result.push_back(keys[k]);
    if (k + 1 == keys.size()) break;
    const NodeTransform& a = keys[k].transform;
    const NodeTransform& b = keys[k + 1].transform;
    const float turn = 2 * std::acos(std::min(std::abs(glm::dot(a.rotation, b.rotation)), 1.f));
    const int steps = static_cast<int>(std::ceil(turn / kMostTurn));
    for (int step = 1; step < steps; ++step) {
      const float t = static_cast<float>(step) / static_cast<float>(steps);
      result.push_back({glm::mix(keys[k].time, keys[k + 1].time, t),
                        {glm::mix(a.translation, b.translation, t),
                         glm::slerp(a.rotation, b.rotation, t), glm::mix(a.scale, b.scale, t)}});
    }
  }
  return result;
}

// FBX exporters key every bone in every frame. A channel that never changes needs one key.
void addChannel(Channel channel, Clip& clip) {
  if (channel.times.empty()) return;
  const auto width = static_cast<std::ptrdiff_t>(channel.values.size() / channel.times.size());
  if (std::equal(channel.values.begin() + width, channel.values.end(), channel.values.begin())) {
    channel.times = {0};
    channel.values.resize(width);
  }
  clip.channels.push_back(std::move(channel));
}

void addTransformChannels(const FbxObject& object, std::uint32_t node, const aiNodeAnim& source,
                          double ticks, Clip& clip) {
  const Pivots pivots(object);
  std::vector<TransformKey> keys = storedKeys(source, ticks, storedTransform(object).scale);
  if (pivots.swings()) keys = subdivided(keys);
  Channel translation{.node = node, .path = Channel::Path::Translation};
  Channel rotation{.node = node, .path = Channel::Path::Rotation};
  Channel scale{.node = node, .path = Channel::Path::Scale};
  for (const TransformKey& key : keys) {
    const auto [t, r, s] = pivots.applied(key.transform);
    for (Channel* channel : {&translation, &rotation, &scale}) channel->times.push_back(key.time);
    translation.values.insert(translation.values.end(), {t.x, t.y, t.z});
    rotation.values.insert(rotation.values.end(), {r.x, r.y, r.z, r.w});
    scale.values.insert(scale.values.end(), {s.x, s.y, s.z});
  }
  for (Channel* channel : {&translation, &rotation, &scale}) addChannel(std::move(*channel), clip);
}

struct FbxCurve {
  std::vector<double> times;  // s
  std::vector<double> values;

  double at(double time) const {
    const auto next = std::ranges::upper_bound(times, time) - times.begin();
    if (next == 0 || next == std::ssize(times)) return next == 0 ? values.front() : values.back();
    return glm::mix(values[next - 1], values[next],
                    (time - times[next - 1]) / (times[next] - times[next - 1]));
  }
};

// A clip's span in the file's time, and its curves of blend shape weights.
struct FbxTake {
  double start = 0, stop = 0;                    // s
  std::map<const FbxObject*, FbxCurve> weights;  // by channel

  explicit FbxTake(const FbxObject& stack)
      : start(stack.number("LocalStart", 0) / kFbxTicks),
        stop(stack.number("LocalStop", 0) / kFbxTicks),
        stated_(start != 0 || stop != 0) {
    for (const FbxObject* layer : stack.childrenThatAre("AnimationLayer")) {
      for (const FbxObject* keyed : layer->childrenThatAre("AnimationCurveNode")) {
        for (const FbxObject* curve : keyed->childrenThatAre("AnimationCurve")) add(*keyed, *curve);
      }
    }
  }

 private:
  void add(const FbxObject& keyed, const FbxObject& source) {
    const auto channel = std::ranges::find_if(
        keyed.parents, [](const FbxObject* parent) { return parent->is("BlendShapeChannel"); });
    if (stated_ && channel == keyed.parents.end()) return;
    FbxCurve curve{(*source.record)["KeyTime"].value().numbers(),
                   (*source.record)["KeyValueFloat"].value().numbers()};
    if (curve.times.empty()) return;
    for (double& time : curve.times) time /= kFbxTicks;
    if (!stated_) {
      start = keyed_ ? std::min(start, curve.times.front()) : curve.times.front();
      stop = keyed_ ? std::max(stop, curve.times.back()) : curve.times.back();
    }
    keyed_ = true;
    if (channel != keyed.parents.end()) weights.try_emplace(*channel, std::move(curve));
  }

  bool stated_;
  bool keyed_ = false;
};

void addWeightChannel(const FbxObject& object, std::uint32_t node, const FbxTake& take,
                      const Model& model, Clip& clip) {
  std::vector<const FbxCurve*> curves;
  std::set<double> times;
  for (const FbxObject* channel : blendChannelsOf(object)) {
    const auto found = take.weights.find(channel);
    curves.push_back(found == take.weights.end() ? nullptr : &found->second);
    if (curves.back() == nullptr) continue;
    for (const double time : found->second.times) {
      times.insert(std::max(std::min(time, take.stop), take.start));
    }
  }
  checkLimit(times.size() * curves.size(), kMaxKeyNumbers, "numbers in its clips");
  Channel channel{.node = node, .path = Channel::Path::Weights};
  for (const double time : times) {
    channel.times.push_back(static_cast<float>(time - take.start));
    for (std::size_t i = 0; i < curves.size(); ++i) {
      channel.values.push_back(curves[i] != nullptr
                                   ? static_cast<float>(curves[i]->at(time) / 100)
                                   : model.morphWeights[model.nodes[node].firstMorph + i]);
    }
  }
  addChannel(std::move(channel), clip);
}

}  // namespace

FbxNodes readFbxNodes(const FbxGraph& graph, Model& model) {
  const double centimetres = graph.settings().number("UnitScaleFactor", 1);
  if (centimetres < 1e-9 || centimetres > 1e9) failDamaged("has a unit of {} cm", centimetres);
  model.metresPerUnit = static_cast<float>(centimetres / 100);
  const Node root = uprightRoot(graph.settings());
  if (root.rotation != Node().rotation || root.scale != Node().scale) model.nodes.push_back(root);
  FbxNodes nodes;
  addFbxNodes(graph.root(), model.nodes.empty() ? -1 : 0, nodes, model);
  return nodes;
}

void readFbxClips(const FbxGraph& graph, const aiScene& scene, const FbxNodes& nodes,
                  Model& model) {
  std::map<const FbxObject*, const aiAnimation*> animations;
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
    animations[graph.named(animation->mName.C_Str())] = animation;
  }
  for (const FbxObject* stack : graph.clips()) {
    const FbxTake take(*stack);
    Clip clip{.name = stack->name.empty() ? std::to_string(model.clips.size()) : stack->name,
              .duration = static_cast<float>(std::max(take.stop - take.start, 0.0))};
    if (const aiAnimation* animation = animations[stack]; animation != nullptr) {
      for (const aiNodeAnim* keys : std::span(animation->mChannels, animation->mNumChannels)) {
        const auto node = nodes.find(graph.named(keys->mNodeName.C_Str()));
        if (node == nodes.end()) continue;
        addTransformChannels(*node->first, node->second, *keys, animation->mTicksPerSecond, clip);
      }
    }
    for (const auto& [object, node] : nodes) addWeightChannel(*object, node, take, model, clip);
    std::ranges::stable_sort(clip.channels, {}, &Channel::node);
    if (!clip.channels.empty()) model.clips.push_back(std::move(clip));
  }
}

glm::mat4 nodeFromGeometry(const FbxObject& node) {
  return glm::scale(glm::translate(glm::mat4(1), node.vector("GeometricTranslation")) *
                        glm::mat4_cast(fromEuler(node.vector("GeometricRotation"))),
                    node.vector("GeometricScaling", glm::vec3(1)));
}

}  // namespace pelage
