// Strands as ribbon meshes. These cannot turn to a camera, so each lies as the coat is combed,
// with its face away from the skin.

#include <cmath>
#include <glm/gtc/matrix_inverse.hpp>

#include "core/error.h"
#include "core/parallel.h"
#include "core/vectors.h"
#include "output/export/gltf.h"
#include "output/export/names.h"

namespace pelage {
namespace {

// Across the strand at its root. It turns with the skin, so it does not flip between frames.
glm::vec3 acrossRoot(const SkinPoint& point, const SurfaceData& skin, const Root& root,
                     std::uint32_t id) {
  constexpr float kGoldenAngle = 2.39996323f;
  const glm::vec3 normal = unitOr(point.interpolate(skin.normals), {0, 1, 0});
  const glm::vec3 edge = skin.positions[point.corners.y] - skin.positions[point.corners.x];
  const glm::vec3 y = unitOr(glm::cross(normal, edge), {1, 0, 0});
  glm::vec2 comb(root.combX, root.combY);
  if (comb == glm::vec2(0)) {
    const float angle = kGoldenAngle * static_cast<float>(id % 4093);
    comb = {std::cos(angle), std::sin(angle)};
  }
  return unitOr(comb.x * y - comb.y * glm::cross(y, normal), y);
}

constexpr std::size_t kRibbonGrain = 256;  // strands

// Moves a ribbon from the pose that it was read in to bind space: the inverse of skinning.
void unskin(const ExportRig& rig, const SkinPoint& root, std::span<glm::vec3> positions,
            std::span<glm::vec3> normals) {
  thread_local std::vector<MorphDelta> deltas;
  const glm::mat4 exportFromBind = rig.exportFromBind(rig.weightsAt(root, rig.weightSets));
  glm::mat4 bindFromExport = glm::affineInverse(exportFromBind);
  if (!isFinite(bindFromExport[3])) return;
  rig.morphsAt(root, deltas);
  for (const MorphDelta& delta : deltas) {
    bindFromExport[3] -= glm::vec4(rig.pose.morphWeights[delta.target] * delta.position, 0);
  }
  for (glm::vec3& position : positions) position = bindFromExport * glm::vec4(position, 1);
  for (glm::vec3& normal : normals) normal = unitOr(normal * glm::mat3(exportFromBind), normal);
}

// Each piece reuses the vectors, since allocating them costs more than filling them.
void placeRibbons(const ExportContents& contents, const SurfaceData& skin, const StrandPiece& piece,
                  SurfaceData& ribbons) {
  ribbons.positions.resize(2 * piece.points.size());
  ribbons.normals.resize(2 * piece.points.size());
  const auto place = [&](std::size_t s) {
    const std::span<const glm::vec4> points = piece.strand(s);
    const std::size_t vertices = 2 * points.size();
    const std::span positions = std::span(ribbons.positions).subspan(s * vertices, vertices);
    const std::span normals = std::span(ribbons.normals).subspan(s * vertices, vertices);
    const auto root = SkinPoint::ofRoot(*contents.model, piece.roots[s]);
    glm::vec3 across = acrossRoot(root, skin, piece.roots[s], piece.ids[s]);
    for (std::size_t p = 0; p < points.size(); ++p) {
      const glm::vec3 tangent =
          points[std::min(p + 1, points.size() - 1)] - points[std::max<std::size_t>(p, 1) - 1];
      // Parallel transport, so that a curl does not twist the ribbon.
      const glm::vec3 normal = unitOr(glm::cross(tangent, across), {0, 1, 0});
      across = unitOr(glm::cross(normal, tangent), across);
      positions[2 * p] = glm::vec3(points[p]) + 0.5f * points[p].w * across;
      positions[2 * p + 1] = glm::vec3(points[p]) - 0.5f * points[p].w * across;
      normals[2 * p] = normals[2 * p + 1] = normal;
    }
    if (contents.rig) unskin(*contents.rig, root, positions, normals);
  };
  parallelFor(piece.ids.size(), place, kRibbonGrain);
}

void colourRibbons(const StrandPiece& piece, std::vector<glm::u16vec4>& colours) {
  colours.resize(2 * piece.points.size());
  const auto colour = [&](std::size_t s) {
    for (int p = 0; p < piece.pointsPerStrand; ++p) {
      std::fill_n(&colours[2 * (s * piece.pointsPerStrand + p)], 2,
                  packedColour({piece.colour(s, p), 1}));
    }
  };
  parallelFor(piece.ids.size(), colour, kRibbonGrain);
}

void triangulateRibbons(const ExportContents& contents, const StrandPiece& piece,
                        RibbonMesh& mesh) {
  const Model& model = *contents.model;
  const auto points = static_cast<std::size_t>(piece.pointsPerStrand);
  mesh.rootUvs.resize(2 * piece.points.size());
  mesh.stripUvs.resize(2 * piece.points.size());
  mesh.triangles.resize(2 * (points - 1) * piece.ids.size());
  const auto join = [&](std::size_t s) {
    const glm::vec2 uv = SkinPoint::ofRoot(model, piece.roots[s]).interpolate(model, &Vertex::uv);
    std::fill_n(&mesh.rootUvs[2 * points * s], 2 * points, uv);
    for (std::size_t p = 0; p < points; ++p) {
      const auto vertex = static_cast<std::uint32_t>(2 * (points * s + p));
      const float v = static_cast<float>(p) / static_cast<float>(points - 1);
      mesh.stripUvs[vertex] = {0, v};
      mesh.stripUvs[vertex + 1] = {1, v};
      if (p + 1 == points) continue;
      mesh.triangles[vertex - 2 * s] = vertex + glm::uvec3(0, 1, 2);
      mesh.triangles[vertex - 2 * s + 1] = vertex + glm::uvec3(2, 1, 3);
    }
  };
  parallelFor(piece.ids.size(), join, kRibbonGrain);
  if (!contents.rig) return;
  mesh.anchors = {};
  for (const Root& root : piece.roots) mesh.anchors.add(SkinPoint::ofRoot(model, root), 2 * points);
}

class GlbWriter final : public ExportWriter {
 public:
  GlbWriter(const ExportContents& contents, FileBatch& files)
      : contents_(contents), gltf_(contents, files.add(contents.path)) {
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
    placeRibbons(contents_, skin_, piece, ribbons_);
    const bool coloured = frame_ == 0 || contents_.coatChanges;
    if (coloured) colourRibbons(piece, mesh_.colours);
    if (frame_ == 0) {
      triangulateRibbons(contents_, piece, mesh_);
      shapes_.push_back(gltf_.addRibbons(names_[piece.group], ribbons_, mesh_));
    } else {
      gltf_.addFrame(shapes_[nextShape_++], ribbons_,
                     coloured ? mesh_.colours : std::span<glm::u16vec4>());
    }
  }

