#include "settings/dab_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "core/error.h"
#include "core/words.h"
#include "settings/scene_file.h"
#include "settings/setting.h"

namespace pelage {
namespace {

constexpr double kFarDab = 1e15;

// A number or a vector of a dab.
struct DabField {
  std::string_view name;
  double min = 0, max = 1;
  float Dab::*number = nullptr;
  glm::vec3 Dab::*vector = nullptr;
  bool always = false;  // written even where it has its default
};

constexpr std::array<DabField, 10> kDabFields = {{
    {"centre", -kFarDab, kFarDab, nullptr, &Dab::centre, true},
    {"normal", -kFarDab, kFarDab, nullptr, &Dab::normal, true},
    {"direction", -kFarDab, kFarDab, nullptr, &Dab::direction},
    {"radius", 0, kFarDab, &Dab::radius, nullptr, true},
    {"strength", 0, 1, &Dab::strength, nullptr, true},
    {"falloff", 0, 1, &Dab::falloff, nullptr, true},
    {"length", 0, kLongestPaint, &Dab::length},
    {"along", 0, 1, &Dab::along},
    {"colour", 0, 1, nullptr, &Dab::target},
    {"style", -1, 1, nullptr, &Dab::target},
}};

const DabField* findDabField(std::string_view name) {
  const auto found = std::ranges::find(kDabFields, name, &DabField::name);
  return found == kDabFields.end() ? nullptr : &*found;
}

std::optional<Brush> findBrush(std::string_view word) {
  const auto found = std::ranges::find(kBrushWords, word);
  if (found == kBrushWords.end()) return {};
  return static_cast<Brush>(found - kBrushWords.begin());
}

// By a row, so that it is checked and reported as a setting is.
void readDabField(Dab& dab, const std::string& name, const std::string& text) {
  if (name == "brush") {
    const Setting row{.key = name,
                      .type = SettingType::Choice,
                      .choices = {kBrushWords.begin(), kBrushWords.end()}};
    dab.brush = findBrush(std::get<std::string>(row.parse(text))).value_or(dab.brush);
    return;
  }
  if (name == "invert") {
    dab.invert = std::get<bool>(Setting{.key = name, .type = SettingType::Bool}.parse(text));
    return;
  }
  const DabField* field = findDabField(name);
  if (field == nullptr) {
    std::vector<std::string> names = {"brush", "invert"};
    for (const DabField& known : kDabFields) names.emplace_back(known.name);
    fail("{:.200}: unknown key of a dab. Did you mean {}?", name, nearestWord(name, names));
  }
  const SettingType type = field->number != nullptr ? SettingType::Float : SettingType::Vector;
  const Value value =
      Setting{.key = name, .type = type, .min = field->min, .max = field->max}.parse(text);
  if (field->number != nullptr) {
    dab.*field->number = std::get<float>(value);
  } else {
    dab.*field->vector = std::get<glm::vec3>(value);
  }
}

// Reads `{ key = value, ... },` in the plainest spelling, and declines anything else.
class DabLine {
 public:
  explicit DabLine(std::string_view line) : rest_(line) {}

  std::optional<Dab> read() {
    if (!take("{")) return {};
    do {
      if (!readEntry()) return {};
    } while (take(","));
    if (!take("}") || !take(",")) return {};
    take("\r");
    return rest_.empty() ? std::optional(dab_) : std::nullopt;
  }

 private:
  void skipSpaces() {
    while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\t')) rest_.remove_prefix(1);
  }
  bool take(std::string_view token) {
    skipSpaces();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }
  std::string_view letters() {
    std::size_t count = 0;
    while (count < rest_.size() && rest_[count] >= 'a' && rest_[count] <= 'z') ++count;
    const std::string_view word = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return word;
  }
  bool readNumber(const DabField& field, float& number) {
    skipSpaces();
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    rest_.remove_prefix(end - rest_.data());
    number = static_cast<float>(std::clamp(value, field.min, field.max));
    return error == std::errc() && value >= field.min && value <= field.max;
  }
  bool isFirstUse(std::size_t key) {
    return (std::exchange(seen_, seen_ | (1U << key)) & (1U << key)) == 0;
  }

  bool readEntry() {
    skipSpaces();
    const std::string_view name = letters();
    if (!take("=")) return false;
    if (name == "brush") {
      const std::optional<Brush> brush = take("\"") ? findBrush(letters()) : std::nullopt;
      dab_.brush = brush.value_or(dab_.brush);
      return brush && rest_.starts_with('"') && take("\"") && isFirstUse(kDabFields.size());
    }
    if (name == "invert") {
      dab_.invert = take("true");
      return (dab_.invert || take("false")) && isFirstUse(kDabFields.size() + 1);
    }
    const DabField* field = findDabField(name);
    if (field == nullptr || !isFirstUse(field - kDabFields.data())) return false;
    if (field->number != nullptr) return readNumber(*field, dab_.*field->number);
    glm::vec3& vector = dab_.*field->vector;
    return take("[") && readNumber(*field, vector.x) && take(",") && readNumber(*field, vector.y) &&
           take(",") && readNumber(*field, vector.z) && take("]");
  }

  std::string_view rest_;
  Dab dab_;
  unsigned seen_ = 0;  // a bit for each key
};

}  // namespace

std::string dabText(const Dab& dab) {
  const Dab usual;
  std::string text =
      fmt::format("  {{ brush = \"{}\"", kBrushWords.at(static_cast<std::size_t>(dab.brush)));
  const auto out = std::back_inserter(text);
  for (const DabField& field : kDabFields) {
    if (field.name == (dab.brush == Brush::Colour ? "style" : "colour")) continue;
    if (field.number != nullptr) {
      if (field.always || dab.*field.number != usual.*field.number) {
        fmt::format_to(out, ", {} = {}", field.name, dab.*field.number);
      }
    } else if (const glm::vec3 v = dab.*field.vector; field.always || v != usual.*field.vector) {
      fmt::format_to(out, ", {} = [{}, {}, {}]", field.name, v.x, v.y, v.z);
    }
  }
  return text + (dab.invert ? ", invert = true },\n" : " },\n");
}

Dab readDab(const toml::table& table) {
  Dab dab;
  for (const auto& [name, node] : table) {
    readDabField(dab, std::string(name.str()), textOfNode(node));
  }
  return dab;
}

LiftedPaint::LiftedPaint(std::string_view text) {
  std::vector<Dab>* run = nullptr;
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    if (const std::optional<Dab> dab = DabLine(text.substr(0, end)).read()) {
      rest += run == nullptr ? "{},\n" : "\n";
      if (run == nullptr) run = &runs[number];
      run->push_back(*dab);
    } else {
      rest += text.substr(0, end + 1);
      run = nullptr;
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

}  // namespace pelage
