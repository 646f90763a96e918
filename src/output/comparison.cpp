#include "output/comparison.h"

#include <cmath>

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"
#include "output/comparison_side.h"
#include "output/compose.h"

namespace pelage {

struct Comparison::State {
  explicit State(Stage& stage) : leader(stage), a(stage), b(stage) {}

  Pane paneOfA(glm::ivec2 whole) const {
    return {{0, 0}, {now.record.layout == CompareLayout::Side ? whole.x / 2 : whole.x, whole.y}};
  }

  Pane paneOfB(glm::ivec2 whole) const {
    const int left = now.record.layout == CompareLayout::Side ? whole.x / 2 : 0;
    return {{left, 0}, {whole.x - left, whole.y}};
  }

  // The first column that shows B.
  int splitOf(glm::ivec2 whole) const {
    if (now.record.layout == CompareLayout::Side) return whole.x / 2;
    if (now.record.layout == CompareLayout::Wipe) {
      return static_cast<int>(std::lround(now.record.wipe * static_cast<float>(whole.x)));
    }
    return glm::fract(0.5 * (leader.time() - turnStart) / turnSeconds) < 0.5 ? whole.x : 0;
  }

  // Calls `work(side, its size)` for each side that is in sight.
  template <class Work>
  void forShown(const Work& work) {
    if (split > 0) work(a, paneOfA(size).size);
    if (split < size.x) work(b, paneOfB(size).size);
  }

  void compose(Texture& target, bool linear) {
    const Pass pass("compare");
    if (target.size() != size) target = Texture(linear ? GL_RGBA32F : GL_RGBA8, size);
    const float height = std::max(11.f, static_cast<float>(std::min(size.x, size.y)) / 27);
    const int margin = static_cast<int>(0.7f * height);
    const bool wipe = now.record.layout == CompareLayout::Wipe;
    glsl::ComposeBlock block{.labelA = glm::ivec2(margin),
                             .labelB = paneOfB(size).origin + margin,
                             .split = split,
                             .leftOfB = paneOfB(size).origin.x,
                             .dividerWidth = split % size.x == 0 ? 0 : 1 + size.y / 720,
                             .labelled = now.record.labels ? 1 : 0,
                             .linear = linear ? 1 : 0};
    forShown([&](ComparisonSide& side, glm::ivec2 pane) {
      const bool isA = &side == &a;
      (linear ? side.radiance() : side.picture()).bind(isA ? glsl::kSideAUnit : glsl::kSideBUnit);
      const Texture& label = side.label(height, pane / glm::ivec2(wipe ? 2 : 1, 1) - 2 * margin);
      label.bind(isA ? glsl::kLabelAUnit : glsl::kLabelBUnit);
      if (wipe && !isA) block.labelB.x = size.x - margin - label.size().x;
    });
    useProgram("output/compose.comp");
    setUniforms(glsl::kPassBlock, block);
    target.bindImage(0);
    dispatch(size, glsl::kPixelGroup);
  }

  Stage& leader;
  ComparisonSide a, b;
  std::optional<Scene> followed;
  Settings now;  // with keyframes applied
  double turnStart = 0;
  double turnSeconds = 3;

  // Of the picture being made. Its exposures all keep the first one's split.
  glm::ivec2 size{0};
  int split = 0;
  bool exposing = false;
  Texture picture, radiance;
};

Comparison::Comparison(Stage& stage, float detail) : state_(std::make_unique<State>(stage)) {
  setDetail(detail);
  follow();
}

Comparison::~Comparison() = default;

void Comparison::follow() {
  State& s = *state_;
  const Scene& scene = s.leader.scene();
  if (s.followed != scene) {
    SidePlan planA = planSide(scene, SideName::A);
    SidePlan planB = planSide(scene, SideName::B);
    s.a.adopt(std::move(planA));
    s.b.adopt(std::move(planB));
    s.followed = scene;
    s.now = scene.settings;
  }
  applyKeyframes(scene, s.leader.time(), s.now);
  s.a.followClock();
  s.b.followClock();
}

const Texture& Comparison::draw(glm::ivec2 size) {
  State& s = *state_;
  follow();
  s.size = size;
  s.split = s.splitOf(size);
  s.forShown([&](ComparisonSide& side, glm::ivec2 pane) { side.draw(pane, s.paneOfB(size).size); });
  s.compose(s.picture, false);
  return s.picture;
}

void Comparison::expose(glm::ivec2 size, glm::vec2 jitter, glm::vec2 onLens) {
  State& s = *state_;
  follow();
  if (!s.exposing) {
    s.size = size;
    s.split = s.splitOf(size);
    s.exposing = true;
  }
  s.forShown([&](ComparisonSide& side, glm::ivec2 pane) {
    side.expose(pane, s.paneOfB(size).size, jitter, onLens);
  });
}

int Comparison::lensExposures(glm::ivec2 size) {
  State& s = *state_;
  follow();
  const glm::ivec2 pane = s.paneOfB(size).size;
  return std::max(s.a.lensExposures(pane), s.b.lensExposures(pane));
}

const Texture& Comparison::develop() {
  State& s = *state_;
  s.exposing = false;
  s.forShown([](ComparisonSide& side, glm::ivec2) { side.develop(); });
  s.compose(s.picture, false);
  return s.picture;
}

const Texture& Comparison::radiance() {
  state_->compose(state_->radiance, true);
  return state_->radiance;
}

void Comparison::setDetail(float share) {
  state_->a.setDetail(share);
  state_->b.setDetail(share);
}

void Comparison::settleEdits() {
  state_->a.settleEdits();
  state_->b.settleEdits();
}

void Comparison::setPuff(const std::optional<Puff>& puff) {
  state_->a.setPuff(puff);
  state_->b.setPuff(puff);
}

void Comparison::setTurns(double start, double seconds) {
  state_->turnStart = start;
  state_->turnSeconds = seconds;
}

Comparison::Pane Comparison::paneAt(glm::vec2 pixel, glm::ivec2 size) const {
  const bool inA = pixel.x < static_cast<float>(state_->splitOf(size));
  return inA ? state_->paneOfA(size) : state_->paneOfB(size);
}

// The stage itself draws one side, and a second stage the other.
GpuCost comparisonCost(const Scene& scene, const SceneAssets& assets, glm::ivec2 size,
                       float detail) {
  const bool halves = scene.settings.record.layout == CompareLayout::Side;
  GpuCost cost = gpuCost(scene, assets, {halves ? (size.x + 1) / 2 : size.x, size.y}, detail);
  for (std::size_t* part : {&cost.models, &cost.fur, &cost.grass, &cost.picture, &cost.shadows}) {
    *part *= 2;
  }
  cost.picture += sizeof(glm::u8vec4) * size.x * size.y;
  return cost;
}

}  // namespace pelage
