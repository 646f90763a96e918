#include "groom/brushes.h"

#include <algorithm>
#include <cmath>

#include "core/vectors.h"
#include "groom/root.h"
#include "settings/dab_fade.h"

namespace pelage {
namespace {

// What one dab does at full strength. A pass of the brush is about five dabs.
constexpr float kGrowthPerDab = 0.25f;     // of the length
constexpr float kStylePerDab = 0.25f;      // of the way to full puff, clump or curl
constexpr float kSmoothingPerDab = 0.5f;   // of the way to the mean
constexpr float kRougheningPerDab = 0.1f;  // of the distance from it
constexpr float kFacingFade = 0.3f;        // of the cosine, past a right angle

constexpr std::size_t kRootsABlock = 512;

float between(float value, float low, float high) {
  return std::min(std::max(value, low), high);
}

// One dab on a block of roots.
class DabOnBlock {
 public:
  DabOnBlock(const Dab& dab, const RootPlaces& places, PaintChannels& painted, std::size_t first)
      : dab_(dab),
        places_(places),
        painted_(painted),
        first_(first),
        count_(std::min(kRootsABlock, places.positions[0].size() - first)) {
    const float strength = std::clamp(dab.strength, 0.f, 1.f);
    const float radius = dab.radius;
    const float rate = fadeRate(dab);
    const glm::vec3 centre = dab.centre;
    const glm::vec3 facing = unitOr(dab.normal, glm::vec3(0)) / kFacingFade;
    const Rows p = rows(places.positions);
    const Rows n = rows(places.normals);
    for (std::size_t i = 0, end = count_; i < end; ++i) {
      const float x = p.x[i] - centre.x, y = p.y[i] - centre.y, z = p.z[i] - centre.z;
      amounts_[i] = strength * eased((radius - std::sqrt(x * x + y * y + z * z)) * rate) *
                    eased(1 + (n.x[i] * facing.x + n.y[i] * facing.y + n.z[i] * facing.z));
    }
  }

  void apply(const PaintChannels& unpainted) {
    const float sign = dab_.invert ? -1 : 1;
    switch (dab_.brush) {
      case Brush::Grow:
      case Brush::Shave:
        return (dab_.brush == Brush::Grow) != dab_.invert ? grow() : add(kCover, -1, 0);
      case Brush::Lengthen:
      case Brush::Shorten:
        return (dab_.brush == Brush::Lengthen) != dab_.invert ? lengthen() : shorten();
      case Brush::Comb:
        return comb(sign * unitOr(dab_.direction, glm::vec3(0)));
      case Brush::Colour:
        return colour();
      case Brush::Puff:
        return add(kPuff, sign * kStylePerDab, -1);
      case Brush::Clump:
        return add(kClump, sign * kStylePerDab, -1);
      case Brush::Curl:
        return add(kCurl, sign * kStylePerDab, -1);
      case Brush::Cut:
        return dab_.invert ? fade(kTrim, 1) : cut();
      case Brush::Smooth:
        return smooth(dab_.invert ? -kRougheningPerDab : kSmoothingPerDab);
      case Brush::Erase:
        return erase(unpainted);
      case Brush::Pin:
        return;
    }
  }

 private:
  struct Rows {
    const float *x, *y, *z;
  };

  Rows rows(const RootPlaces::Vectors& vectors) const {
    return {&vectors[0][first_], &vectors[1][first_], &vectors[2][first_]};
  }
  float* values(std::size_t channel) {
    painted_[channel].resize(places_.positions[0].size());
    return &painted_[channel][first_];
  }
  // Sets each value to next(value, amount, index).
  template <class Next>
  void change(std::size_t channel, const Next& next) {
    float* __restrict own = values(channel);
    for (std::size_t i = 0, end = count_; i < end; ++i) own[i] = next(own[i], amounts_[i], i);
  }
  void add(std::size_t channel, float step, float least) {
    change(channel, [=](float v, float a, std::size_t) { return between(v + step * a, least, 1); });
  }
  void tend(std::size_t channel, float goal, float rate) {
    if (goal == 0 && painted_[channel].empty()) return;
    change(channel, [=](float v, float a, std::size_t) { return v + (goal - v) * (rate * a); });
  }
  void fade(std::size_t channel, float rate) {
    if (painted_[channel].empty()) return;
    // What is left would otherwise dwindle into denormal numbers, which are slow.
    constexpr float kNothing = 1e-6f;
    change(channel, [=](float v, float a, std::size_t) {
      const float left = v - v * (rate * a);
      return std::abs(left) < kNothing ? 0 : left;
    });
  }

  void grow() {
    add(kCover, 1, 0);
    add(kGrown, 1, 0);
  }
  void lengthen() {
    const float most = dab_.length * kUnitRootLength - 1;
    change(kLength, [=](float v, float a, std::size_t) {
      return std::max(std::min(v * (1 + kGrowthPerDab * a), most), v);
    });
  }
  void shorten() {
    change(kLength, [](float v, float a, std::size_t) {
      return std::max(v / (1 + kGrowthPerDab * a), 1.f);
    });
  }

