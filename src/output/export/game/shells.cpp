// All shells share one texture. Its alpha is the height of the fur, and each shell's material has a
// higher cutoff than the one beneath.

#include <unordered_map>

#include "core/parallel.h"
#include "core/vectors.h"
#include "groom/point_tree.h"
#include "output/export/game/fur_meshes.h"
#include "output/export/game/shell_surface.h"
#include "output/export/game/texels.h"

namespace pelage {
namespace {

constexpr float kLowestAlpha = 0.1f;  // of fur with no height; bare skin has none
constexpr float kOverMean = 1.25f;    // the top shell, in the mean lengths of the strands there
constexpr float kShown = 0.6f;        // of the way up a strand: its most visible part

std::uint32_t nearestIn(const PointTree& tree, glm::vec3 place) {
  std::array<Neighbour, 1> nearest;
  tree.nearest(place, nearest);
  return nearest[0].index;
}

// The mean of the strands round a vertex.
struct ShellStrand {
  static constexpr int kPoints = 5;
  std::array<glm::vec3, kPoints> offsets{};
  float length = 0;
  float count = 0;

  glm::vec3 offsetAt(float height) const {
    return kOverMean * lerpAlong<glm::vec3>(offsets, height);
  }
};

class ShellBuilder {
 public:
  ShellBuilder(const BoundStrands& strands, const Model& body, std::span<const glm::uvec3> skin,
               std::size_t triangles, float texels)
      : strands_(strands),
        body_(body),
        surface_(body, skin, triangles, texels),
        spacing_(std::sqrt(areaOf(body, skin) / static_cast<float>(strands.all.size()))) {
    if (empty()) return;
    gatherStrands();
    for (std::size_t v = 0; v < surface_.sources.size(); ++v) {
      mesh_.anchors.add(SkinPoint::ofVertex(surface_.sources[v]), 1);
      mesh_.normals.push_back(vertex(v).smoothNormal);
      mesh_.uvs.push_back(surface_.texelCoords[v] / glm::vec2(surface_.size));
    }
    mesh_.sides = {surface_.triangles};
  }

  bool empty() const { return surface_.triangles.empty(); }

  FurMesh shells(int count) {
    // A tuft is where its strand's upper part is, less the lean that the shells themselves have.
    constexpr float kTuftHeight = 0.7f;
    constexpr float kGather = 0.7f;  // a tuft is a column, so all of it would crack the coat
    std::vector<glm::vec3> tufts(strands_.all.size());
    parallelFor(tufts.size(), [&](std::size_t s) {
      const BoundStrands::Strand& strand = strands_.all[s];
      const ShellStrand& mean = means_.at(nearestVertex_[s]);
      const glm::vec3 root = strands_.pointAt(s, 0);
      const glm::vec3 stray =
          glm::vec3(strands_.pointAt(s, kTuftHeight)) - root -
          lerpAlong<glm::vec3>(mean.offsets, kTuftHeight) * (strand.length / mean.length);
      tufts[s] = lifted(root + kGather * (stray - strand.normal * glm::dot(stray, strand.normal)),
                        strand.normal);
    });
    paint(tufts, true);
    for (int i = 0; i < count; ++i) {
      const float height = (static_cast<float>(i) + 0.6f) / static_cast<float>(count);
      addSheet(height,
               glm::mix(kLowestAlpha, 1.f, static_cast<float>(i) / static_cast<float>(count)));
      // The lower shells show only in the gaps between tufts, which are deeper the more there are.
      constexpr float kShadeAShell = 0.08f;
      const float seen = std::max(kShown - height, 0.f) * static_cast<float>(count);
      const float shade = coatShade(height) * std::exp(-kShadeAShell * seen);
      mesh_.sheets.back().tint = tintAt(height) * shade;
    }
    return std::move(mesh_);
  }

  FurMesh undercoat() {
    constexpr float kHeight = 0.05f;
    std::vector<glm::vec3> roots;
    for (std::size_t s = 0; s < strands_.all.size(); ++s) {
      roots.push_back(lifted(strands_.pointAt(s, 0), strands_.all[s].normal));
    }
    paint(roots, false);
    addSheet(kHeight, 0.5f);
    mesh_.sheets.back().tint = glm::vec3(coatShade(0));
    return std::move(mesh_);
  }

