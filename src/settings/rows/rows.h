#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "settings/setting.h"

namespace pelage {

struct RowRange {
  double min, max;
  const char* unit = "";
};

// Builds the table. A row names its field in one Settings of defaults, which gives the row its
// type, its default and the field's place.
class Rows {
 public:
  explicit Rows(const Settings& defaults) : defaults_(defaults) {}

  // An int, a float or a vector, or an optional one.
  template <class T>
  Rows& number(const char* key, const T& field, RowRange range, const char* help) {
    return add(key, &field, numberType(field), range, help);
  }
  template <class T>
  Rows& number(const char* key, const std::optional<T>& field, RowRange range, const char* help) {
    return add(key, &field, numberType(T()), range, help).markOptional();
  }
  Rows& flag(const char* key, const bool& field, const char* help);
  Rows& colour(const char* key, const Colour& field, const char* help);
  Rows& text(const char* key, const std::string& field, const char* help);
  Rows& ramp(const char* key, const std::string& field, const char* help);
  Rows& path(const char* key, const std::string& field, const char* help);
  // `words` names the enumerators in order: "none|floor|meadow".
  template <class Enum>
  Rows& choice(const char* key, const Enum& field, const char* words, const char* help) {
    static_assert(std::is_enum_v<Enum> && sizeof(Enum) == sizeof(int));
    return add(key, &field, SettingType::Choice, {}, help).oneOf(words);
  }
  // A key that sets other keys and is not kept. Its first word does nothing.
  Rows& action(const char* key, const std::vector<std::string>& words, const char* help);

  // These refine the row just added. See Setting for their meanings.
  Rows& slider(double min, double max);
  Rows& logSlider(double min, double max);
  Rows& main();
  Rows& reloads();   // Invalidates::Assets
  Rows& reshapes();  // Invalidates::RestShape
  Rows& nonzero();
  Rows& oneOf(const char* words);

  // For each row of a group that does not reload.
  void allReshape(std::string_view group);

  std::vector<Setting> finish();

 private:
  static SettingType numberType(int) { return SettingType::Int; }
  static SettingType numberType(float) { return SettingType::Float; }
  static SettingType numberType(glm::vec3) { return SettingType::Vector; }
  Rows& add(const char* key, const void* field, SettingType type, RowRange range, const char* help);
  Rows& markOptional();

  const Settings& defaults_;
  std::vector<Setting> rows_;
};

void addModelRows(Rows& rows, const Settings& defaults);
void addFurRows(Rows& rows, const Settings& defaults);
void addWindRows(Rows& rows, const Settings& defaults);
void addRenderRows(Rows& rows, const Settings& defaults);
void addOutputRows(Rows& rows, const Settings& defaults);

}  // namespace pelage
