#pragma once

#include <string>
#include <vector>

#include "model/analysis/extent.h"
#include "settings/fur_settings.h"

namespace pelage {

// One guess about a body, in words for the user.
struct BodyNote {
  std::string part;      // empty if it is about the whole body
  std::string guess;     // "is hidden, as a collision hull"
  std::string overrule;  // the key that does

  std::string sentence() const { return (part.empty() ? "The body" : part) + " " + guess; }
  bool operator==(const BodyNote&) const = default;
};

// All that has been guessed about a model from readBody(), with one coat on it.
// `occludedShare` is Groom::occludedShare().
std::vector<BodyNote> bodyNotes(const Model& model, const BodyExtent& extent,
                                const GroomSettings& groom, float occludedShare);

}  // namespace pelage
