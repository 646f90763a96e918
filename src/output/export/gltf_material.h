#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "model/model.h"

namespace pelage {

// Adds the texture to the file, and returns its index there.
using TextureAdder = std::function<std::size_t(const TextureUse&)>;

// Gives `owner` an extension, and lists that in the file's `root`.
void extendGltf(nlohmann::json& owner, const char* name, nlohmann::json extension,
                nlohmann::json& root);

// A material in glTF's form. Model::secondUvs are written as the set `secondUvSet`. The extensions
// that it needs are added to the file's `root`.
nlohmann::json gltfMaterial(const Material& material, int secondUvSet,
                            const TextureAdder& addTexture, nlohmann::json& root);

}  // namespace pelage
