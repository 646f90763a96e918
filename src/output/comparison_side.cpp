#include "output/comparison_side.h"

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "output/label.h"
#include "settings/scene_keys.h"
#include "settings/scene_paths.h"
#include "settings/table.h"

namespace pelage {
namespace {

struct Assignment {
  std::string key;
  std::string text;
};

// A semicolon in a list of quoted names belongs to a name.
std::vector<std::string> splitAssignments(std::string_view list) {
  std::vector<std::string> items;
  bool inNames = false;
  for (const std::string& piece : splitList(list, ';')) {
    if (inNames) {
      items.back() += ";" + piece;
    } else {
      items.push_back(piece);
    }
    inNames = items.back().find("[\"") != std::string::npos && !piece.ends_with(']');
  }
  return items;
}

std::vector<Assignment> assignmentsIn(const std::string& list) {
  std::vector<Assignment> assignments;
  for (const std::string& item : splitAssignments(list)) {
    const std::size_t equals = item.find('=');
    if (equals == std::string::npos) {
      fail("{:.200}: has no value. Write key=value, with a semicolon before the next.", item);
    }
    const std::string_view whole = item;
    assignments.push_back({std::string(trimmed(whole.substr(0, equals))),
                           std::string(trimmed(whole.substr(equals + 1)))});
  }
  return assignments;
}

void assignSide(Scene& scene, const std::vector<Assignment>& assignments) {
  std::vector<std::string> lines;
  lines.reserve(assignments.size());
  for (const auto& [key, text] : assignments) lines.push_back(fmt::format("{}={}", key, text));
  assignAll(scene, lines);
}

void stopWindAndSway(Scene& scene) {
  setValue(scene, "wind.strength", 0.f);
  setValue(scene, "sway.amplitude", 0.f);
  const Setting& amplitude = settingNamed("sway.amplitude");
  for (const SceneObject& object : scene.objects)
    setValue(scene, objectKey(object, amplitude), 0.f);
}

// "sway.speed = 4 rad/s", keyframes included.
std::string describeValue(const Scene& scene, const std::string& key, double time) {
  const Setting* setting = resolveKey(scene, key).setting;
  const Value value = valueAt(scene, key, time);
  const float* number = std::get_if<float>(&value);
  const std::string text = number != nullptr ? fmt::format("{:.4g}", *number) : formatValue(value);
  return std::string(trimmed(fmt::format("{} = {} {}", key, text, setting->unit)));
}

// A side's own assignments; without any, its values of the keys that the other side changes.
std::string describeSide(const Scene& scene, const std::vector<Assignment>& own,
                         const std::vector<Assignment>& other) {
  std::vector<std::string> parts;
  for (const auto& [key, text] : own.empty() ? other : own) {
    if (resolveKey(scene, key).setting->offset) {
      parts.push_back(describeValue(scene, key, 0));
    } else if (!own.empty()) {
      parts.push_back(text);  // a preset's name
    }
  }
  return parts.empty() ? "Original" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

SidePlan planSide(const Scene& scene, SideName name) {
  const RecordSettings& record = scene.settings.record;
  const bool isA = name == SideName::A;
  SidePlan plan{scene};
  std::vector<Assignment> own;
  withErrorPrefix(isA ? "record.a" : "record.b", [&] {
    own = assignmentsIn(isA ? record.a : record.b);
    assignSide(plan.scene, own);
    for (const auto& [key, text] : own) {
      plan.ownCamera = plan.ownCamera || key.starts_with("camera.");
    }
  });
  withErrorPrefix(isA ? "record.b" : "record.a", [&] {
    const std::vector<Assignment> other = assignmentsIn(isA ? record.b : record.a);
    const bool stillAgainstAnimated = own.empty() && other.empty();
    plan.changed = !own.empty();
    plan.still = isA && stillAgainstAnimated;
    if (plan.still) stopWindAndSway(plan.scene);
    plan.heading = isA ? record.labelA : record.labelB;
    if (!plan.heading.empty()) return;
    plan.heading = describeSide(plan.scene, own, other);
    if (stillAgainstAnimated) plan.heading = isA ? "Still" : "Animated";
  });
  withErrorPrefix(isA ? "record.label_a" : "record.label_b", [&] {
    if (record.labels) checkLabel(isA ? record.labelA : record.labelB);
  });
  withErrorPrefix("record.values", [&] {
    for (const std::string& key : splitList(record.values)) resolveKey(scene, key);
  });
  return plan;
}

std::vector<std::string> pathsNamedBySides(const Scene& scene) {
  std::vector<std::string> paths;
  for (const std::string& list : {scene.settings.record.a, scene.settings.record.b}) {
    for (const std::string& assignment : splitAssignments(list)) {
      try {
        Scene side = scene;
        assignSide(side, assignmentsIn(assignment));
        std::ranges::move(pathsNamedBy(side), std::back_inserter(paths));
      } catch (const Error&) {
        continue;  // an invalid assignment is for a comparison to report
      }
    }
  }
  return paths;
}

void ComparisonSide::adopt(SidePlan plan) {
  if (!plan.changed && !plan.still) {
    own_.reset();
    plan_ = std::move(plan);
    return;
  }
  // Clears the settings that a side does not use, so that editing them does not update its stage.
  plan.scene.settings.camera.turntable = static_cast<float>(turntableRate(plan.scene.settings));
  plan.scene.settings.record = {};
  if (!plan.ownCamera) {
    std::erase_if(plan.scene.keyframes,
                  [](const auto& track) { return track.first.starts_with("camera."); });
    plan.scene.settings.camera = own_ ? plan_.scene.settings.camera : CameraSettings();
  }
  if (!own_ || plan.still != plan_.still) {
    own_ = std::make_unique<Stage>(plan.scene, loadAssets(plan.scene, leader_.assets()),
                                   leader_.pictureSize(), detail_);
    pictureCurrent_ = false;
  } else if (const bool served = assetsServe(own_->assets(), plan.scene);
             !served || plan.scene != plan_.scene) {
    own_->update(plan.scene, served ? own_->assets() : loadAssets(plan.scene, leader_.assets()));
    if (plan.still) own_->seek(0);
    pictureCurrent_ = false;
  }
  plan_ = std::move(plan);
}

void ComparisonSide::followClock() {
  constexpr double kLongestAdvance = 0.5;  // s; more than this is a jump
  constexpr double kRounding = 1e-6;       // s
  if (!own_ || plan_.still) return;
  const double behind = leader_.time() - own_->time();
  if (behind < -kRounding || behind > kLongestAdvance) {
    own_->seek(leader_.time());
  } else if (behind > 0) {
    own_->advance(behind);
  }
}

void ComparisonSide::setDetail(float share) {
  if (share == detail_) return;
  detail_ = share;
  pictureCurrent_ = false;
  if (own_) own_->setDetail(share);
}

void ComparisonSide::settleEdits() {
  if (own_) own_->settleEdits();
}

void ComparisonSide::setPuff(const std::optional<Puff>& puff) {
  if (own_ && !plan_.still) own_->setPuff(puff);
}

void ComparisonSide::aim(glm::ivec2 framed) {
  if (!own_ || plan_.ownCamera) return;
  // Each side follows its own subject, or a still one would be left behind.
  const Camera camera = leader_.cameraBeforeFollowing(framed);
  const CameraSettings aimed{.position = camera.position,
                             .target = camera.target,
                             .fov = camera.fov,
                             .follow = leader_.cameraFollows(),
                             .fstop = leader_.settings().camera.fstop,
                             .focus = leader_.settings().camera.focus};
  if (aimed == plan_.scene.settings.camera) return;
  plan_.scene.settings.camera = aimed;
  own_->update(plan_.scene);
  pictureCurrent_ = false;
}

void ComparisonSide::draw(glm::ivec2 size, glm::ivec2 framed) {
  aim(framed);
  if (own_) own_->setPictureSize(leader_.pictureSize());
  if (plan_.still && pictureCurrent_ && picture_->size() == size) return;
  picture_ = &stage().draw(size);
  pictureCurrent_ = true;
}

void ComparisonSide::expose(glm::ivec2 size, glm::ivec2 framed, glm::vec2 jitter,
                            glm::vec2 onLens) {
  aim(framed);
  stage().expose(size, jitter, onLens);
  pictureCurrent_ = false;
}

int ComparisonSide::lensExposures(glm::ivec2 framed) {
  aim(framed);
  return stage().lensExposures(framed);
}

const Texture& ComparisonSide::label(float height, glm::ivec2 room) {
  std::vector<std::string> lines{plan_.heading};
  for (const std::string& key : splitList(leader_.scene().settings.record.values)) {
    lines.push_back(describeValue(plan_.scene, key, stage().time()));
  }
  if (lines != labelLines_ || room != labelRoom_) {
    label_ = Texture(GL_RGBA8, drawLabel(lines, height, room));
    labelLines_ = std::move(lines);
    labelRoom_ = room;
  }
  return label_;
}

}  // namespace pelage
