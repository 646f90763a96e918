#pragma once

#include <memory>
#include <span>

#include "output/export/writer.h"

namespace pelage {

inline glm::u16vec4 packedColour(glm::vec4 linear) {
  return glm::round(65535.f * glm::clamp(linear, 0.f, 1.f));
}

// The ribbons of some strands, apart from where they are.
struct RibbonMesh {
  std::vector<glm::vec2> rootUvs;
  std::vector<glm::vec2> stripUvs;  // U across a ribbon, and V from root to tip
  std::vector<glm::u16vec4> colours;
  std::vector<glm::uvec3> triangles;
};

// A .glb file in the making: a body and a coat, each of which may change shape from frame to frame.
class Gltf {
 public:
  enum class Shape : std::size_t {};

  explicit Gltf(const ExportContents& contents);
  ~Gltf();
  Gltf(const Gltf&) = delete;
  Gltf& operator=(const Gltf&) = delete;

  // With the model's materials. `lookup`, unless it is empty, is the second set of UVs.
  Shape addBody(const SurfaceData& surface, std::span<const glm::vec2> lookup = {});
  // Ribbons of one name make one mesh.
  Shape addRibbons(const std::string& name, const SurfaceData& surface, const RibbonMesh& ribbons);
  // The shape in the next frame: a morph target. Ribbons may also change their `colours`.
  void addFrame(Shape shape, const SurfaceData& surface,
                std::span<const glm::u16vec4> colours = {});

  // Writes it, with an animation through any frames, and closes the file.
  void write(AtomicFile& file);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pelage
