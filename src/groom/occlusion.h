#pragma once

#include "groom/bvh.h"
#include "groom/rest_surface.h"
#include "model/analysis/shells.h"

namespace pelage {

// Finds the skin that no fur could be seen on, or that fur would pierce something from: what is
// buried inside another shell, and what lies close under a bald part, such as clothes.
class Occlusion {
 public:
  // Nothing is occluded.
  Occlusion() = default;
  // `surface` must outlive this. Nothing is occluded unless its model's analysis guesses.
  explicit Occlusion(const RestSurface& surface);

  // For one thread. On a dense mesh, points that are close together share one test.
  class Tester {
   public:
    explicit Tester(const Occlusion& occlusion) : occlusion_(occlusion) {}
    bool occluded(SurfacePoint point);

   private:
    struct CachedTest {
      glm::vec3 position{0}, normal{0};
      std::uint32_t shell = 0;
      bool occluded = false;
    };

    const Occlusion& occlusion_;
    std::vector<RayHit> hits_;
    std::array<CachedTest, 16> recent_;
    std::size_t tested_ = 0;
  };

 private:
  // What a ray from the skin meets.
  struct RayResult {
    bool inside = false;                              // it leaves more solid shells than it enters
    float cover = std::numeric_limits<float>::max();  // how far off the nearest bald part is
  };

  struct PosedPoint {
    glm::vec3 position;
    float scale;  // of its triangle, against the rest pose
  };

  bool covers(std::uint32_t triangle) const;
  PosedPoint posed(SurfacePoint point, const Pose& pose) const;
  // The most that the distance from the skin to the hit changes in the clips, in spans.
  float drift(SurfacePoint skin, const RayHit& hit) const;
  RayResult castRay(SurfacePoint skin, glm::vec3 origin, glm::vec3 direction,
                    std::vector<RayHit>& hits) const;
  bool occluded(SurfacePoint skin, glm::vec3 position, glm::vec3 normal,
                std::vector<RayHit>& hits) const;

  const RestSurface* surface_ = nullptr;
  const Shells* shells_ = nullptr;
  float span_ = 0;                // the root of the body's area
  std::vector<bool> solid_;       // each shell
  std::vector<bool> candidates_;  // each triangle: whether anything that occludes is near
  Bvh bvh_;
  std::vector<Pose> poses_;
};

}  // namespace pelage
