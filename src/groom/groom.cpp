#include "groom/groom.h"

#include <algorithm>
#include <cassert>

#include "core/hash.h"
#include "core/parallel.h"
#include "core/vectors.h"
#include "groom/curves/bound_curves.h"
#include "groom/paint_tile.h"
#include "groom/scatter.h"

namespace pelage {

namespace {

constexpr std::size_t kPatchesPerTask = 4;
constexpr std::size_t kVerticesPerTile = 256;

// The density at each vertex, for shading the skin under the coat.
class VertexCover {
 public:
  VertexCover(const RestSurface& surface, const BoundCurves* curves)
      : surface_(surface),
        corners_(surface.positions().size(), kNoCorner),
        cover_(corners_.size()),
        bare_(corners_.size()),
        tiles_((corners_.size() + kVerticesPerTile - 1) / kVerticesPerTile) {
    const std::vector<glm::uvec3>& triangles = surface.model().triangles;
    for (std::uint32_t t = 0; t < triangles.size(); ++t) {
      for (int i = 0; i < 3 && surface.furred(t); ++i) corners_[triangles[t][i]] = 3 * t + i;
    }
    const std::vector<float> amongCurves =
        curves != nullptr ? curves->vertexCover(surface) : std::vector<float>();
    const auto prepare = [&](std::size_t tile) {
      Bounds bounds;
      for (std::size_t v = tile * kVerticesPerTile; v < endOf(tile); ++v) {
        if (corners_[v] == kNoCorner) continue;
        const SurfacePoint point = SurfacePoint::of(rootOn(v));
        // Short fur lies closer, so it hides more skin than its length would.
        bare_[v] = surface.density(point) * std::sqrt(surface.fittedLength(point));
        if (!amongCurves.empty()) bare_[v] *= amongCurves[v];
        cover_[v] = bare_[v] * surface.unpainted(rootOn(v)).cover;
        if (bare_[v] > 0) bounds.add(surface.positions()[v]);
      }
      tiles_[tile] = PaintTile(bounds);
    };
    parallelFor(tiles_.size(), prepare, 16);
  }

  void follow(std::span<const Dab> paint, std::size_t kept, bool styled) {
    dye_.resize(styled ? cover_.size() : 0, glm::vec4(0));
    followPaint(tiles_, paint, kept, [&](std::size_t index) {
      PaintTile& tile = tiles_[index];
      const std::size_t first = index * kVerticesPerTile;
      if (tile.size() == 0) {
        std::vector<Root> roots;
        for (std::size_t v = first; v < endOf(index); ++v) roots.push_back(rootOn(v));
        tile.add(surface_, roots, paint);
      }
      for (std::size_t v = first; v < endOf(index); ++v) {
        cover_[v] = bare_[v] * tile.coat(v - first).cover;
        if (dye_.empty() || bare_[v] == 0) continue;
        dye_[v] = tile.style(v - first).colour * tile.coat(v - first).cover;
      }
    });
  }

  std::span<const float> values() const { return cover_; }
  std::span<const glm::vec4> dye() const { return dye_; }

 private:
  static constexpr std::uint32_t kNoCorner = ~0U;

  std::size_t endOf(std::size_t tile) const {
    return std::min((tile + 1) * kVerticesPerTile, corners_.size());
  }
  Root rootOn(std::size_t v) const {
    if (corners_[v] == kNoCorner) return {};
    const auto weight = [&](std::uint32_t corner) {
      return static_cast<std::uint16_t>(corners_[v] % 3 == corner ? kRootWeightScale : 0);
    };
    return {corners_[v] / 3, weight(1), weight(2)};
  }

