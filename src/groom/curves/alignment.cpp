#include "groom/curves/alignment.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/pose.h"

namespace pelage {
namespace {

enum class AxisChange { None, FromZUp, FromYUp };

// Between metres, centimetres, millimetres, decimetres, inches and feet.
constexpr std::array kUnitRatios{1.f, 100.f, 1000.f, 10.f, 1 / 0.0254f, 2.54f, 1 / 0.3048f, 30.48f};

AxisChange axisChangeOf(CurveAxes axes, UpAxis up) {
  if (axes == CurveAxes::ZUp && up == UpAxis::Y) return AxisChange::FromZUp;
  return axes == CurveAxes::YUp && up == UpAxis::Z ? AxisChange::FromYUp : AxisChange::None;
}

struct Alignment {
  float scale;
  AxisChange axes;

  glm::vec3 operator()(glm::vec3 p) const {
    if (axes == AxisChange::None) return scale * p;
    return scale *
           (axes == AxisChange::FromZUp ? glm::vec3(p.x, p.z, -p.y) : glm::vec3(p.x, -p.z, p.y));
  }
};

// The median distance from a root to the skin, as a share of the groom's own `size`.
float rootGapOf(const Curves& curves, float size, const Bvh& skin, Alignment aligned) {
  constexpr std::size_t kSamples = 63;
  std::vector<std::span<const glm::vec3>> all;
  for (std::size_t c = 0; c < curves.size(); ++c) {
    if (!curves.curve(c).empty()) all.push_back(curves.curve(c));
  }
  std::vector<float> gaps;
  for (std::size_t i = 0; i < all.size(); i += all.size() / kSamples + 1) {
    float& gap = gaps.emplace_back(skin.nearest(aligned(all[i].front())).distance);
    if (!curves.rootsFirst) gap = std::min(gap, skin.nearest(aligned(all[i].back())).distance);
  }
  std::ranges::sort(gaps);
  return gaps[gaps.size() / 2] / (aligned.scale * size);
}

GroomWarning suggestFix(Alignment now, Alignment right, const GroomSettings& settings, UpAxis up) {
  GroomWarning warning;
  std::string differs;
  if (right.scale != now.scale) {
    differs = "units";
    warning.remedy.emplace_back("fur.groom_scale", fmt::format("{:.6g}", right.scale));
  }
  if (right.axes != now.axes) {
    differs += differs.empty() ? "up axis" : " and up axis";
    const bool fromZ = right.axes == AxisChange::FromZUp;
    warning.remedy.emplace_back("fur.groom_up",
                                right.axes == AxisChange::None ? "model" : (fromZ ? "z" : "y"));
    if (right.axes != AxisChange::None && fromZ != (up == UpAxis::Y))
      warning.remedy.emplace_back("model.up", fromZ ? "y" : "z");
  }
  warning.text =
      fmt::format("{}: differs from the model in its {}, so its roots miss the skin. Set",
                  settings.file, differs);
  for (const auto& [key, value] : warning.remedy)
    warning.text +=
        fmt::format("{} {}={}", &key == &warning.remedy[0].first ? "" : " and", key, value);
  warning.text += '.';
  return warning;
}

}  // namespace

void alignCurves(Curves& curves, const GroomSettings& settings, UpAxis up) {
  const Alignment aligned{settings.fileScale, axisChangeOf(settings.fileAxes, up)};
  std::ranges::transform(curves.points, curves.points.begin(), aligned);
  for (float& width : curves.widths) width *= aligned.scale;
}

std::optional<GroomWarning> checkAlignment(const Curves& curves, const Bvh& skin,
                                           const GroomSettings& settings, UpAxis up) {
  // Shares of the groom's size.
  constexpr float kOnSkin = 0.01f;
  constexpr float kNearSkin = 0.02f;  // as over a scalp that was smoothed, or is left out
  constexpr float kFarOff = 0.1f;
  constexpr float kPlainlyBetter = 4;  // times nearer
  const float size = boundsOf(curves.points).longestSide();
  const Alignment now{settings.fileScale, axisChangeOf(settings.fileAxes, up)};
  const float gap = rootGapOf(curves, size, skin, now);
  if (gap < kOnSkin) return {};
  std::optional<Alignment> right;
  float least = std::min(kNearSkin, gap / kPlainlyBetter);
  for (const AxisChange axes :
       {now.axes, AxisChange::None, AxisChange::FromZUp, AxisChange::FromYUp}) {
    for (const float ratio : kUnitRatios) {
      for (const Alignment tried : {Alignment{ratio, axes}, Alignment{1 / ratio, axes}}) {
        const float its = rootGapOf(curves, size, skin, tried);
        if (its >= least) continue;
        right = tried;
        least = its / kPlainlyBetter;  // the simpler change wins a near tie, as on a ball
      }
    }
  }
  if (right) return suggestFix(now, *right, settings, up);
  if (gap < kFarOff) return {};
  return GroomWarning{fmt::format(
      "{}: its roots lie far from the skin. Export it in the same place and rest pose as the "
      "model, or set fur.groom_scale and fur.groom_up.",
      settings.file)};
}

}  // namespace pelage
