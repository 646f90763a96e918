// Strands as ribbon meshes. These cannot turn to a camera, so each lies as the coat is combed,
// with its face away from the skin.

#include <cmath>

#include "core/error.h"
#include "core/vectors.h"
#include "output/export/gltf.h"

namespace pelage {
namespace {

// Across the strand at its root. It turns with the skin, so it does not flip between frames.
glm::vec3 acrossRoot(const Model& model, const SurfaceData& skin, const Root& root,
                     std::uint32_t id) {
  constexpr float kGoldenAngle = 2.39996323f;
  const glm::uvec3 c = model.triangles[root.triangle];
  const glm::vec3 normal = unitOr(
      glm::mat3(skin.normals[c.x], skin.normals[c.y], skin.normals[c.z]) * cornerWeights(root),
      {0, 1, 0});
  const glm::vec3 y =
      unitOr(glm::cross(normal, skin.positions[c.y] - skin.positions[c.x]), {1, 0, 0});
  glm::vec2 comb(root.combX, root.combY);
  if (comb == glm::vec2(0)) {
    const float angle = kGoldenAngle * static_cast<float>(id % 4093);
    comb = {std::cos(angle), std::sin(angle)};
  }
  return unitOr(comb.x * y - comb.y * glm::cross(y, normal), y);
}

SurfaceData ribbonSurface(const Model& model, const SurfaceData& skin, const StrandPiece& piece) {
  SurfaceData ribbons;
  ribbons.positions.reserve(2 * piece.points.size());
  ribbons.normals.reserve(2 * piece.points.size());
  for (std::size_t s = 0; s < piece.ids.size(); ++s) {
    const std::span<const glm::vec4> points = piece.strand(s);
    glm::vec3 across = acrossRoot(model, skin, piece.roots[s], piece.ids[s]);
    for (std::size_t p = 0; p < points.size(); ++p) {
      const glm::vec3 tangent =
          points[std::min(p + 1, points.size() - 1)] - points[std::max<std::size_t>(p, 1) - 1];
      // Carried from point to point, so that a curl does not twist the ribbon.
      const glm::vec3 normal = unitOr(glm::cross(tangent, across), {0, 1, 0});
      across = unitOr(glm::cross(normal, tangent), across);
      for (const float side : {0.5f, -0.5f}) {
        ribbons.positions.push_back(glm::vec3(points[p]) + side * points[p].w * across);
        ribbons.normals.push_back(normal);
      }
    }
  }
  return ribbons;
}

std::vector<glm::u16vec4> ribbonColours(const StrandPiece& piece) {
  std::vector<glm::u16vec4> colours;
  for (std::size_t s = 0; s < piece.ids.size(); ++s) {
    for (int p = 0; p < piece.pointsPerStrand; ++p) {
      const glm::vec3 colour = colourAlong(&piece.colours[2 * s], p, piece.pointsPerStrand);
      colours.insert(colours.end(), 2, packedColour({colour, 1}));
    }
  }
  return colours;
}

RibbonMesh ribbonMesh(const Model& model, const StrandPiece& piece) {
  RibbonMesh mesh{.colours = ribbonColours(piece)};
  const int points = piece.pointsPerStrand;
  for (std::size_t s = 0; s < piece.ids.size(); ++s) {
    mesh.rootUvs.insert(mesh.rootUvs.end(), 2 * static_cast<std::size_t>(points),
                        rootUv(model, piece.roots[s]));
    for (int p = 0; p < points; ++p) {
      const auto vertex = static_cast<std::uint32_t>(mesh.stripUvs.size());
      const float v = static_cast<float>(p) / static_cast<float>(points - 1);
      mesh.stripUvs.insert(mesh.stripUvs.end(), {{0, v}, {1, v}});
      if (p + 1 == points) continue;
      mesh.triangles.push_back(vertex + glm::uvec3(0, 1, 2));
      mesh.triangles.push_back(vertex + glm::uvec3(2, 1, 3));
    }
  }
  return mesh;
}

class GlbWriter final : public ExportWriter {
 public:
  GlbWriter(const ExportContents& contents, FileBatch& files)
      : contents_(contents), file_(files.add(contents.path)), gltf_(contents) {
    constexpr int kMaxTargets = 1000;  // the animation's weights grow as the square of this
    if (contents.frames > kMaxTargets) {
      fail("{}: {} frames are too many morph targets; the most is {}. Lower --duration or --fps.",
           contents.path, contents.frames, kMaxTargets);
    }
  }

  void beginFrame(SurfaceData surface) override {
    skin_ = std::move(surface);
    ++frame_;
    nextShape_ = 0;
    if (!contents_.body) return;
    if (frame_ == 0) {
      shapes_.push_back(gltf_.addBody(skin_));
    } else {
      gltf_.addFrame(shapes_[nextShape_++], skin_);
    }
  }

  void addStrands(const StrandPiece& piece) override {
    if (piece.ids.empty()) return;
    pointsPerStrand_[piece.group] = piece.pointsPerStrand;
    checkGlbSize(contents_, pointsPerStrand_);
    const SurfaceData surface = ribbonSurface(*contents_.model, skin_, piece);
    if (frame_ == 0) {
      shapes_.push_back(
          gltf_.addRibbons(names_[piece.group], surface, ribbonMesh(*contents_.model, piece)));
    } else {
      gltf_.addFrame(shapes_[nextShape_++], surface,
                     contents_.coatChanges ? ribbonColours(piece) : std::vector<glm::u16vec4>());
    }
  }

  void finish() override { gltf_.write(file_); }

 private:
  ExportContents contents_;
  AtomicFile& file_;
  Gltf gltf_;
  std::vector<std::string> names_ =
      groupNames(contents_, "Fur", [](std::string name) { return name; });
  std::vector<int> pointsPerStrand_ = std::vector<int>(contents_.groups.size());
  SurfaceData skin_;
  std::vector<Gltf::Shape> shapes_;  // in the order that each frame brings them
  std::size_t nextShape_ = 0;
  int frame_ = -1;
};

}  // namespace

// Many readers stop at 2 GB.
void checkGlbSize(const ExportContents& contents, std::span<const int> pointsPerStrand) {
  constexpr double kMaxBytes = 2e9;
  constexpr double kOtherBytes = 36;  // a vertex
  const double frameBytes = 2 * sizeof(glm::vec3) + (contents.coatChanges ? sizeof(glm::vec4) : 0);
  double bytes = 0;
  double strands = 0;
  for (std::size_t group = 0; group < contents.groups.size(); ++group) {
    const double count = contents.groups[group].strands;
    bytes += count * 2 * pointsPerStrand[group] * (kOtherBytes + frameBytes * contents.frames);
    strands += pointsPerStrand[group] > 0 ? count : 0;
  }
  if (bytes <= kMaxBytes) return;
  fail("{}: would be {:.1f} GB; the most is 2. Set export.count to {:.0f} or less, or use .usda.",
       contents.path, bytes / 1e9, std::floor(strands * kMaxBytes / bytes));
}

std::unique_ptr<ExportWriter> glbWriter(const ExportContents& contents, FileBatch& files) {
  return std::make_unique<GlbWriter>(contents, files);
}

}  // namespace pelage
