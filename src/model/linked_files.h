#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace pelage {

// The local regular file that a model means by `name`, which may have %20 escapes or backslashes,
// differ in case, or be a path on the artist's machine to a file that now lies beside the model.
std::optional<std::string> findLinkedFile(const std::string& modelPath, std::string_view name);

// The same, and adds it to model.links, or else the place beside the model where it should be.
std::optional<std::string> followLink(Model& model, const std::string& modelPath,
                                      std::string_view name);

// An image that a model names, or holds.
struct TextureSource {
  std::string name;
  std::optional<std::string> bytes;  // if it holds it
};

// Decodes `sources`, which the materials' TextureUses index, into model.images. One that is missing
// or unreadable becomes a warning, and the materials do without it.
void loadTextures(Model& model, const std::vector<TextureSource>& sources,
                  const std::string& modelPath);

}  // namespace pelage
