// A cycle is a list of segments, each of which plays one clip through. A segment ends with a
// cross-fade to the next clip, which is run from before its start, so every segment begins on a
// pure pose.
//
// Root motion is the named node's position and heading on the ground. Each segment is offset to
// where the last one's root ended, and each cycle likewise.

#include "model/animator.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/error.h"
#include "core/name_list.h"
#include "core/text.h"
#include "core/vectors.h"
#include "model/clip.h"
#include "model/ground_motion.h"
#include "model/snaps.h"

namespace pelage {

namespace {

constexpr PoseTolerance kLoops{0.05f, 0.25f};   // a clip's two ends: near enough to fade across
constexpr PoseTolerance kSmooth{2e-4f, 2e-3f};  // either side of an instant: the rounding of keys
constexpr double kLeastDuration = 1e-3;         // s
constexpr double kTravelWindow = 2;             // s over which a change of pace is smoothed
constexpr int kTravelSamples = 32;

template <class Item>
std::string namesOf(const std::vector<Item>& items) {
  constexpr std::size_t kMost = 40;
  std::vector<std::string_view> names;
  for (const Item& item : items) {
    if (!item.name.empty() && names.size() <= kMost) names.push_back(item.name);
  }
  if (names.size() > kMost) names.back() = "...";
  return fmt::format("{}", fmt::join(names, ", "));
}

const Clip& findClip(const Model& model, const std::string& name, std::string_view key) {
  const std::vector<Clip>& clips = model.clips;
  if (const auto exact = std::ranges::find(clips, name, &Clip::name); exact != clips.end()) {
    return *exact;
  }
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), index);
  if (error == std::errc() && *end == '\0' && index < clips.size()) return clips[index];
  // Exporters put the armature in front: "Armature|Walk".
  const std::string wanted = lowerCase(name);
  for (const Clip& clip : clips) {
    const std::string lower = lowerCase(clip.name);
    if (lower == wanted || lower.ends_with("|" + wanted)) return clip;
  }
  if (clips.empty()) fail("{}: the model has no clips, so no \"{}\". Leave it unset.", key, name);
  fail("{}: the model has no clip \"{}\". Use an index from 0 to {}, or one of: {}.", key, name,
       clips.size() - 1, namesOf(clips));
}

std::vector<const Clip*> chooseClips(const Model& model, const ModelSettings& settings) {
  if (settings.clip == "none") return {};
  if (!settings.clip.empty()) return {&findClip(model, settings.clip, "model.clip")};
  std::vector<const Clip*> clips;
  const auto isClip = [&](std::string_view name) {
    return std::ranges::find(model.clips, name, &Clip::name) != model.clips.end();
  };
  for (const std::string& name : splitNames(settings.sequence, isClip)) {
    clips.push_back(&findClip(model, name, "model.sequence"));
  }
  if (clips.empty() && !model.clips.empty()) clips.push_back(model.clips.data());
  return clips;
}

std::optional<std::size_t> findRootNode(const Model& model, const std::string& name) {
  if (name.empty()) return {};
  const auto found = std::ranges::find(model.nodes, name, &Node::name);
  if (found == model.nodes.end()) {
    fail("model.root_motion: the model has no node \"{}\". Leave it unset, or use one of: {}.",
         name, namesOf(model.nodes));
  }
  return found - model.nodes.begin();
}

glm::mat3 axesOf(const glm::mat4& matrix) {
  return {unitOr(matrix[0], {1, 0, 0}), unitOr(matrix[1], {0, 1, 0}), unitOr(matrix[2], {0, 0, 1})};
}

}  // namespace

class Animator::Player {
 public:
  Player(const Model& model, const ModelSettings& settings)
      : model_(model),
        up_(settings.up),
        rest_(restTransforms(model)),
        pose_(restPose(model)),
        size_(looseBounds(model, pose_).longestSide()) {
    placeNodes(model, rest_, pose_);
    const std::vector<const Clip*> clips = chooseClips(model, settings);
    if (clips.empty()) return;
    root_ = findRootNode(model, settings.rootMotion);
    if (root_) rootFromRest_ = glm::transpose(axesOf(pose_.modelFromNode[*root_]));
    layOutSegments(clips, clips.size() > 1 ? settings.blend : 0);
    findSnaps();
    travelOrigin_ = smoothPath(0);
  }

