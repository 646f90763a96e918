#pragma once

#include <optional>
#include <string>
#include <vector>

#include "groom/bvh.h"
#include "model/curves/curves.h"
#include "settings/fur_settings.h"
#include "settings/model_settings.h"

namespace pelage {

struct GroomWarning {
  std::string text;
  // The keys and values that mend it, if any do.
  std::vector<std::pair<std::string, std::string>> remedy;
};

// Takes a file's curves into the model's units and axes, by fur.groom_scale and fur.groom_up.
void alignCurves(Curves& curves, const GroomSettings& settings, UpAxis up);

// Says so if that would leave their roots off the skin, and which common unit and up axis would
// not.
std::optional<GroomWarning> checkAlignment(const Curves& curves, const Bvh& skin,
                                           const GroomSettings& settings, UpAxis up);

}  // namespace pelage
