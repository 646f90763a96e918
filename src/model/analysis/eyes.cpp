#include "model/analysis/eyes.h"

#include <algorithm>

#include "model/analysis/analysis.h"

namespace pelage {
namespace {

// "Eye_L" does, and "Eye_Lashes" does not.
bool namesEye(std::string_view name) {
  const std::vector<std::string> words = wordsIn(name);
  const auto hasOneOf = [&](std::initializer_list<std::string> stems) {
    return std::ranges::any_of(stems, [&](const std::string& stem) {
      return std::ranges::any_of(words, [&](const std::string& word) {
        return word == stem || word == stem + "s" || word == stem + "es";
      });
    });
  };
  return hasOneOf({"eye", "eyeball", "iris", "pupil", "cornea", "sclera"}) &&
         !hasOneOf({"lash", "brow", "lid", "patch", "shadow", "socket", "occlusion"});
}

// Exporters often lose the names. Small pieces of their own that are glossy and not metal are eyes,
// or else beads or buttons, which lose nothing by looking wet.
bool looksLikeEyes(const Model& model, const Part& part, const Shells& shells, double bodyArea) {
  constexpr float kRoughest = 0.2f, kMostMetallic = 0.5f;
  constexpr double kLargestPiece = 0.01;  // of the body's area
  const Material& material = model.materials[part.material];
  if (material.roughness > kRoughest || material.metallic > kMostMetallic) return false;
  const auto small = [&](std::uint32_t shell) {
    return shell != Shells::kNone && shells.list[shell].area < kLargestPiece * bodyArea;
  };
  return std::ranges::all_of(
      std::span(shells.ofTriangle).subspan(part.firstTriangle, part.triangleCount), small);
}

}  // namespace

std::vector<bool> findEyes(const Model& model) {
  std::vector<bool> eyes(model.parts.size());
  if (!model.analysis || !model.analysis->guessed) return eyes;
  const BodyAnalysis& analysis = *model.analysis;
  double bodyArea = 0;
  for (const SurfaceSums& shell : analysis.shells.list) bodyArea += shell.area;
  // A name that the main part shares is the animal's.
  const PartNames& main = analysis.parts[analysis.mainPart].names;
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    const PartNames& names = analysis.parts[i].names;
    eyes[i] =
        (namesEye(names.part) && !namesEye(main.part)) ||
        (namesEye(names.material) && !namesEye(main.material)) ||
        (i != analysis.mainPart && looksLikeEyes(model, model.parts[i], analysis.shells, bodyArea));
  }
  return eyes;
}

}  // namespace pelage