  const RestSurface& surface_;
  // Of a furred triangle at each vertex: 3 * triangle + corner.
  std::vector<std::uint32_t> corners_;
  std::vector<float> cover_;
  std::vector<float> bare_;  // before paint
  std::vector<glm::vec4> dye_;
  std::vector<PaintTile> tiles_;
};

// How often Root::length must be doubled to give this length.
std::uint8_t doublingsOf(const RootPaint& coat) {
  constexpr float kPastAByte = 255.5f;
  std::uint8_t doublings = 0;
  while (coat.length * coat.grown >= kPastAByte * static_cast<float>(1U << doublings)) ++doublings;
  return doublings;
}

RootStyle paintedStyle(const RootPaint& coat, const StylePaint& style) {
  const auto bytes = [](glm::vec3 v) {
    const glm::ivec3 whole(glm::clamp(v, -1.f, 1.f) * 127.f + 127.5f);
    return std::array{static_cast<std::int8_t>(whole.x - 127),
                      static_cast<std::int8_t>(whole.y - 127),
                      static_cast<std::int8_t>(whole.z - 127)};
  };
  RootStyle packed{.shape = bytes(style.shape),
                   .doublings = doublingsOf(coat),
                   .trim = static_cast<std::uint16_t>(roundPositive(style.trim / kUncut * 65535)),
                   .middle = bytes(style.middle),
                   .tip = bytes(style.tip)};
  packed.colour[3] = roundPositive(style.colour.a * 255);
  for (int i = 0; i < 3 && packed.colour[3] > 0; ++i) {
    packed.colour[i] = roundPositive(std::min(style.colour[i] / style.colour.a, 1.f) * 255);
  }
  return packed;
}

Root paintedRoot(Root root, const RootPaint& coat, std::uint32_t patch, std::uint32_t rank) {
  // A fixed random number for each root, so that the same cover always keeps the same roots.
  const float threshold = unitFromBits(hashPair(patch, rank));
  const bool grows = root.length > 0 && threshold < coat.cover;
  const float length = coat.length * coat.grown / static_cast<float>(1U << doublingsOf(coat));
  root.length = grows ? std::max(roundPositive(length), 1) : 0;
  root.density = roundPositive(static_cast<float>(root.density) * coat.cover);
  setComb(root, coat.comb);
  return root;
}

}  // namespace

struct Groom::State {
  // What copies of a groom share.
  struct Source {
    Source(std::shared_ptr<const Model> model, GroomInput input, UpAxis up,
           std::shared_ptr<const Image> image)
        : surface(std::move(model), input.settings, up, std::move(image)),
          curves(input.curves ? std::make_unique<BoundCurves>(surface, std::move(*input.curves),
                                                              input.settings, up)
                              : nullptr),
          scatter(surface, input.settings, curves.get()),
          points(curves ? static_cast<int>(curves->points())
                        : input.settings.points.value_or(kFurPoints)) {}

    RestSurface surface;
    std::unique_ptr<const BoundCurves> curves;
    Scatter scatter;
    int points;
  };

  State(const std::shared_ptr<const Model>& model, const GroomSettings& settings, UpAxis up,
        std::shared_ptr<const Image> image)
      : source(std::make_shared<Source>(model, GroomInput(*model, settings), up, std::move(image))),
        cover(surface, source->curves.get()),
        tiles(kPatches),
        extremes(kPatches) {
    parallelFor(
        kPatches, [&](std::size_t patch) { tiles[patch] = PaintTile(scatter.patchBounds(patch)); },
        64);
  }

  std::uint32_t ranks() const { return static_cast<std::uint32_t>(pages.size()) * kRun; }

  Root& slot(std::uint32_t patch, std::uint32_t rank) {
    return pages[rank / kRun][slotOf(patch, rank) % kPageSlots];
  }

  // Writes the patch's paint into its roots from `firstRank` on. Those that its tile has not yet
  // seen are still bare, unless maps have thinned them.
  void showPaint(std::uint32_t patch, std::uint32_t firstRank) {
    PaintTile& tile = tiles[patch];
    if (tile.painted() && tile.size() < ranks()) {
      std::vector<Root> unseen;
      for (auto rank = static_cast<std::uint32_t>(tile.size()); rank < ranks(); ++rank) {
        unseen.push_back(surface.startsPainted() ? scatter.root(patch, rank) : slot(patch, rank));
      }
      tile.add(surface, unseen, paint);
    }
    PaintExtremes most = firstRank > 0 ? extremes[patch] : PaintExtremes();
    for (std::uint32_t rank = firstRank; rank < tile.size(); ++rank) {
      const RootPaint coat = tile.coat(rank);
      slot(patch, rank) = paintedRoot(tile.bare(rank), coat, patch, rank);
      if (styles.empty()) continue;
      const StylePaint style = tile.style(rank);
      styles[rank / kRun][slotOf(patch, rank) % kPageSlots] = paintedStyle(coat, style);
      most = {std::max(most.length, coat.length / kUnitRootLength),
              std::max(most.curl, style.shape.z)};
    }
    extremes[patch] = most;
  }

  bool styled() const { return firstStyling < paint.size(); }

  // Gives styles to `count` pages, if the paint needs them.
  void fitStyles(std::size_t count) {
    styles.resize(styled() ? count : 0);
    if (styles.empty() || !styles.back().empty()) return;
    parallelFor(
        count, [&](std::size_t i) { styles[i].resize(kPageSlots); }, 1);
  }