  const Pose& poseAt(double time) {
    if (segments_.empty()) return pose_;
    const Playhead now = locate(time);
    const Segment& segment = segments_[now.segment];
    GroundMotion motion = now.offset * segment.offset * sample(*segment.clip, now.time, current_);
    const double left = segment.length - now.time;
    if (left < segment.fade) {
      const float share = glm::smoothstep(0.f, 1.f, static_cast<float>(1 - left / segment.fade));
      const Segment& next = segments_[(now.segment + 1) % segments_.size()];
      // Where the next clip's root is, relative to where it will be at that clip's start.
      const GroundMotion early = (next.loops ? next.last : next.first).inverse() *
                                 sample(*next.clip, next.loops ? next.length - left : 0, upcoming_);
      motion = motion.toward(now.offset * segment.offset * segment.last * early, share);
      fadeToUpcoming(share);
    }
    if (root_) {
      moveRootTo(motion);
      pose_.travel = GroundMotion::raise(smoothPath(time) - travelOrigin_, up_);
    }
    return pose_;
  }

  double period() const { return period_; }

  bool jumpsBetween(double from, double to) const {
    if (snaps_.empty()) return false;
    const auto snapsUpTo = [&](double time) {
      const double cycles = std::floor(time / period_);
      const auto passed =
          std::ranges::upper_bound(snaps_, time - cycles * period_) - snaps_.begin();
      return cycles * static_cast<double>(snaps_.size()) + static_cast<double>(passed);
    };
    return snapsUpTo(from) != snapsUpTo(to);
  }

 private:
  struct Segment {
    const Clip* clip = nullptr;
    double start = 0;  // s into the cycle
    double length = 0;
    double fade = 0;
    bool loops = false;
    GroundMotion first, last;  // the root motion at the clip's two ends
    GroundMotion offset;       // from the clip's own ground to the cycle's
  };

  struct Playhead {
    std::size_t segment;
    double time;          // s into the segment
    GroundMotion offset;  // by the cycles before this one
  };

  struct Sample {
    std::vector<NodeTransform> nodes;
    std::vector<float> weights;
  };

  void layOutSegments(const std::vector<const Clip*>& clips, double blend) {
    for (const Clip* clip : clips) {
      Segment segment{.clip = clip, .start = period_};
      // A clip of one key is a pose, which a sequence holds for as long as a fade takes.
      segment.length = std::max(clip->duration > 0 ? clip->duration : 2 * blend, kLeastDuration);
      segment.first = sample(*clip, 0, current_);
      segment.last = sample(*clip, segment.length, upcoming_);
      segment.loops = endsMeet(segment);
      if (!segments_.empty())
        segment.offset = segments_.back().offset * segments_.back().last * segment.first.inverse();
      period_ += segment.length;
      segments_.push_back(segment);
    }
    for (std::size_t i = 0; i < segments_.size(); ++i) {
      segments_[i].fade =
          std::min({blend, segments_[i].length, segments_[(i + 1) % segments_.size()].length});
    }
    cycle_ = segments_.back().offset * segments_.back().last * segments_.front().first.inverse();
    if (segments_.size() == 1 && clips[0]->duration == 0) {  // one still pose
      sample(*clips[0], 0, current_);
      segments_.clear();
      period_ = 0;
    }
  }

  // Compares the poses that are played just before and just after each place where one may snap.
  void findSnaps() {
    for (std::size_t i = 0; i < segments_.size(); ++i) {
      const Segment& segment = segments_[i];
      const Segment& before = segments_[(i + segments_.size() - 1) % segments_.size()];
      // A few steps of a float at the longer clip's end.
      const double margin = 4e-7 * std::max({segment.length, before.length, 1.0});
      const auto examine = [&](double from, double to) {
        if (snapsAcross(from - margin, to + margin)) snaps_.push_back(to < 0 ? to + period_ : to);
      };
      examine(segment.start, segment.start);
      for (const auto [from, to] : cutsIn(model_, *segment.clip)) {
        if (to <= 0 || to >= segment.length) continue;
        examine(segment.start + from, segment.start + to);
        // The clip's end also plays as it fades in.
        if (segment.loops && segment.length - to < before.fade) {
          examine(segment.start - segment.length + from, segment.start - segment.length + to);
        }
      }
    }
    std::ranges::sort(snaps_);
  }

  // Whether the pose changes far more between two close times than for as long on either side.
  bool snapsAcross(double from, double to) {
    constexpr float kSurge = 8;  // times the pace nearby
    const Pose first = poseAt(from);
    const Pose last = poseAt(to);
    const float change = distance(first, last, kSmooth);
    if (change <= 1) return false;
    const float before = distance(first, poseAt(2 * from - to), kSmooth);
    const float after = distance(last, poseAt(2 * to - from), kSmooth);
    return change > 1 + kSurge * std::max(before, after);
  }

