#include "cli/commands.h"

namespace pelage {

void printWarnings(const Model& model) {
  for (const std::string& warning : model.warnings)
    fmt::print(stderr, "pelage: warning: {}\n", warning);
}

}  // namespace pelage
