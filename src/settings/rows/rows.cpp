#include "settings/rows/rows.h"

#include <cassert>

#include "core/text.h"

namespace pelage {

Rows& Rows::add(const char* key, const void* field, SettingType type, RowRange range,
                const char* help) {
  const ObjectSettings& base = defaults_;
  const auto offset = static_cast<std::size_t>(static_cast<const std::byte*>(field) -
                                               reinterpret_cast<const std::byte*>(&base));
  assert(offset < sizeof(Settings));
  // `camera` is the first member past the per-object ones.
  rows_.push_back({.key = key,
                   .help = help,
                   .unit = range.unit,
                   .type = type,
                   .min = range.min,
                   .max = range.max,
                   .perObject = field < static_cast<const void*>(&defaults_.camera),
                   .offset = offset});
  return slider(range.min, range.max);
}

Rows& Rows::flag(const char* key, const bool& field, const char* help) {
  return add(key, &field, SettingType::Bool, {}, help);
}

Rows& Rows::colour(const char* key, const Colour& field, const char* help) {
  return add(key, &field, SettingType::Colour, {0, 1}, help);
}

Rows& Rows::text(const char* key, const std::string& field, const char* help) {
  return add(key, &field, SettingType::Text, {}, help);
}

Rows& Rows::ramp(const char* key, const std::string& field, const char* help) {
  text(key, field, help).rows_.back().ramp = true;
  return *this;
}

Rows& Rows::path(const char* key, const std::string& field, const char* help) {
  return add(key, &field, SettingType::Path, {}, help).reloads();
}

Rows& Rows::action(const char* key, const std::vector<std::string>& words, const char* help) {
  rows_.push_back({.key = key,
                   .help = help,
                   .type = SettingType::Choice,
                   .defaultValue = words.front(),
                   .choices = words,
                   .perObject = true});
  return *this;
}

Rows& Rows::slider(double min, double max) {
  rows_.back().sliderMin = min;
  rows_.back().sliderMax = max;
  return *this;
}

Rows& Rows::logSlider(double min, double max) {
  rows_.back().logarithmic = true;
  return slider(min, max);
}

Rows& Rows::main() {
  rows_.back().main = true;
  return *this;
}

Rows& Rows::reloads() {
  rows_.back().invalidates = Invalidates::Assets;
  return *this;
}

Rows& Rows::reshapes() {
  rows_.back().invalidates = Invalidates::RestShape;
  return *this;
}

void Rows::allReshape(std::string_view group) {
  for (Setting& row : rows_) {
    if (row.group() == group) row.invalidates = std::max(row.invalidates, Invalidates::RestShape);
  }
}

Rows& Rows::nonzero() {
  rows_.back().nonzero = true;
  return *this;
}

Rows& Rows::markOptional() {
  rows_.back().optional = true;
  return *this;
}

Rows& Rows::oneOf(const char* words) {
  rows_.back().choices = splitList(words, '|');
  return *this;
}

std::vector<Setting> Rows::finish() {
  for (Setting& row : rows_) row.defaultValue = row.get(defaults_);
  return std::move(rows_);
}

}  // namespace pelage
