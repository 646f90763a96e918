#include "groom/body_notes.h"

#include <fmt/format.h>

#include <set>

#include "groom/parts.h"
#include "model/analysis/analysis.h"

namespace pelage {

std::vector<BodyNote> bodyNotes(const Model& model, const BodyExtent& extent,
                                const GroomSettings& groom, float occludedShare) {
  std::vector<BodyNote> notes;
  std::set<std::pair<std::string, std::string>> said;
  const auto note = [&](const std::string& part, const std::string& guess, const char* overrule) {
    if (said.emplace(part, guess).second) notes.push_back({part, guess, overrule});
  };
  const BodyAnalysis& analysis = *model.analysis;
  for (const PartAnalysis& part : analysis.parts) {
    if (part.role == Role::Body) continue;
    const std::string& name = part.names.part.empty() ? part.names.material : part.names.part;
    if (part.shown) {
      note(name, fmt::format("is not sized with the body, as {}", describe(part.role)),
           "model.guess");
    } else {
      note(name, fmt::format("is hidden, as {}", describe(part.role)), "model.show");
    }
  }

  // One node often has the whole animal, and only the material says "eyes".
  std::set<std::string_view> furredNames{""};
  const std::vector<Baldness> reasons = findBaldParts(model, groom);
  for (std::size_t i = 0; i < reasons.size(); ++i) {
    if (reasons[i] == Baldness::Furred) furredNames.insert(analysis.parts[i].names.part);
  }
  for (std::size_t i = 0; i < reasons.size(); ++i) {
    const PartNames& names = analysis.parts[i].names;
    const std::string& name = furredNames.contains(names.part) ? names.material : names.part;
    if (reasons[i] == Baldness::Named) note(name, "is bald, by its name", "fur.parts");
    if (reasons[i] == Baldness::Clear) note(name, "is bald, since it is clear", "fur.parts");
  }

  if (analysis.facing != kUsualFacing && groom.comb == GroomSettings().comb &&
      groom.combMap.empty()) {
    const char* axis = analysis.facing.z != 0 ? "-Z" : analysis.facing.x > 0 ? "+X" : "-X";
    note("", fmt::format("faces {}, so its coat is combed from there", axis), "fur.comb");
  }
  constexpr float kWorthSaying = 0.005f;  // rounds to 1%
  if (occludedShare > kWorthSaying) {
    note("",
         fmt::format("is bald on {:.0f}% of its skin, which is buried or covered",
                     100 * occludedShare),
         "fur.covered");
  }

  if (extent.grows) note("", "is sized as it is when grown", "model.guess");
  if (extent.lifted) {
    note("", "would sink into the floor during its clip, so it stands higher", "model.centre");
  }
  if (extent.travels) note("", "travels, so an automatic camera follows it", "camera.target");
  return notes;
}

}  // namespace pelage