 private:
  const Vertex& vertex(std::size_t v) const { return body_.vertices[surface_.sources[v]]; }

  // Off the skin, so that the two sides of an ear are apart.
  glm::vec3 lifted(glm::vec3 point, glm::vec3 normal) const { return point + spacing_ * normal; }

  void gatherStrands() {
    std::vector<glm::vec3> points;
    for (std::size_t v = 0; v < surface_.sources.size(); ++v) {
      points.push_back(lifted(vertex(v).position, vertex(v).smoothNormal));
      means_[surface_.sources[v]];
    }
    const PointTree tree(points);
    nearestVertex_.resize(strands_.all.size());
    parallelFor(nearestVertex_.size(), [&](std::size_t s) {
      nearestVertex_[s] =
          surface_.sources[nearestIn(tree, lifted(strands_.pointAt(s, 0), strands_.all[s].normal))];
    });
    for (std::size_t s = 0; s < strands_.all.size(); ++s) {
      ShellStrand& mean = means_[nearestVertex_[s]];
      const float share = 1 / ++mean.count;
      mean.length = glm::mix(mean.length, strands_.all[s].length, share);
      for (int p = 1; p < ShellStrand::kPoints; ++p) {
        const glm::vec3 offset =
            strands_.pointAt(s, static_cast<float>(p) / (ShellStrand::kPoints - 1)) -
            strands_.pointAt(s, 0);
        mean.offsets[p] = glm::mix(mean.offsets[p], offset, share);
      }
    }
    // A vertex with no strands, at the edge of the fur or in a fine mesh, takes a neighbour's.
    for (const glm::uvec3 t : surface_.triangles) {
      for (int i = 0; i < 3; ++i) {
        ShellStrand& mean = means_[surface_.sources[t[i]]];
        for (int other = 0; other < 3 && mean.length == 0; ++other)
          mean = means_[surface_.sources[t[other]]];
      }
    }
  }

  // The brightest that each channel gets along the strands is in the texture, and the rest here.
  glm::vec3 meanColourAt(float height) const {
    constexpr std::size_t kEnough = 4096;
    const std::size_t count = std::min(strands_.all.size(), kEnough);
    glm::vec3 sum(1e-4f);
    for (std::size_t s = 0; s < count; ++s) sum += strands_.colourAt(s, height);
    return sum / static_cast<float>(count);
  }
  glm::vec3 brightest() const {
    glm::vec3 most(0);
    for (const float height : {0.f, 0.25f, 0.5f, 0.75f, 1.f})
      most = glm::max(most, meanColourAt(height));
    return most;
  }
  glm::vec3 tintAt(float height) const { return glm::min(meanColourAt(height) / brightest(), 1.f); }

  // Each texel shows the nearest tuft: a dome as broad as the strands that it stands for.
  void paint(std::span<const glm::vec3> tufts, bool heights) {
    constexpr float kWidestTuft = 1.6f;  // in the strands' spacing: it blurs the edge of bald skin
    constexpr float kSlope = 0.35f;      // at a tuft's rim
    const PointTree tree(tufts);
    const glm::vec3 gain = heights ? brightest() / meanColourAt(kShown) : glm::vec3(1);
    // What lies between the charts shows in the distance, so it gets the mean colour.
    mesh_.colourMap =
        filledImage(surface_.size, colourTexel(heights ? brightest() : meanColourAt(0), 0.6f));
    if (heights) mesh_.normalMap = filledImage(surface_.size, normalTexel({0, 0}));
    const auto paintTexel = [&](std::size_t texel) {
      const std::uint32_t triangle = surface_.triangleAt[texel];
      if (triangle == ShellSurface::kNoTriangle) return;
      const glm::uvec3 t = surface_.triangles[triangle];
      const glm::ivec2 at(texel % surface_.size.x, texel / surface_.size.x);
      const auto pointAt = [&](glm::ivec2 where) {
        return SkinPoint{{surface_.sources[t.x], surface_.sources[t.y], surface_.sources[t.z]},
                         surface_.weightsAt(triangle, where)};
      };
      const SkinPoint point = pointAt(at);
      const glm::vec3 position = point.interpolate(body_, &Vertex::position);
      const glm::vec3 normal =
          unitOr(point.interpolate(body_, &Vertex::smoothNormal), vertex(t.x).smoothNormal);
      const std::uint32_t s = nearestIn(tree, lifted(position, normal));
      const BoundStrands::Strand& strand = strands_.all[s];
      const float radius = std::min(
          kWidestTuft * spacing_, std::sqrt(strand.length * strand.width * strands_.sampleWeight));
      glm::vec3 offset = (lifted(position, normal) - tufts[s]) / radius;
      offset -= normal * glm::dot(offset, normal);
      const float dome = 1 - glm::dot(offset, offset);
      const glm::vec3 colour = gain * strands_.colourAt(s, heights ? kShown : 0);
      float alpha = dome > 0 ? 1 : 0;
      if (heights && dome > 0) {
        float top = 0;
        for (int i = 0; i < 3; ++i)
          top += std::max(point.weights[i], 0.f) * means_.at(point.corners[i]).length;
        alpha =
            glm::mix(kLowestAlpha, 1.f, std::min(dome * strand.length / (kOverMean * top), 1.f));
        const auto toward = [&](glm::ivec2 step) {
          return glm::dot(
              offset,
              unitOr(pointAt(at + step).interpolate(body_, &Vertex::position) - position, {}));
        };
        mesh_.normalMap.pixels[texel] =
            normalTexel(kSlope * glm::vec2(toward({1, 0}), toward({0, -1})));
      }
      mesh_.colourMap.pixels[texel] = colourTexel(colour, alpha);
    };
    parallelFor(surface_.triangleAt.size(), paintTexel);
  }

