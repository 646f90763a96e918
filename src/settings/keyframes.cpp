// Numbers, vectors and colours follow a monotone cubic through their keyframes (Fritsch and
// Butland, 1984). It eases out of the first and into the last, and never overshoots, so it stays
// within the key's range. Everything else steps.

#include <algorithm>
#include <cmath>

#include "settings/layers.h"
#include "settings/scene_keys.h"
#include "settings/tracks.h"

namespace pelage {
namespace {

using Track = std::vector<Keyframe>;

std::optional<glm::dvec3> components(const Value& value) {
  if (const auto* whole = std::get_if<int>(&value)) return glm::dvec3(*whole);
  if (const auto* number = std::get_if<float>(&value)) return glm::dvec3(*number);
  if (const auto* vector = std::get_if<glm::vec3>(&value)) return *vector;
  if (const auto* colour = std::get_if<Colour>(&value)) return colour->srgb;
  return {};
}

Value fromComponents(SettingType type, glm::dvec3 value) {
  if (type == SettingType::Int) return static_cast<int>(std::lround(value.x));
  if (type == SettingType::Float) return static_cast<float>(value.x);
  if (type == SettingType::Colour) return Colour{value};
  return glm::vec3(value);
}

// The mean rate from keyframe i to the next; 0 where there is no such span of numbers.
glm::dvec3 spanRate(const Track& track, std::size_t i) {
  if (i + 1 >= track.size()) return glm::dvec3(0);
  const auto from = components(track[i].value);
  const auto to = components(track[i + 1].value);
  if (!from || !to) return glm::dvec3(0);
  return (*to - *from) / static_cast<double>(track[i + 1].time - track[i].time);
}

glm::dvec3 rateAtKeyframe(const Track& track, std::size_t i) {
  glm::dvec3 rate(0);
  if (i == 0) return rate;
  const glm::dvec3 before = spanRate(track, i - 1);
  const glm::dvec3 after = spanRate(track, i);
  for (int c = 0; c < 3; ++c) {
    if (before[c] * after[c] > 0) rate[c] = 2 * before[c] * after[c] / (before[c] + after[c]);
  }
  return rate;
}

// Gives `use` the track's value, with no copy of one that steps.
template <class Use>
void sampleTrack(SettingType type, const Track& track, double time, const Use& use) {
  if (track.empty()) return;
  const auto next = std::upper_bound(track.begin(), track.end(), time,
                                     [](double t, const Keyframe& key) { return t < key.time; });
  if (next == track.begin()) return use(next->value);
  const std::size_t i = next - track.begin() - 1;
  const auto from = components(track[i].value);
  const auto to = next == track.end() ? std::nullopt : components(next->value);
  if (!from || !to) return use(track[i].value);

  const double span = next->time - track[i].time;
  const double t = (time - track[i].time) / span;
  const glm::dvec3 slopes = (1 - t) * rateAtKeyframe(track, i) - t * rateAtKeyframe(track, i + 1);
  const glm::dvec3 value = glm::mix(*from, *to, t * t * (3 - 2 * t)) + span * t * (1 - t) * slopes;
  use(fromComponents(type, value));
}

template <class Target>
void applyTrack(const Setting& setting, const Track& track, double time, Target& settings) {
  sampleTrack(setting.type, track, time, [&](const Value& value) { setting.set(settings, value); });
}

}  // namespace

const Track* keyframesOf(const Scene& scene, const std::string& key) {
  if (scene.keyframes.empty()) return nullptr;
  const auto find = [&](const std::string& name) {
    const auto found = scene.keyframes.find(name);
    return found == scene.keyframes.end() ? nullptr : &found->second;
  };
  const auto [setting, named, layer, newLayer] = resolveKey(scene, key);
  if (!newLayer.empty()) return nullptr;
  if (layer != kCoat) return find(layerKey(scene.objects[*named], layer, *setting));
  if (const auto object = named ? named : firstReached(scene, *setting)) {
    if (const Track* own = find(objectKey(scene.objects[*object], *setting))) return own;
    if (!reaches(scene, *setting, *object)) return nullptr;
  }
  return find(setting->key);
}

Value valueAt(const Scene& scene, const std::string& key, double time) {
  Value value = valueOf(scene, key);
  if (const Track* track = keyframesOf(scene, key)) {
    sampleTrack(resolveKey(scene, key).setting->type, *track, time,
                [&](const Value& keyed) { value = keyed; });
  }
  return value;
}

void putKeyframe(Track& track, double time, const Value& value) {
  const auto next = std::ranges::lower_bound(track, time - kSameMoment, {}, &Keyframe::time);
  // Rounded down, so that a value that steps has stepped by `time`.
  auto keyTime = static_cast<float>(time);
  if (keyTime > time) keyTime = std::nextafter(keyTime, 0.f);
  if (next != track.end() && (next->time <= time + kSameMoment)) {
    next->value = value;
  } else if (next != track.begin() && (next - 1)->time == keyTime) {
    (next - 1)->value = value;  // days in, floats lie further apart than steps
  } else {
    track.insert(next, {keyTime, value});
  }
}

void applyKeyframes(const Scene& scene, double time, Settings& settings) {
  for (const auto& [key, track] : scene.keyframes) {
    const SceneKey resolved = resolveKey(scene, key);
    if (!resolved.object) applyTrack(*resolved.setting, track, time, settings);
  }
}

void applyKeyframes(const Scene& scene, std::size_t object, double time, ObjectSettings& settings) {
  // An object's own track goes last, so that it wins.
  for (const bool own : {false, true}) {
    for (const auto& [key, track] : scene.keyframes) {
      const auto [setting, named, layer, newLayer] = resolveKey(scene, key);
      if (layer != kCoat) continue;
      if (own ? named == object : !named && reaches(scene, *setting, object)) {
        applyTrack(*setting, track, time, settings);
      }
    }
  }
}

void applyKeyframes(const Scene& scene, std::size_t object, double time,
                    LayeredSettings& settings) {
  applyKeyframes(scene, object, time, settings.object);
  settings.layers[kCoat] = settings.object.fur;
  for (const auto& [key, track] : scene.keyframes) {
    const SceneKey resolved = resolveKey(scene, key);
    if (resolved.object != object || resolved.layer == kCoat) continue;
    applyTrack(*resolved.setting, track, time, settings.layers.at(resolved.layer));
  }
}

}  // namespace pelage
