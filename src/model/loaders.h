#pragma once

#include <string>
#include <string_view>

#include "model/model.h"

namespace pelage {

// `bytes` are the contents of `path`, beside which buffers, materials and textures are found.
Model loadGltf(std::string_view bytes, const std::string& path);
Model loadFbx(std::string_view bytes, const std::string& path);
Model loadObj(std::string_view bytes, const std::string& path);

}  // namespace pelage