  void addSheet(float height, float cutoff) {
    FurMesh::Sheet& sheet = mesh_.sheets.emplace_back(FurMesh::Sheet{.cutoff = cutoff});
    for (std::size_t v = 0; v < surface_.sources.size(); ++v) {
      const ShellStrand& mean = means_.at(surface_.sources[v]);
      // A simplified surface cuts through the skin, and a shell must clear the one beneath.
      constexpr float kLeastRise = 0.15f;  // of the way along the strand
      const glm::vec3 normal = vertex(v).smoothNormal;
      const glm::vec3 offset = mean.offsetAt(height);
      const float least = kLeastRise * height * std::max(mean.length, spacing_);
      const float rise =
          std::max(least - glm::dot(offset, normal), 0.f) + (1 - height) * surface_.error;
      sheet.positions.push_back(vertex(v).position + offset + rise * normal);
      sheet.rootDistances.emplace_back(height * kOverMean * mean.length, height);
    }
  }

  const BoundStrands& strands_;
  const Model& body_;
  ShellSurface surface_;
  float spacing_;                                         // between the strands of the sample
  std::unordered_map<std::uint32_t, ShellStrand> means_;  // by the body's vertex
  std::vector<std::uint32_t> nearestVertex_;              // of the body, for each strand
  FurMesh mesh_;
};

}  // namespace

FurMesh makeShells(const BoundStrands& strands, const Model& body, std::span<const glm::uvec3> skin,
                   int triangles) {
  constexpr float kTexels = 800'000;  // about 3 MB of images
  constexpr float kTexelsATuft = 16;  // at most
  constexpr int kFewest = 3;
  constexpr int kMost = 16;
  constexpr int kFineSurface = 6000;  // triangles: beyond it, more shells do more than a finer one
  const float texels =
      std::min(kTexels, kTexelsATuft * static_cast<float>(strands.all.size()) + 4096);
  // Shells that are closer than a texel show nothing more.
  const float useful = strands.meanLength() / std::sqrt(areaOf(body, skin) / texels);
  const int afforded = triangles / std::min(static_cast<int>(skin.size()), kFineSurface);
  const int count =
      std::max(std::min(afforded, static_cast<int>(std::min<float>(useful, kMost))), kFewest);
  ShellBuilder builder(strands, body, skin, triangles / count, texels);
  return builder.empty() ? FurMesh() : builder.shells(count);
}

FurMesh makeUndercoat(const BoundStrands& strands, const Model& body,
                      std::span<const glm::uvec3> skin, int triangles) {
  const float texels = static_cast<float>(strands.all.size()) / 2 + 4096;
  ShellBuilder builder(strands, body, skin, triangles, std::min(texels, 200'000.f));
  return builder.empty() ? FurMesh() : builder.undercoat();
}

}  // namespace pelage
