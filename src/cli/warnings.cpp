#include "cli/commands.h"
#include "groom/curves/bound_curves.h"

namespace pelage {

void printWarnings(const Model& model) {
  for (const std::string& warning : model.warnings)
    fmt::print(stderr, "pelage: warning: {}\n", warning);
}

void printWarnings(const Groom& groom) {
  if (groom.curves() == nullptr) return;
  for (const GroomWarning& warning : groom.curves()->warnings())
    fmt::print(stderr, "pelage: warning: {}\n", warning.text);
}

}  // namespace pelage
