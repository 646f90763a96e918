#include "groom/parts.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "model/analysis/analysis.h"

namespace pelage {

namespace {

using Words = std::vector<std::string>;

bool isBaldWord(std::string_view word) {
  constexpr std::array<std::string_view, 17> kBald{
      "eye",  "eyeball", "iris", "pupil", "cornea", "tooth", "teeth",  "fang", "tusk",
      "claw", "nail",    "hoof", "hoove", "horn",   "beak",  "tongue", "nose"};
  return std::ranges::any_of(kBald, [&](std::string_view bald) {
    return word == bald || (word.ends_with('s') && word.substr(0, word.size() - 1) == bald);
  });
}

// A word that has the same neighbour in one of the main part's names is only the animal's name:
// beside Big_Horn_Sheep, Big_Horn_Head is furred and Horns is bald.
bool soundsBald(std::string_view name, std::span<const Words> mainNames) {
  const Words words = wordsIn(name);
  const auto inMainName = [&](std::size_t first, std::size_t count) {
    if (first + count > words.size()) return false;
    const auto run = std::span(words).subspan(first, count);
    return std::ranges::any_of(mainNames, [&](const Words& main) {
      return std::search(main.begin(), main.end(), run.begin(), run.end()) != main.end();
    });
  };
  if (std::ranges::find(mainNames, words) != mainNames.end()) return false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (isBaldWord(words[i]) && !inMainName(i, 2) && (i == 0 || !inMainName(i - 1, 2))) return true;
  }
  return false;
}

std::vector<Baldness> guessBaldParts(const Model& model, bool fromNames) {
  const BodyAnalysis* analysis =
      model.analysis && model.analysis->guessed ? model.analysis.get() : nullptr;
  std::vector<Words> mainNames;
  if (analysis != nullptr) {
    const PartNames& main = analysis->parts[analysis->mainPart].names;
    mainNames = {wordsIn(main.part), wordsIn(main.material)};
  }
  std::vector<Baldness> reasons(model.parts.size(), Baldness::Furred);
  for (std::size_t i = 0; i < reasons.size(); ++i) {
    const PartNames names = PartNames::of(model, model.parts[i]);
    if (analysis != nullptr && analysis->parts[i].role != Role::Body) {
      reasons[i] = Baldness::NotBody;
    } else if (analysis != nullptr && model.parts[i].clear) {
      reasons[i] = Baldness::Clear;
    } else if (fromNames &&
               (soundsBald(names.part, mainNames) || soundsBald(names.material, mainNames))) {
      reasons[i] = Baldness::Named;
    }
  }
  if (std::ranges::count(reasons, Baldness::Furred) == 0) {
    for (Baldness& reason : reasons) {
      if (reason != Baldness::NotBody) reason = Baldness::Furred;
    }
  }
  return reasons;
}

// Fur that is asked for only on what a guess has hidden would vanish without a word.
void refuseOnlyHidden(const Model& model, const std::vector<bool>& chosen) {
  const auto first = static_cast<std::size_t>(std::ranges::find(chosen, true) - chosen.begin());
  if (first < model.parts.size() || first == chosen.size()) return;
  const PartAnalysis& part = model.analysis->parts[first];
  if (part.role == Role::Body) return;
  fail("fur.parts: \"{}\" is hidden, since it looks like {}. Name it in model.show too.",
       part.names.part, describe(part.role));
}

}  // namespace

std::vector<Baldness> findBaldParts(const Model& model, const GroomSettings& settings) {
  const std::vector<PartNames> names = allPartNames(model);
  const std::vector<bool> chosen = partsListed(settings.parts, names, "fur.parts");
  const std::vector<bool> bald = partsListed(settings.bald, names, "fur.bald");
  refuseOnlyHidden(model, chosen);
  const bool anyChosen = std::ranges::any_of(chosen, std::identity());
  std::vector<Baldness> reasons =
      guessBaldParts(model, std::ranges::none_of(bald, std::identity()));
  for (std::size_t i = 0; i < reasons.size(); ++i) {
    if (anyChosen) reasons[i] = chosen[i] ? Baldness::Furred : Baldness::Chosen;
    if (bald[i]) reasons[i] = Baldness::Chosen;
  }
  return reasons;
}

std::vector<bool> chooseFurredParts(const Model& model, const GroomSettings& settings) {
  std::vector<bool> furred;
  for (const Baldness reason : findBaldParts(model, settings)) {
    furred.push_back(reason == Baldness::Furred);
  }
  return furred;
}

}  // namespace pelage
