#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/analysis/extent.h"
#include "model/analysis/shells.h"
#include "model/part_names.h"

namespace pelage {

// What a part of a file is. All but the body are hidden unless model.show names them, and even then
// they are bald and do not count toward the body's size or place.
enum class Role : std::uint8_t {
  Body,
  Collision,    // named as a hull for a physics engine
  CoarseLevel,  // named as a lesser level of detail
  Outline,      // an inside-out shell round the body
  InnerSide,    // the inward copy of a shell whose faces are doubled
  Floor,        // a floor under the body, or a wall behind it
  Stray,        // a speck far from the body
};

// "a collision hull"
std::string_view describe(Role role);

struct PartAnalysis {
  PartNames names;
  Role role = Role::Body;
  bool shown = true;
  std::uint32_t triangles = 0;
};

// As glTF has it.
inline constexpr glm::vec3 kUsualFacing{0, 0, 1};

// Which of a file's triangles are the body. Size, floor, camera, fit and roots all follow this.
struct BodyAnalysis {
  bool guessed = false;  // model.guess; without it, all that is shown is body
  // First one for each of Model::parts, and then the hidden ones, which the model no longer has.
  std::vector<PartAnalysis> parts;
  std::size_t mainPart = 0;         // the body's largest, by area
  Shells shells;                    // of the body, in the rest pose; none unless guessed
  glm::vec3 facing = kUsualFacing;  // in the upright model's axes
  mutable ExtentCache extents;
};

// The settings that readBody() depends on.
struct BodyChoices {
  UpAxis up = UpAxis::Y;
  bool guess = true;
  std::string hide, show;

  static BodyChoices of(const ModelSettings& s) { return {s.up, s.guess, s.hide, s.show}; }
  bool operator==(const BodyChoices&) const = default;
};

// Removes the hidden parts, and sets Model::analysis. What is set aside from within a part becomes
// a part of its own, such as "Bear (stray)". Throws if a name is unknown or nothing is left.
Model readBody(Model model, const BodyChoices& choices = {});

// The names of the model's parts, followed by those of its hidden ones.
std::vector<PartNames> allPartNames(const Model& model);

}  // namespace pelage
