#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "settings/paint.h"
#include "settings/toml_text.h"

// Dabs as a scene file spells them.
namespace pelage {

// One line of a `paint` list.
std::string dabText(const Dab& dab);

// Throws for an unknown key or a bad value.
Dab readDab(const toml::table& table);

// A TOML parser takes ten times as long over paint as this does. Each run of lines that hold one
// sound dab each is read here, and leaves `{},` and blank lines in the text.
struct LiftedPaint {
  explicit LiftedPaint(std::string_view text);

  std::string rest;
  std::map<std::uint32_t, std::vector<Dab>> runs;  // by the line of their `{}`, from 1
};

}  // namespace pelage
