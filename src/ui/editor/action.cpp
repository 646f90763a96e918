#include "ui/editor/action.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "core/words.h"
#include "settings/scene_file.h"
#include "settings/table.h"
#include "settings/tracks.h"
#include "ui/editor/quality.h"

namespace pelage {
namespace {

constexpr std::array<std::string_view, 2> kSwitchWords = {"off", "on"};
constexpr std::array<std::string_view, 4> kMirrorWords = {"off", "x", "y", "z"};
constexpr std::array<std::string_view, 12> kHandleWords = {
    "move",   "move-x", "move-y", "move-z",  "turn",    "turn-x",
    "turn-y", "turn-z", "scale",  "scale-x", "scale-y", "scale-z"};
constexpr std::array<std::string_view, 2> kSnapWords = {"", "snap"};
constexpr std::array<std::string_view, 3> kLessonWords = {"step", "mistake", "cure"};
// In the order of SwayFit, but for the first, which is the lesson's own scene.
constexpr std::array<std::string_view, 5> kLessonModelWords = {"", "flag", "plant", "tree",
                                                               "water"};
constexpr double kFarthestPoint = 1000;  // view heights

template <class Enum>
std::string wordFor(Enum value, std::span<const std::string_view> words) {
  return std::string(words[static_cast<std::size_t>(value)]);
}

// The text after a verb, taken a word at a time.
class Arguments {
 public:
  explicit Arguments(std::string_view text) : rest_(trimmed(text)) {}

  std::string_view word() {
    const std::string_view first = rest_.substr(0, rest_.find_first_of(" \t"));
    rest_ = trimmed(rest_.substr(first.size()));
    return first;
  }
  // Takes the next word only if it is this one.
  bool takes(std::string_view wanted) {
    if (Arguments(rest_).word() != wanted) return false;
    word();
    return true;
  }
  bool done() const { return rest_.empty(); }
  std::string_view rest() { return std::exchange(rest_, {}); }

  float number(double min, double max) {
    const std::string_view text = word();
    const std::optional<double> value = parseNumber(text);
    if (!value || *value < min || *value > max) {
      fail("expected a number from {} to {}, not \"{:.40}\"", min, max, text);
    }
    return static_cast<float>(*value);
  }

  template <class Enum>
  Enum choice(std::span<const std::string_view> words) {
    const std::string_view text = word();
    const auto found = std::find(words.begin(), words.end(), text);
    if (found == words.end()) {
      const std::vector<std::string> all(words.begin(), words.end());
      fail("expected {}, not \"{:.40}\"", alternatives(all), text);
    }
    return static_cast<Enum>(found - words.begin());
  }

