#include "model/account/eyes.h"

#include <algorithm>

#include "model/account/account.h"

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

}  // namespace

std::vector<bool> findEyes(const Model& model) {
  std::vector<bool> eyes(model.parts.size());
  if (!model.account || !model.account->guessed) return eyes;
  const BodyAccount& account = *model.account;
  // A name that the main part shares is the animal's.
  const PartNames& main = account.parts[account.mainPart].names;
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    const PartNames& names = account.parts[i].names;
    eyes[i] = (namesEye(names.part) && !namesEye(main.part)) ||
              (namesEye(names.material) && !namesEye(main.material));
  }
  return eyes;
}

}  // namespace pelage
