#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "groom/root.h"
#include "model/material.h"
#include "model/pose.h"
#include "settings/fur_settings.h"
#include "settings/model_settings.h"

namespace pelage {

// Root::b1 and Root::b2 are over this.
inline constexpr float kRootWeightScale = 65535;

// A place on the skin: a triangle, and the weights of its second and third corners.
struct SurfacePoint {
  std::uint32_t triangle = 0;
  glm::vec2 weights{0};

  static SurfacePoint of(const Root& root) {
    return {root.triangle, glm::vec2(root.b1, root.b2) / kRootWeightScale};
  }
};

// The axes in which Root holds its comb, in the rest pose.
struct TangentFrame {
  glm::vec3 normal{0};
  glm::vec3 x{0};

  glm::vec2 flatten(glm::vec3 v) const {
    return {glm::dot(v, x), glm::dot(v, glm::cross(normal, x))};
  }
};

// A unit vector at right angles to a unit vector.
inline glm::vec3 anyPerpendicular(glm::vec3 unit) {
  constexpr float kNearX = 0.7f;  // a cosine
  return glm::normalize(
      glm::cross(unit, std::abs(unit.x) < kNearX ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
}

// What paint has made of one root.
struct RootPaint {
  float cover = 1;   // the chance that it grows
  float length = 0;  // as Root::length
  float grown = 1;   // the share of that length which it has
  glm::vec2 comb{0};
};

// And what RootStyle keeps of it.
struct StylePaint {
  glm::vec3 shape{0};   // puff, clump and curl
  float trim = 0;       // kUncut, less the share of its length that a cut leaves
  glm::vec4 colour{0};  // sRGB, premultiplied
  glm::vec3 middle{0}, tip{0};
};

class BodyFit;

// A model's surface in its rest pose, on the CPU, and what one coat's maps and the materials say of
// each place on it.
class RestSurface {
 public:
  RestSurface(std::shared_ptr<const Model> model, const GroomSettings& settings, UpAxis up,
              std::shared_ptr<const Image> image);
  ~RestSurface();

  const Model& model() const { return *model_; }
  const std::vector<bool>& furredParts() const { return furredParts_; }
  const std::vector<glm::vec3>& positions() const { return rest_.positions; }
  bool furred(std::uint32_t triangle) const { return furredParts_[partOf_[triangle]]; }

  const Part& part(std::uint32_t triangle) const { return model_->parts[partOf_[triangle]]; }
  // False on what is shown but set aside, such as a floor.
  bool onBody(std::uint32_t triangle) const;
  bool hasHoleAt(SurfacePoint point) const { return isHole(materialAt(point)); }

  // Interpolates values that are one for each vertex.
  template <class T>
  T blend(const std::vector<T>& values, SurfacePoint point) const {
    const glm::uvec3 t = model_->triangles[point.triangle];
    return values[t.x] + (values[t.y] - values[t.x]) * point.weights.x +
           (values[t.z] - values[t.x]) * point.weights.y;
  }
  glm::vec3 position(SurfacePoint point) const { return blend(rest_.positions, point); }
  TangentFrame frame(SurfacePoint point) const;
  float area(std::uint32_t triangle) const;
  glm::vec4 baseColour(SurfacePoint point) const;  // linear

  // What a comb map would hold there, from -1 to 1, to give a comb that is in the model's axes.
  glm::vec2 flowOf(SurfacePoint point, glm::vec3 comb) const;

  // The share of fur.length that fur.fit leaves there.
  float fittedLength(SurfacePoint point) const;

  // Whether density can change within the triangle.
  bool densityVaries(std::uint32_t triangle) const;

  // Of the roots, from 0 to 1; 0 wherever a strand could have no length.
  float density(SurfacePoint point) const;

  // With fur.regrow, the maps act here, as a first coat of paint, and not on the roots.
  RootPaint unpainted(const Root& root) const;
  // Whether that changes any root: by such maps, or by fur.start_bald.
  bool startsPainted() const { return mapsArePaint_ || startsBald_; }

  // Fills in what follows from the root's triangle and weights. Its length is at least 1.
  void describe(Root& root, float density) const;

 private:
  struct Map {
    std::shared_ptr<const MapImage> image;
    std::optional<float> backing;  // what shows where the image is clear, if it is a painted layer
    bool fromVertices = false;
    glm::vec4 channels{0};  // how much each counts

    bool used() const { return image || fromVertices; }
  };

  template <class T>
  T blend(T Vertex::*member, SurfacePoint point) const;

  void loadMaps(const GroomSettings& settings);
  const Material& material(std::uint32_t triangle) const;
  MaterialPoint materialAt(SurfacePoint point) const;
  glm::vec4 read(const Map& map, SurfacePoint point) const;
  float share(const Map& map, SurfacePoint point) const;
  bool lengthMapped() const { return mask_.used() || lengthMap_.used(); }
  bool densityMapped() const { return lengthMapped() || densityMap_.used(); }
  float mappedDensity(SurfacePoint point) const;
  float mappedLength(SurfacePoint point) const;
  glm::mat2x3 flowAxes(std::uint32_t triangle) const;
  glm::vec2 mappedComb(SurfacePoint point) const;

  std::shared_ptr<const Model> model_;
  std::shared_ptr<const Image> image_;
  std::vector<bool> furredParts_;
  std::vector<std::uint32_t> partOf_;  // each triangle
  PosedMesh rest_;
  Map mask_, densityMap_, lengthMap_, clumpMap_, combMap_;
  bool mapsArePaint_ = false;
  bool startsBald_ = false;
  std::unique_ptr<const BodyFit> fit_;
};

// Sets Root::combX and Root::combY from a vector at most 1 long.
void setComb(Root& root, glm::vec2 comb);

}  // namespace pelage