  void finish() override { gltf_.write(); }

 private:
  ExportContents contents_;
  Gltf gltf_;
  std::vector<std::string> names_ = groupNames(contents_, "Fur");
  std::vector<int> pointsPerStrand_ = std::vector<int>(contents_.groups.size());
  SurfaceData skin_, ribbons_;
  RibbonMesh mesh_;
  std::vector<Gltf::Shape> shapes_;  // in the order that each frame brings them
  std::size_t nextShape_ = 0;
  int frame_ = -1;
};

}  // namespace

// Many readers stop at 2 GB.
void checkGlbSize(const ExportContents& contents, std::span<const int> pointsPerStrand) {
  constexpr double kMaxBytes = 2e9;
  constexpr double kWeightBytes = 16;  // a set
  const double otherBytes = 36 + (contents.rig ? kWeightBytes * contents.rig->weightSets : 0);
  const double frameBytes = 2 * sizeof(glm::vec3) + (contents.coatChanges ? sizeof(glm::vec4) : 0);
  double bytes = 0;
  double strands = 0;
  for (std::size_t group = 0; group < contents.groups.size(); ++group) {
    const double count = contents.groups[group].strands;
    bytes += count * 2 * pointsPerStrand[group] * (otherBytes + frameBytes * contents.frames);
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
