#pragma once

#include <array>
#include <optional>

#include "groom/curves/alignment.h"
#include "groom/point_tree.h"
#include "groom/rest_surface.h"
#include "model/curves/curves.h"

namespace pelage {

inline constexpr int kFurPoints = 4;
inline constexpr int kMostPoints = 32;
// Of one layer, with its children. docs/hair.md states this.
inline constexpr std::uint32_t kMaxCurveStrands = 4'000'000;

// What a layer's roots come from: its settings, and the curves that they or the model name.
struct GroomInput {
  // Reads the file, and keeps the groups that fur.parts and fur.bald choose.
  GroomInput(const Model& model, const GroomSettings& wanted);

  GroomSettings settings;  // as they apply to the skin
  std::optional<Curves> curves;
};

// One strand of an imported groom: a curve, or a child that blends up to three.
struct CurveStrand {
  SurfacePoint skinPoint;
  glm::vec3 offset{0};  // from there to its first point
  std::array<std::uint32_t, 3> curves{};
  glm::vec3 weights{1, 0, 0};
};

// A file's curves on a body, in its rest pose and its own units, each with as many points.
// Strands are by id, so that any prefix is an even sample: first the curves, then their children.
class BoundCurves {
 public:
  BoundCurves(const RestSurface& surface, Curves curves, const GroomSettings& settings, UpAxis up);

  std::size_t points() const { return points_; }
  std::size_t curveCount() const { return lengths_.size(); }
  std::span<const glm::vec3> curve(std::size_t c) const {
    return std::span(shapes_).subspan(c * points_, points_);
  }
  // Empty if the file has none.
  std::span<const float> widths(std::size_t c) const {
    return widths_.empty() ? std::span<const float>()
                           : std::span(widths_).subspan(c * points_, points_);
  }
  bool coloured() const { return !colours_.empty(); }
  // Of root and tip; linear.
  const glm::mat2x3& colours(std::size_t c) const { return colours_[c]; }
  float length(std::size_t c) const { return lengths_[c]; }
  std::span<const CurveStrand> strands() const { return strands_; }

  // With the maps at its root, and the file's colour. Of length 0 if there is no such strand.
  Root root(const RestSurface& surface, std::uint32_t id) const;
  // For each vertex, how much of the skin round it is among roots, from 0 to 1. Empty with no body.
  std::vector<float> vertexCover(const RestSurface& surface) const;

  struct Measures {
    float area = 0;  // that the roots are spread over
    float meanLength = 0, longest = 0;
    float width = 0;         // the mean of each curve's greatest; 0 if the file has none
    float tip = 1;           // the mean width there, as a share of that
    float overhang = 0;      // the most that the curves stand out from the body's box
    float farthestRoot = 0;  // from the skin
  };
  const Measures& measures() const { return measures_; }
  // As GroomInput has them, with no name of a group.
  const GroomSettings& skinSettings() const { return settings_; }
  const std::vector<std::string>& groupNames() const { return groupNames_; }
  const std::vector<GroomWarning>& warnings() const { return warnings_; }

 private:
  void resample(const Curves& curves, std::span<const std::uint32_t> order, bool smooth);
  void measure(const RestSurface& surface);

  GroomSettings settings_;
  std::vector<std::string> groupNames_;
  std::size_t points_ = 0;
  std::vector<glm::vec3> shapes_;
  std::vector<float> widths_;
  std::vector<glm::mat2x3> colours_;
  std::vector<float> lengths_;
  std::vector<CurveStrand> strands_;
  PointTree roots_;
  std::vector<float> spacings_;  // between each curve's root and those round it
  Measures measures_;
  std::vector<GroomWarning> warnings_;
};

}  // namespace pelage
