#include <algorithm>
#include <array>

#include "model/analysis/guesses.h"
#include "model/geometry.h"

namespace pelage {

namespace {

constexpr std::array<std::string_view, 11> kHeadWords{
    "head", "skull", "face", "jaw", "muzzle", "snout", "nose", "beak", "eye", "eyes", "eyeball"};
constexpr std::array<std::string_view, 1> kTailWords{"tail"};

bool hasWord(std::string_view name, std::span<const std::string_view> wanted) {
  const std::vector<std::string> words = wordsIn(name);
  return std::ranges::find_first_of(words, wanted) != words.end();
}

// The middle of what the joints, parts and materials with one of these words hold; else `fallback`.
glm::vec3 middleOfNamed(const BodyView& body, const Pose& rest,
                        std::span<const std::string_view> words, glm::vec3 fallback) {
  const Model& model = body.model;
  Bounds bounds;
  for (std::size_t i = 0; i < model.joints.size(); ++i) {
    const Joint& joint = model.joints[i];
    if (hasWord(model.nodes[joint.node].name, words)) {
      bounds.add(joint.bounds.transformed(rest.modelFromBind[i]));
    }
  }
  for (const Part& part : model.parts) {
    if (!hasWord(part.name, words) && !hasWord(model.materials[part.material].name, words))
      continue;
    for (const glm::uvec3 t : trianglesOf(model, part)) bounds.add(body.rest[t.x]);
  }
  return bounds.empty() ? fallback : bounds.centre();
}

}  // namespace

glm::vec3 findFacing(const BodyView& body, UpAxis up) {
  constexpr float kLeastLead = 0.2f;  // of the longest side; an upright body's head has less
  const Pose rest = restPose(body.model);
  const Bounds whole = body.shells.bounds();
  const glm::vec3 lead =
      uprightRotation(up) * (middleOfNamed(body, rest, kHeadWords, whole.centre()) -
                             middleOfNamed(body, rest, kTailWords, whole.centre()));
  if (std::hypot(lead.x, lead.z) <= kLeastLead * whole.longestSide()) return kUsualFacing;
  return std::abs(lead.x) > std::abs(lead.z) ? glm::vec3(glm::sign(lead.x), 0, 0)
                                             : glm::vec3(0, 0, glm::sign(lead.z));
}

}  // namespace pelage
