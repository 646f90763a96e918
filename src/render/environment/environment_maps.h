#pragma once

#include <memory>

#include "render/environment/environment.h"
#include "render/lighting.h"

namespace pelage {

// Keeps the environment in use on the GPU.
class EnvironmentMaps {
 public:
  // The light that the settings describe, with no shadows yet. `environment` may be null.
  Lighting light(const Settings& settings, const Bounds& subject,
                 const std::shared_ptr<const Environment>& environment);

 private:
  std::shared_ptr<const Environment> environment_;
  Texture picture_, whole_, withoutKey_;
};

}  // namespace pelage
