#pragma once

#include <string>
#include <string_view>

#include "model/model.h"

// What the loaders do about text that is not UTF-8. No encoding is guessed.
namespace pelage {

// Throws if the file that starts with `bytes` is UTF-16.
void checkNotUtf16(std::string_view bytes);

// `text` if it is UTF-8. If not, its stray bytes are spelled as in a URL: "K%F6rper".
std::string asUtf8(std::string_view text);

// Applies asUtf8() to every name, so that any can be saved. Names that differed still do.
void makeNamesUtf8(Model& model);

}  // namespace pelage
