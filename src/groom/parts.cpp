#include "groom/parts.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "core/words.h"

namespace pelage {

namespace {

// "LeftEye_01" has the words "left" and "eye".
std::vector<std::string> wordsIn(std::string_view name) {
  const auto lower = [](char c) { return c >= 'a' && c <= 'z'; };
  std::string spaced;
  for (const char c : name) {
    const bool upper = c >= 'A' && c <= 'Z';
    if (upper && !spaced.empty() && lower(spaced.back())) spaced += ' ';
    spaced += upper || lower(c) ? c : ' ';
  }
  return splitList(lowerCase(spaced), ' ');
}

bool soundsBald(std::string_view name) {
  constexpr std::array<std::string_view, 17> kBald{
      "eye",  "eyeball", "iris", "pupil", "cornea", "tooth", "teeth",  "fang", "tusk",
      "claw", "nail",    "hoof", "hoove", "horn",   "beak",  "tongue", "nose"};
  return std::ranges::any_of(wordsIn(name), [&](const std::string& word) {
    return std::ranges::any_of(kBald, [&](std::string_view bald) {
      return word == bald || (word.ends_with('s') && word.substr(0, word.size() - 1) == bald);
    });
  });
}

[[noreturn]] void failUnknownPart(const Model& model, std::string_view key, std::string_view name) {
  std::set<std::string> known;
  for (const Part& part : model.parts)
    known.insert({part.name, model.materials[part.material].name});
  known.erase("");
  if (known.empty())
    fail("{}: the model names no parts or materials, so no \"{}\". Leave it unset.", key, name);
  std::vector<std::string> names(known.begin(), known.end());
  constexpr std::size_t kMostListed = 40;
  if (names.size() > kMostListed) {
    std::string nearest = nearestWord(name, names);
    names.resize(kMostListed);
    names.front() = std::move(nearest);
    names.back() = "another";
  }
  fail("{}: the model has no part or material \"{}\". Use {}.", key, name, alternatives(names));
}

void setNamedParts(const Model& model, std::string_view key, const std::vector<std::string>& names,
                   bool value, std::vector<bool>& furred) {
  for (const std::string& name : names) {
    const std::string wanted = lowerCase(name);
    bool found = false;
    for (std::size_t i = 0; i < model.parts.size(); ++i) {
      const Part& part = model.parts[i];
      if (lowerCase(trimmed(part.name)) == wanted ||
          lowerCase(trimmed(model.materials[part.material].name)) == wanted) {
        furred[i] = value;
        found = true;
      }
    }
    if (!found) failUnknownPart(model, key, name);
  }
}

}  // namespace

std::vector<bool> chooseFurredParts(const Model& model, const GroomSettings& settings) {
  const std::vector<std::string> chosen = splitList(settings.parts);
  const std::vector<std::string> bald = splitList(settings.bald);
  std::vector<bool> furred(model.parts.size(), chosen.empty());
  setNamedParts(model, "fur.parts", chosen, true, furred);
  setNamedParts(model, "fur.bald", bald, false, furred);
  if (!chosen.empty() || !bald.empty()) return furred;

  std::vector<bool> guessed;
  for (const Part& part : model.parts) {
    guessed.push_back(!soundsBald(part.name) && !soundsBald(model.materials[part.material].name));
  }
  return std::ranges::count(guessed, true) > 0 ? guessed : furred;
}

}  // namespace pelage
