#pragma once

#include <span>

#include "output/export/gltf_rig.h"
#include "output/export/writer.h"

namespace pelage {

inline glm::u16vec4 packedColour(glm::vec4 linear) {
  return 65535.f * glm::clamp(linear, 0.f, 1.f) + 0.5f;
}

// The vertex data of some strands' ribbons, other than positions and normals.
struct RibbonMesh {
  std::vector<glm::vec2> rootUvs;
  std::vector<glm::vec2> stripUvs;  // U across a ribbon, and V from root to tip
  std::vector<glm::u16vec4> colours;
  std::vector<glm::uvec3> triangles;
  Anchors anchors;  // only with a rig
};

// A layer of fur as cut-out surfaces, in the rig's bind space. Each sheet is drawn with each list
// of triangles: shells are several sheets, and cards have a list for each side.
struct FurMesh {
  struct Sheet {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec2> rootDistances;  // from the root: in the export's units, and as a share
    float cutoff = 0.5f;
    glm::vec3 tint{1};
  };

  std::vector<Sheet> sheets;
  std::vector<std::vector<glm::uvec3>> sides;
  Anchors anchors;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::vector<glm::u16vec4> colours;  // or none
  Image colourMap, normalMap;         // the second may be empty

  std::size_t triangleCount() const {
    return sides.empty() ? 0 : sheets.size() * sides.size() * sides[0].size();
  }
};

// Builds a .glb file: a body and its fur. Each may change shape from frame to frame, or else
// follow the rig, if the contents have one.
class Gltf {
 public:
  enum class Shape : std::size_t {};

  Gltf(const ExportContents& contents, AtomicFile& file);

  // With the model's materials. `lookup`, unless it is empty, is the second set of UVs. With a rig,
  // the body is in its bind pose, and not as `surface` has it.
  Shape addBody(const SurfaceData& surface, std::span<const glm::vec2> lookup = {});
  // Ribbons of one name make one mesh.
  Shape addRibbons(const std::string& name, const SurfaceData& surface, const RibbonMesh& ribbons);
  // `fur` must stay where it is until the file is written.
  void addFur(const std::string& name, const FurMesh& fur);
  // The shape in the next frame: a morph target. Ribbons may also change their `colours`.
  void addFrame(Shape shape, const SurfaceData& surface,
                std::span<const glm::u16vec4> colours = {});

  // Writes it, with an animation through any frames, and closes the file.
  void write();

 private:
  struct Piece {
    std::string mesh;
    SurfaceData first;  // kept only if there will be more frames
    nlohmann::json attributes;
    std::vector<nlohmann::json> primitives;  // without the attributes and targets that they share
    nlohmann::json targets;
    std::vector<glm::u16vec4> firstColours;  // kept only if they may change
  };

  Piece& addPiece(const std::string& mesh, const SurfaceData& surface);
  void bindToRig(const Anchors& anchors, bool body, Piece& piece);
  void addFrameAnimation(std::size_t targets);
  nlohmann::json withScene() const;
  std::size_t mostJsonBytes() const;

  ExportContents contents_;
  GltfDocument document_;
  std::optional<GltfRig> rig_;
  std::vector<Piece> pieces_;
  std::optional<std::size_t> ribbonMaterial_;
};

}  // namespace pelage
