#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace pelage {

// An image that a model names, or holds.
struct TextureSource {
  std::string name;
  std::optional<std::string_view> bytes;  // if it holds it
  bool madeLater = false;                 // it only keeps a place among the images
};

// Decodes `sources` into model.images, in order. One that is missing or unreadable becomes a
// warning and an empty image. If together they are too large, none is decoded, and this throws.
void loadTextures(Model& model, const std::vector<TextureSource>& sources,
                  const std::string& modelPath);

// Removes the images that no material uses, and the empty ones, which materials then do without.
void dropUnusedImages(Model& model);

}  // namespace pelage