  std::shared_ptr<const Source> source;
  const RestSurface& surface = source->surface;
  const Scatter& scatter = source->scatter;
  VertexCover cover;
  std::vector<PaintTile> tiles;  // one a patch
  std::vector<std::vector<Root>> pages;
  std::vector<std::vector<RootStyle>> styles;  // as `pages`, or none
  std::vector<PaintExtremes> extremes;         // one a patch
  std::vector<Dab> paint;
  std::size_t firstStyling = 0;  // the first dab that needs styles, or else how many there are
  std::uint64_t paintRevision = 0;
};

Groom::Groom(const std::shared_ptr<const Model>& model, const GroomSettings& settings, UpAxis up,
             std::shared_ptr<const Image> image)
    : state_(std::make_unique<State>(model, settings, up, std::move(image))) {}

Groom::Groom(const Groom& other) : state_(std::make_unique<State>(*other.state_)) {}

Groom::~Groom() = default;

void Groom::reserve(std::uint32_t strands) {
  State& state = *state_;
  const std::uint32_t had = pageCount();
  const std::uint32_t wanted = pagesFor(std::min(strands, limit()));
  if (wanted <= had) return;
  std::vector<std::vector<Root>> added(wanted - had);
  parallelFor(
      added.size(), [&](std::size_t i) { added[i].resize(kPageSlots); }, 1);
  state.fitStyles(wanted);
  std::ranges::move(added, std::back_inserter(state.pages));
  const auto fill = [&](std::size_t patch) {
    for (std::uint32_t rank = had * kRun; rank < wanted * kRun; ++rank) {
      Root& root = state.slot(patch, rank);
      root = state.scatter.root(patch, rank);
      if (state.surface.startsPainted())
        root = paintedRoot(root, state.surface.unpainted(root), patch, rank);
    }
    state.showPaint(patch, had * kRun);
  };
  parallelFor(kPatches, fill, kPatchesPerTask);
}

std::vector<SlotRange> Groom::setPaint(std::span<const Dab> paint) {
  State& state = *state_;
  const auto kept =
      static_cast<std::size_t>(std::ranges::mismatch(paint, state.paint).in1 - paint.begin());
  if (kept == paint.size() && kept == state.paint.size()) return {};
  ++state.paintRevision;
  state.paint.resize(kept);
  state.paint.insert(state.paint.end(), paint.begin() + static_cast<std::ptrdiff_t>(kept),
                     paint.end());

  state.firstStyling = std::min(state.firstStyling, kept);
  while (state.styled() && !needsStyle(paint[state.firstStyling])) ++state.firstStyling;
  state.fitStyles(state.pages.size());

  std::vector<std::uint8_t> changed(kPatches);
  followPaint(state.tiles, paint, kept, [&](std::size_t patch) {
    state.showPaint(patch, 0);
    changed[patch] = 1;
  });
  state.cover.follow(paint, kept, state.styled());

  std::vector<SlotRange> ranges;
  for (std::uint32_t rank = 0; rank < state.ranks(); rank += runOfRank(rank)) {
    for (std::uint32_t patch = 0; patch < kPatches; ++patch) {
      if (changed[patch] == 0) continue;
      if (patch == 0 || changed[patch - 1] == 0) ranges.push_back({.first = slotOf(patch, rank)});
      ranges.back().count += runOfRank(rank);
    }
  }
  return ranges;
}

std::span<const Dab> Groom::paint() const {
  return state_->paint;
}

std::uint64_t Groom::paintRevision() const {
  return state_->paintRevision;
}

std::uint32_t Groom::pageCount() const {
  return static_cast<std::uint32_t>(state_->pages.size());
}

std::span<const Root> Groom::page(std::uint32_t index) const {
  assert(index < pageCount());
  return state_->pages[index];
}

const Root& Groom::root(std::uint32_t id) const {
  return page(id / kPageSlots)[slotOfStrand(id) % kPageSlots];
}

bool Groom::styled() const {
  return state_->styled();
}

std::span<const RootStyle> Groom::stylePage(std::uint32_t index) const {
  assert(index < state_->styles.size());
  return state_->styles[index];
}

PaintExtremes Groom::paintExtremes() const {
  PaintExtremes most;
  for (const PaintExtremes& patch : state_->extremes) {
    most = {std::max(most.length, patch.length), std::max(most.curl, patch.curl)};
  }
  return most;
}

CoatSample Groom::meanUnder(const Dab& dab, std::span<const Dab> paint) const {
  constexpr std::size_t kRootsTried = 512;
  std::vector<std::uint32_t> patches;
  for (std::uint32_t patch = 0; patch < kPatches && limit() > 0; ++patch) {
    if (!dabsReaching(state_->tiles[patch].bounds(), {&dab, 1}).empty()) patches.push_back(patch);
  }
  std::vector<Root> roots;
  for (std::uint32_t rank = 0; rank * patches.size() < kRootsTried && !patches.empty(); ++rank) {
    for (const std::uint32_t patch : patches) {
      const Root root = state_->scatter.root(patch, rank);
      if (root.length > 0) roots.push_back(root);
    }
  }
  return meanCoat(state_->surface, roots, paint, dab);
}

const RestSurface& Groom::surface() const {
  return state_->surface;
}

std::uint32_t Groom::limit() const {
  return state_->scatter.limit();
}

const BoundCurves* Groom::curves() const {
  return state_->source->curves.get();
}

int Groom::points() const {
  return state_->source->points;
}

bool Groom::isLong() const {
  return curves() != nullptr || points() > kFurPoints;
}

float Groom::area() const {
  return state_->scatter.area();
}

float Groom::occludedShare() const {
  return state_->scatter.occludedShare();
}

const std::vector<bool>& Groom::furredParts() const {
  return state_->surface.furredParts();
}

std::span<const glm::vec4> Groom::vertexDye() const {
  return state_->cover.dye();
}

std::span<const float> Groom::vertexCover() const {
  return state_->cover.values();
}

}  // namespace pelage