  // Moves two or three channels toward a vector, as each root's frame has it.
  void turn(std::size_t firstChannel, int axes, glm::vec3 way, float rate) {
    const Rows n = rows(places_.normals);
    const Rows t = rows(places_.tangents);
    change(firstChannel, [=](float v, float a, std::size_t i) {
      return v + (way.x * t.x[i] + way.y * t.y[i] + way.z * t.z[i] - v) * (rate * a);
    });
    change(firstChannel + 1, [=](float v, float a, std::size_t i) {
      const float goal = way.x * (n.y[i] * t.z[i] - t.y[i] * n.z[i]) +
                         way.y * (n.z[i] * t.x[i] - t.z[i] * n.x[i]) +
                         way.z * (n.x[i] * t.y[i] - t.x[i] * n.y[i]);
      return v + (goal - v) * (rate * a);
    });
    if (axes == 2) return;
    change(firstChannel + 2, [=](float v, float a, std::size_t i) {
      return v + (way.x * n.x[i] + way.y * n.y[i] + way.z * n.z[i] - v) * (rate * a);
    });
  }
  // The root, the middle and the tip share it by how near it takes hold of them. A pull on the tip
  // draws the middle after it.
  void comb(glm::vec3 way) {
    const float place = 2 * std::clamp(dab_.along, 0.f, 1.f);
    if (place < 1) turn(kCombX, 2, way, 1 - place);
    if (place > 0) turn(kMiddleX, 3, way, std::min(place, 1.5f - 0.5f * place));
    if (place > 1) turn(kTipX, 3, way, place - 1);
  }

  void colour() {
    const glm::vec4 paint = dab_.invert ? glm::vec4(0) : glm::vec4(dab_.target, 1);
    for (int i = 0; i < 4; ++i) paint[i] == 0 ? fade(kRed + i, 1) : tend(kRed + i, paint[i], 1);
  }

  void cut() {
    const float left = dab_.length * kUnitRootLength;
    const float* length = values(kLength);
    change(kTrim, [=](float v, float a, std::size_t i) {
      return v + std::max(kUncut - left / std::max(length[i], 1.f) - v, 0.f) * a;
    });
  }

  void smooth(float rate) {
    const auto shown = [](float trim) { return between(kUncut - trim, 1 / kLongestPaint, 1); };
    const float goal = dab_.length * kUnitRootLength;
    const float* trim = values(kTrim);
    // It is the length that shows which is evened out, while the cut's blunt ends soften.
    change(kLength, [=](float v, float a, std::size_t i) {
      const float was = v * shown(trim[i]);
      const float now =
          (was + (goal - was) * (rate * a)) / shown(trim[i] - trim[i] * (std::max(rate, 0.f) * a));
      return a > 0 ? between(now, 1, kLongestPaint * kUnitRootLength - 1) : v;
    });
    if (rate > 0) fade(kTrim, rate);
    turn(kCombX, 2, dab_.direction / std::max(glm::length(dab_.direction), 1.f), rate);
    for (int i = 0; i < 3; ++i) tend(kPuff + i, dab_.target[i], rate);
    if (rate > 0) return;
    for (std::size_t channel = kCombX; channel <= kCurl; ++channel) add(channel, 0, -1);
  }

  void erase(const PaintChannels& unpainted) {
    for (std::size_t channel = 0; channel < kPuff; ++channel) {
      const float* goal = &unpainted[channel][first_];
      change(channel, [=](float v, float a, std::size_t i) { return v + (goal[i] - v) * a; });
    }
    for (std::size_t channel = kPuff; channel < kPaintChannels; ++channel) fade(channel, 1);
  }

  const Dab& dab_;
  const RootPlaces& places_;
  PaintChannels& painted_;
  std::size_t first_, count_;
  std::array<float, kRootsABlock> amounts_;  // of the dab, at each root
};

void applyToBlocks(const Dab& dab, const RootPlaces& places, const PaintChannels& unpainted,
                   PaintChannels& painted, std::size_t first) {
  for (; first < places.positions[0].size(); first += kRootsABlock) {
    DabOnBlock(dab, places, painted, first).apply(unpainted);
  }
}

#if defined(__x86_64__) && defined(__linux__)
// Eight roots at a time in place of four. With no fused multiply-add, the results are the same.
[[gnu::target("avx2"), gnu::flatten]] void applyWithAvx2(const Dab& dab, const RootPlaces& places,
                                                         const PaintChannels& unpainted,
                                                         PaintChannels& painted,
                                                         std::size_t first) {
  applyToBlocks(dab, places, unpainted, painted, first);
}
#endif

}  // namespace

void applyDab(const Dab& dab, const RootPlaces& places, const PaintChannels& unpainted,
              PaintChannels& painted, std::size_t first) {
  if (!std::isfinite(fadeRate(dab))) return;
#if defined(__x86_64__) && defined(__linux__)
  if (__builtin_cpu_supports("avx2")) return applyWithAvx2(dab, places, unpainted, painted, first);
#endif
  applyToBlocks(dab, places, unpainted, painted, first);
}

bool needsStyle(const Dab& dab) {
  switch (dab.brush) {
    case Brush::Grow:
    case Brush::Shave:
    case Brush::Erase:
    case Brush::Pin:
      return false;
    case Brush::Lengthen:
    case Brush::Shorten:
      return dab.length > Dab().length;
    case Brush::Comb:
      return dab.along > 0;
    default:
      return true;
  }
}

}  // namespace pelage