 private:
  std::string_view rest_;
};

void readField(Arguments& /*in*/, act::Nothing& /*nothing*/) {}
void readField(Arguments& in, std::string& text) {
  text = in.rest();
}
void readField(Arguments& in, bool& on) {
  on = in.choice<bool>(kSwitchWords);
}
void readField(Arguments& in, float& number) {
  number = in.number(-1e6, 1e6);
}
void readField(Arguments& in, glm::vec2& point) {
  for (const int axis : {0, 1}) point[axis] = in.number(-kFarthestPoint, kFarthestPoint);
}
void readField(Arguments& in, glm::ivec2& size) {
  for (const int axis : {0, 1}) size[axis] = static_cast<int>(in.number(1, 16384));
}
void readField(Arguments& in, Quality& quality) {
  quality = in.choice<Quality>(kQualityWords);
}
void readField(Arguments& in, BrushOptions& options) {
  options.brush = in.choice<Brush>(kBrushWords);
  options.radius = in.number(0.001, 1);
  options.strength = in.number(0, 1);
  options.falloff = in.number(0, 1);
  options.mirror = in.choice<Mirror>(kMirrorWords);
  options.invert = in.takes("invert");
  if (in.done()) return;
  if (options.brush == Brush::Cut) options.cutLength = in.number(0, kLongestPaint);
  if (options.brush == Brush::Colour) {
    const Setting row{.key = "colour", .type = SettingType::Colour, .max = 1};
    options.colour = std::get<Colour>(row.parse(in.word()));
  }
}
void readField(Arguments& in, LessonChoice& choice) {
  choice.kind = in.choice<LessonKind>(kLessonWords);
  choice.number = static_cast<std::size_t>(in.number(1, 100));
  choice.preset = in.choice<SwayFit>(kLessonModelWords);
}
void readField(Arguments& in, GizmoDrag& drag) {
  drag.handle = in.choice<GizmoHandle>(kHandleWords);
  readField(in, drag.point);
  drag.snapped = in.choice<bool>(kSnapWords);
}
void readField(Arguments& in, KeysAt& keys) {
  keys = {in.number(0, kLatestKeyframe), std::string(in.rest())};
}
void readField(Arguments& in, KeysMoved& keys) {
  keys = {in.number(0, kLatestKeyframe), in.number(0, kLatestKeyframe), std::string(in.rest())};
}

std::string fieldText(act::Nothing /*nothing*/) {
  return {};
}
std::string fieldText(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}
std::string fieldText(bool on) {
  return wordFor(on, kSwitchWords);
}
std::string fieldText(float number) {
  return fmt::format("{}", number);
}
template <class T>
std::string fieldText(glm::vec<2, T> pair) {
  return fmt::format("{} {}", pair.x, pair.y);
}
std::string fieldText(Quality quality) {
  return wordFor(quality, kQualityWords);
}
std::string fieldText(const BrushOptions& options) {
  std::string text = fmt::format(
      "{} {} {} {} {}{}", wordFor(options.brush, kBrushWords), options.radius, options.strength,
      options.falloff, wordFor(options.mirror, kMirrorWords), options.invert ? " invert" : "");
  if (options.brush == Brush::Cut) text += " " + fieldText(options.cutLength);
  if (options.brush == Brush::Colour) text += " " + formatValue(options.colour);
  return text;
}
std::string fieldText(const LessonChoice& choice) {
  return fmt::format("{} {} {}", wordFor(choice.kind, kLessonWords), choice.number,
                     wordFor(choice.preset, kLessonModelWords));
}
std::string fieldText(const GizmoDrag& drag) {
  return fmt::format("{} {}{}", wordFor(drag.handle, kHandleWords), fieldText(drag.point),
                     drag.snapped ? " snap" : "");
}
std::string fieldText(const KeysAt& keys) {
  return fmt::format("{} {}", keys.time, fieldText(keys.key));
}
std::string fieldText(const KeysMoved& keys) {
  return fmt::format("{} {} {}", keys.from, keys.to, fieldText(keys.key));
}

template <class... Kinds>
std::map<std::string_view, Action> actionsByVerb(const std::variant<Kinds...>& /*any*/) {
  return {{Kinds::kName, Kinds()}...};
}

}  // namespace

bool isGesture(const Action& action) {
  return std::visit([](const auto& kind) { return kind.kIsGesture; }, action);
}

std::string formatAction(const Action& action) {
  const auto format = [](const auto& kind) {
    return fmt::format("{} {}", kind.kName, fieldText(kind.value));
  };
  return std::string(trimmed(std::visit(format, action)));
}

Action parseAction(std::string_view text) {
  static const std::map<std::string_view, Action> kinds = actionsByVerb(Action());
  Arguments in(text);
  const std::string_view verb = in.word();
  const auto found = kinds.find(verb);
  if (found == kinds.end()) {
    std::vector<std::string> verbs;
    for (const auto& [known, kind] : kinds) verbs.emplace_back(known);
    fail("\"{:.40}\" is no action. Did you mean {}?", verb, nearestWord(verb, verbs));
  }
  Action action = found->second;
  std::visit([&](auto& kind) { readField(in, kind.value); }, action);
  if (const std::string_view extra = in.rest(); !extra.empty()) {
    fail("{} takes nothing more. Remove \"{:.40}\"", verb, extra);
  }
  return action;
}

}  // namespace pelage
