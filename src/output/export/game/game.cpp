// A rigged model for engines, with each layer as cards or as shells.

#include <numeric>

#include "core/error.h"
#include "output/export/game/fur_meshes.h"
#include "output/export/names.h"

namespace pelage {
namespace {

// The triangles that have any of the layer on them.
std::vector<glm::uvec3> skinUnder(const Model& body, const ExportGroup& group,
                                  const BoundStrands& strands) {
  std::vector<bool> rooted(body.vertices.size());
  for (const BoundStrands::Strand& strand : strands.all) {
    for (int i = 0; i < 3; ++i) rooted[strand.root.corners[i]] = true;
  }
  const auto covered = [&](std::uint32_t v) {
    return v < group.cover.size() && group.cover[v] > 0;
  };
  std::vector<glm::uvec3> skin;
  for (const glm::uvec3 t : body.triangles) {
    const bool hasRoots = rooted[t.x] && rooted[t.y] && rooted[t.z];
    if (hasRoots || covered(t.x) || covered(t.y) || covered(t.z)) skin.push_back(t);
  }
  return skin;
}

// Cards leave the skin bare unless each lies over the next, which short or upright fur does not,
// and they make wool spiky. Shells look like a stack of sheets when the fur is long or sparse.
bool suitsShells(const BoundStrands& strands, float area, int triangles) {
  constexpr float kTrianglesACard = 6;  // on average
  constexpr float kLongest = 6;         // times the cards' spacing
  constexpr float kWoolly = 0.7f;       // the distance from root to tip, over the length
  constexpr float kSparsest = 0.3f;     // optical depth
  const float spacing = std::sqrt(area * kTrianglesACard / static_cast<float>(triangles));
  float reach = 0;  // from root to tip, on average
  float run = 0;    // the same, along the skin
  const auto count = static_cast<float>(strands.all.size());
  for (std::size_t s = 0; s < strands.all.size(); ++s) {
    const glm::vec3 chord = strands.pointAt(s, 1) - strands.pointAt(s, 0);
    reach += glm::length(chord) / count;
    run += glm::length(glm::cross(chord, strands.all[s].normal)) / count;
  }
  return (run < spacing || reach < kWoolly * strands.meanLength()) && reach < kLongest * spacing &&
         strands.sideArea() > kSparsest * area;
}

// Pelage gives the skin the colour of its fur. In an engine, its own would show between the cards.
bool needsUndercoat(const BoundStrands& strands, glm::vec3 tint, float area) {
  constexpr float kNoticed = 0.15f;   // between the square roots of two colours
  constexpr std::size_t kOneIn = 10;  // of the strands
  std::size_t unlike = 0;
  for (std::size_t s = 0; s < strands.all.size(); ++s) {
    const glm::vec3 skin = glm::sqrt(tint * strands.all[s].skinColour);
    const float nearest = std::min(glm::distance(skin, glm::sqrt(strands.colourAt(s, 0))),
                                   glm::distance(skin, glm::sqrt(strands.all[s].colour)));
    unlike += nearest > kNoticed ? 1 : 0;
  }
  return area > 0 && strands.sideArea() > area && unlike * kOneIn > strands.all.size();
}

class GameWriter final : public ExportWriter {
 public:
  GameWriter(const ExportContents& contents, const ExportSettings& settings, FileBatch& files)
      : contents_(contents),
        triangles_(settings.triangles),
        style_(settings.style),
        gltf_(contents, files.add(contents.path)) {
    for (const ExportGroup& group : contents.groups) layers_.emplace_back(group.sampleWeight);
  }

  void beginFrame(SurfaceData surface) override { skin_ = std::move(surface); }

  void addStrands(const StrandPiece& piece) override {
    layers_[piece.group].add(*contents_.rig, *contents_.model, skin_, piece);
  }

  // The layers with the fewest strands come first, and leave to the others what they do not use.
  void finish() override {
    if (contents_.body) gltf_.addBody(skin_);
    const std::vector<std::string> names = groupNames(contents_, "Fur");
    std::vector<std::size_t> order(layers_.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t layer) { return layers_[layer].all.empty(); });
    std::ranges::stable_sort(order, {},
                             [&](std::size_t layer) { return layers_[layer].all.size(); });
    int left = triangles_;
    for (std::span waiting = order; !waiting.empty(); waiting = waiting.subspan(1)) {
      const std::size_t layer = waiting[0];
      const int share = static_cast<int>(left * shareOfFirst(waiting));
      const int used = addLayer(layer, names[layer], share);
      if (used == 0) {
        fail("{}: export.triangles={} is too few for its fur. Raise it.", contents_.path,
             triangles_);
      }
      left -= used;
    }
    gltf_.write();
  }

 private:
  // A quarter is shared equally, and the rest by the square root of how much fur each has.
  double shareOfFirst(std::span<const std::size_t> layers) const {
    constexpr double kEqualPart = 0.25;
    double total = 0;
    for (const std::size_t layer : layers) total += std::sqrt(layers_[layer].sideArea());
    const double bySize = std::sqrt(layers_[layers[0]].sideArea()) / total;
    return std::min(glm::mix(bySize, 1 / static_cast<double>(layers.size()), kEqualPart), 1.0);
  }

  // Returns the triangles that it took.
  int addLayer(std::size_t layer, const std::string& name, int triangles) {
    constexpr int kUndercoatPart = 8;  // of the triangles, at most
    const BoundStrands& strands = layers_[layer];
    const Model& body = contents_.rig->model;
    const std::vector<glm::uvec3> skin = skinUnder(body, contents_.groups[layer], strands);
    const float area = areaOf(body, skin);
    const auto add = [&](FurMesh mesh, const std::string& meshName) {
      const auto count = static_cast<int>(mesh.triangleCount());
      if (count > 0) gltf_.addFur(meshName, meshes_.emplace_back(std::move(mesh)));
      return count;
    };
    const bool shells = style_ == ExportStyle::Auto ? suitsShells(strands, area, triangles)
                                                    : style_ == ExportStyle::Shells;
    if (shells && area > 0) {
      if (const int used = add(makeShells(strands, body, skin, triangles), name); used > 0)
        return used;
    }
    int used = 0;
    if (needsUndercoat(strands, contents_.tint, area)) {
      used =
          add(makeUndercoat(strands, body, skin, triangles / kUndercoatPart), name + "_undercoat");
    }
    const int cards = add(makeCards(strands, triangles - used), name);
    return cards > 0 ? used + cards : 0;
  }

  ExportContents contents_;
  int triangles_;
  ExportStyle style_;
  std::vector<BoundStrands> layers_;
  std::deque<FurMesh> meshes_;
  SurfaceData skin_;
  Gltf gltf_;
};

}  // namespace

std::unique_ptr<ExportWriter> gameWriter(const ExportContents& contents,
                                         const ExportSettings& settings, FileBatch& files) {
  return std::make_unique<GameWriter>(contents, settings, files);
}

}  // namespace pelage
