#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "body/surface_data.h"
#include "fur/strand_data.h"
#include "gpu/texture.h"
#include "render/lens.h"
#include "stage/assets.h"
#include "wind/puff.h"

namespace pelage {

struct StageCounts {
  std::uint64_t strands = 0;
  std::uint64_t strandsAwake = 0;
  std::uint64_t strandsDrawn = 0;
  std::uint64_t bladesDrawn = 0;
};

// A scene on the GPU, and its clock. Needs a current GL context for as long as it lives.
// Stages are independent, so a comparison is two of them. Drawing and reading change nothing.
class Stage {
 public:
  static constexpr double kStep = 1.0 / 60;  // s

  // At time 0, settled.
  explicit Stage(const Scene& scene) : Stage(scene, loadAssets(scene)) {}
  Stage(const Scene& scene, const SceneAssets& assets, float detail = 1, double step = kStep);
  // One that is only for pictures: see setPictureSize.
  Stage(const Scene& scene, const SceneAssets& assets, glm::ivec2 pictureSize, float detail = 1);
  ~Stage();
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  // Takes an edit of the same objects and layers, live: cheap enough for every frame of a drag or a
  // stroke. What needs other assets (see assetsServe) waits for the second form. If either throws,
  // the stage is as it was.
  void update(const Scene& scene);
  void update(const Scene& scene, const SceneAssets& assets);
  // Puts the fur that edits have disturbed at rest. For a paused clock, which would not show them.
  void settleEdits();
  // A cheap part of that, for each frame of a stroke on long hair that has been settled.
  void relaxHair();
  const Scene& scene() const;
  const Settings& settings() const;  // with keyframes applied
  const SceneAssets& assets() const;

  // Moves the clock on, in fixed steps however the time is divided among calls.
  void advance(double seconds);
  // Jumps to the pose that playing until `time` would give, with the fur at rest.
  void seek(double time);
  double time() const;

  // Draws the present moment. The picture is sRGB RGBA8 with straight alpha, top row first.
  const Texture& draw(glm::ivec2 size);
  // draw is one exposure, blurred to suit the lens, and a develop. Several exposures, each shifted
  // by `jitter` pixels, made at another time or from other lensPoints, are averaged:
  // supersampling, motion blur and exact depth of field.
  void expose(glm::ivec2 size, glm::vec2 jitter, glm::vec2 onLens = {});
  // How many the lens needs now; 1 for a pinhole.
  int lensExposures(glm::ivec2 size) const;
  const Texture& develop();
  // The last picture before tone mapping: linear float RGBA, premultiplied.
  const Texture& radiance() const;

  // Keeps only this share of the strands and blades, wider to match. For weak machines.
  void setDetail(float share);
  // Stores and moves only the strands that its camera can show in pictures of this size, and
  // readStrands gives no others. With a size of 0, which it starts with, it has them all.
  void setPictureSize(glm::ivec2 size);
  glm::ivec2 pictureSize() const;
  // Blows on the scene until it is called with none.
  void setPuff(const std::optional<Puff>& puff);

  // The camera now, with framing, keyframes, turntable and following applied.
  Camera camera(glm::ivec2 size) const;
  Camera cameraBeforeFollowing(glm::ivec2 size) const;
  // Whether the camera travels with the subject: by camera.follow, or since it is automatic and the
  // subject would leave the picture.
  bool cameraFollows() const;
  // What following adds to camera.position and camera.target now.
  glm::vec3 followOffset() const;
  Bounds bounds(std::size_t object) const;  // on stage, now, with fur and sway
  glm::mat4 stageFromModel(std::size_t object) const;
  const BodyExtent& extent(std::size_t object) const;
  double clipPeriod(std::size_t object) const;  // s; 0 with no clip

  // These wait for the GPU, so they are for exports, tests and brushes. All are in stage space.
  SurfaceData readSurface(std::size_t object) const;
  glm::mat3 readCorners(std::size_t object, std::uint32_t triangle) const;
  StrandData readStrands(std::size_t object, const StrandQuery& query) const;
  StageCounts counts() const;
  // The nearest surface of `object` along a ray.
  std::optional<SurfaceHit> pick(std::size_t object, const Ray& ray);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pelage