  // Root motion aside.
  bool endsMeet(const Segment& segment) {
    const GroundMotion motion = sample(*segment.clip, segment.length, current_);
    const Pose last = pose_;
    sample(*segment.clip, 0, current_);
    moveRootTo(motion);
    return distance(last, pose_, kLoops) < 1;
  }

  float distance(const Pose& a, const Pose& b, PoseTolerance tolerance) const {
    return poseDistance(model_, size_, a, b, tolerance);
  }

  Playhead locate(double time) const {
    const double cycles = std::floor(time / period_);
    const double within = std::max(time - cycles * period_, 0.0);
    const auto segment = std::ranges::upper_bound(segments_, within, {}, &Segment::start) - 1;
    return {static_cast<std::size_t>(segment - segments_.begin()), within - segment->start,
            cycle_.repeated(cycles)};
  }

  // Also sets the pose, and returns its root motion.
  GroundMotion sample(const Clip& clip, double time, Sample& into) {
    into.nodes = rest_;
    into.weights = model_.morphWeights;
    sampleClip(model_, clip, static_cast<float>(time), into.nodes, into.weights);
    pose_.morphWeights = into.weights;
    placeNodes(model_, into.nodes, pose_);
    return rootMotion();
  }

  void fadeToUpcoming(float share) {
    for (std::size_t i = 0; i < rest_.size(); ++i) {
      NodeTransform& node = current_.nodes[i];
      const NodeTransform& next = upcoming_.nodes[i];
      node = {glm::mix(node.translation, next.translation, share),
              glm::normalize(glm::slerp(node.rotation, next.rotation, share)),
              glm::mix(node.scale, next.scale, share)};
    }
    for (std::size_t i = 0; i < pose_.morphWeights.size(); ++i) {
      pose_.morphWeights[i] = glm::mix(current_.weights[i], upcoming_.weights[i], share);
    }
    placeNodes(model_, current_.nodes, pose_);
  }

  GroundMotion rootMotion() const {
    if (!root_) return {};
    const glm::mat4& modelFromRoot = pose_.modelFromNode[*root_];
    // The heading is the twist, about the up axis, of the node's rotation away from rest.
    const glm::quat turned = glm::quat_cast(axesOf(modelFromRoot) * rootFromRest_);
    const double twist = 2 * std::atan2(up_ == UpAxis::Y ? turned.y : turned.z, turned.w);
    return {GroundMotion::flatten(modelFromRoot[3], up_), GroundMotion::shortest(twist)};
  }

  void moveRootTo(const GroundMotion& motion) {
    const glm::mat4 offset = (motion * rootMotion().inverse()).matrix(up_);
    for (glm::mat4& matrix : pose_.modelFromNode) matrix = offset * matrix;
    for (glm::mat4& matrix : pose_.modelFromBind) matrix = offset * matrix;
  }

  // The root's path without its sway: each segment is covered at an even pace.
  std::complex<double> smoothPath(double time) const {
    std::complex<double> sum;
    for (int i = 0; i < kTravelSamples && !segments_.empty(); ++i) {
      const Playhead then = locate(time + kTravelWindow * ((i + 0.5) / kTravelSamples - 0.5));
      const Segment& segment = segments_[then.segment];
      const GroundMotion stride = segment.first.inverse() * segment.last;
      sum += (then.offset * segment.offset * segment.first *
              stride.repeated(then.time / segment.length))
                 .step;
    }
    return sum / double{kTravelSamples};
  }

  const Model& model_;
  UpAxis up_;
  std::vector<NodeTransform> rest_;
  Pose pose_;
  float size_;
  std::optional<std::size_t> root_;
  glm::mat3 rootFromRest_{1};
  std::vector<Segment> segments_;
  double period_ = 0;
  GroundMotion cycle_;
  std::vector<double> snaps_;  // s into the cycle, in order
  std::complex<double> travelOrigin_;
  Sample current_, upcoming_;
};

Animator::Animator(const Model& model, const ModelSettings& settings)
    : player_(std::make_unique<Player>(model, settings)) {}
Animator::~Animator() = default;
Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(Animator&& other) noexcept = default;

const Pose& Animator::poseAt(double clipTime) {
  return player_->poseAt(clipTime);
}

double Animator::period() const {
  return player_->period();
}

bool Animator::jumpsBetween(double from, double to) const {
  return player_->jumpsBetween(from, to);
}

}  // namespace pelage
