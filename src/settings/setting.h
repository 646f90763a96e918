#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "settings/settings.h"
#include "settings/value.h"

namespace pelage {

enum class SettingType { Bool, Int, Float, Vector, Colour, Choice, Text, Path };

// What a change of a setting makes out of date. Each includes those before it.
enum class Invalidates {
  Nothing,
  RestShape,  // where strands come to rest: while paused, they are put there
  Assets,     // files are read or roots scattered again, so it takes no keyframes
};

// One row of the table: a field of Settings, reached by its dotted name.
struct Setting {
  std::string key;
  std::string help;
  std::string unit;
  SettingType type = SettingType::Float;
  Value defaultValue;
  std::vector<std::string> choices;  // of a Choice; of a Path, the words that name no file
  double min = 0, max = 0;           // of a number, or of each component of a vector
  double sliderMin = 0, sliderMax = 0;
  bool logarithmic = false;  // how a slider should run
  bool main = false;         // among the few controls shown first
  bool perObject = false;
  bool optional = false;  // may be "auto"
  bool nonzero = false;   // no component may be 0
  bool ramp = false;      // its text is a Ramp
  Invalidates invalidates = Invalidates::Nothing;
  std::optional<std::size_t> offset;  // of the field; fur.preset has none, as it sets other keys

  std::string_view group() const { return std::string_view(key).substr(0, key.find('.')); }
  bool hasRange() const { return min < max; }

  // These throw Error unless the value is of this key's type and in its range. Either makes a
  // path absolute. But for text and paths, `parse` also takes a scene file's spelling.
  Value parse(std::string_view text) const;
  Value checked(Value value) const;
  // What this key takes, to follow "must be".
  std::string expectation() const;

  // `set` takes a checked value. ObjectSettings hold only the per-object keys, and FurSettings
  // only the fur.* ones.
  Value get(const Settings& settings) const;
  Value get(const ObjectSettings& settings) const;
  Value get(const FurSettings& settings) const;
  void set(FurSettings& settings, const Value& value) const;
  void set(Settings& settings, const Value& value) const;
  void set(ObjectSettings& settings, const Value& value) const;
};

}  // namespace pelage
