#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/model.h"

namespace pelage {

// The local regular file that a model means by `name`, which may have %20 escapes or backslashes,
// differ in case, or be a path on the artist's machine to a file that now lies beside the model.
std::optional<std::string> findLinkedFile(const std::string& modelPath, std::string_view name);

// The same, and adds it to model.links, or else the place beside the model where it should be.
std::optional<std::string> followLink(Model& model, const std::string& modelPath,
                                      std::string_view name);

// Adds a file that the model names, but may not need, to model.links if it is there.
void noteLink(Model& model, const std::string& modelPath, std::string_view name);

}  // namespace pelage
