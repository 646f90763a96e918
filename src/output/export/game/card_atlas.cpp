#include "output/export/game/card_atlas.h"

#include <bit>

#include "core/hash.h"
#include "core/parallel.h"
#include "output/export/game/clusters.h"
#include "output/export/game/texels.h"

namespace pelage {
namespace {

constexpr int kAtlasSide = 1024;
constexpr int kTileWidth = 64;
constexpr int kTileMargin = 3;     // texels, which keep tiles apart in the mipmaps
constexpr float kDarkest = 1e-3f;  // colours are divided by one another

// The summed width of the strands that the lock represents. It is scaled up, since a flat card's
// mean projected width is 2/π of a round strand's, and its hairs overlap.
float totalWidthOf(const Lock& lock, const BoundStrands& strands) {
  constexpr float kCompensation = 2.5f;
  return kCompensation * lock.strandWidth * strands.sampleWeight *
         static_cast<float>(lock.strands.size());
}

// Hairs laid over one another, in linear light.
class Tile {
 public:
  Tile(int height, glm::vec3 background)
      : height_(height),
        texels_(static_cast<std::size_t>(kTileWidth) * height, {{background, 0}}) {}

  struct Hair {
    std::vector<float> xs, halfWidths;  // in texels, for each row
    std::vector<glm::vec3> colours;
    int firstRow = 0;
    glm::vec2 slope{0};
  };

  void draw(const Hair& hair) {
    constexpr float kRoundness = 0.25f;  // the slope at a hair's edge
    for (std::size_t i = 0; i < hair.xs.size(); ++i) {
      // It reaches back to the row before, so that a curl has no gaps.
      const auto [least, most] = std::minmax(hair.xs[i], hair.xs[i > 0 ? i - 1 : 0]);
      const float middle = (least + most) / 2;
      const float half = std::hypot(hair.halfWidths[i], (most - least) / 2);
      const int end = std::min(static_cast<int>(middle + half) + 1, kTileWidth - 1);
      for (int x = std::max(static_cast<int>(middle - half), 1); x < end; ++x) {
        const auto left = static_cast<float>(x);
        const float cover = std::min(left + 1, middle + half) - std::max(left, middle - half);
        if (cover <= 0) continue;
        Texel& texel = texels_[(hair.firstRow + i) * kTileWidth + x];
        texel.colour.a += cover * (1 - texel.colour.a);
        const float share = cover / texel.colour.a;
        texel.colour = {glm::mix(glm::vec3(texel.colour), hair.colours[i], share), texel.colour.a};
        const float side = std::clamp((left + 0.5f - middle) / half, -1.f, 1.f);
        texel.slope = glm::mix(texel.slope, hair.slope + glm::vec2(kRoundness * side, 0), share);
      }
    }
  }

  void copyTo(glm::ivec2 corner, Image& colours, Image& normals) const {
    glm::vec3 background = texels_[0].colour;
    for (int y = 0; y < height_; ++y) {
      // Filtering mixes in the colour of the holes, so they have that of the hairs beside them.
      const std::span row =
          std::span(texels_).subspan(static_cast<std::size_t>(y) * kTileWidth, kTileWidth);
      glm::vec4 sum(0);
      for (const Texel& texel : row) sum += texel.colour.a * glm::vec4(glm::vec3(texel.colour), 1);
      if (sum.a > 0) background = glm::mix(background, glm::vec3(sum) / sum.a, 0.25f);
      std::size_t pixel = static_cast<std::size_t>(corner.y + y) * colours.size.x + corner.x;
      for (const auto& [colour, slope] : row) {
        colours.pixels[pixel] =
            colourTexel(colour.a > 0 ? glm::vec3(colour) : background, colour.a);
        normals.pixels[pixel++] = normalTexel(slope);
      }
    }
  }

  int rows() const { return height_ - kTileMargin; }

 private:
  struct Texel {
    glm::vec4 colour;
    glm::vec2 slope{0};
  };

  int height_;
  std::vector<Texel> texels_;
};

// Hairs that converge to a point. They give a card a ragged end at distances where single hairs
// blur.
struct Wisp {
  float place = 0;  // of its point across the tile, from -1 to 1
  float length = 1;
  float shade = 1;
};

constexpr int kWisps = 3;

// One of them has the card's whole length.
Wisp wispOf(std::uint32_t tile, int index) {
  constexpr float kShortest = 0.62f;
  constexpr float kMostShade = 0.2f;
  const std::uint64_t random = hashPair(tile, ~static_cast<std::uint32_t>(index));
  const float rank = static_cast<float>((index + mixBits(tile) % kWisps) % kWisps) / (kWisps - 1);
  return {(2 * static_cast<float>(index) + 0.5f + unitFromBits(random)) / kWisps - 1,
          glm::mix(1.f, kShortest, rank), 1 + kMostShade * (2 * unitFromBits(random >> 21U) - 1)};
}

// How one strand is drawn.
struct HairStyle {
  float width = 1;    // in texels, on average
  glm::vec3 gain{1};  // of its colour
  float place = 0;    // of its root across the tile, from -1 to 1
  Wisp wisp;
  std::uint64_t random = 0;
};

// The strand keeps its own wander from the lock's path, its length and its taper.
Tile::Hair hairOf(const BoundStrands& strands, const Lock& lock, std::uint32_t strand,
                  const HairStyle& style, int rows) {
  constexpr float kLatestStart = 0.25f;  // of the card, at its sides: a line of roots would show
  constexpr float kThinnest = 0.5f;      // of its mean width
  constexpr float kMostSlope = 0.2f;
  constexpr float kWander = 0.5f;  // the share that is kept
  constexpr float kGather = 0.8f;  // toward its wisp's point
  constexpr float kRoom = kTileWidth / 2.f - kTileMargin;
  const BoundStrands::Strand& own = strands.all[strand];
  const float texelsAUnit = kTileWidth / 2.f / halfWidthOf(lock, strands);
  const float reach = std::min(own.length / lock.length, 1.f);
  const auto wanderAt = [&](float share) {
    const float along = share * reach;
    const glm::vec3 offset =
        glm::vec3(strands.pointAt(strand, share)) - lerpAlong<glm::vec3>(lock.path, along);
    return texelsAUnit * glm::dot(offset, lerpAlong<glm::vec3>(lock.across, along));
  };
  const float rootWander = wanderAt(0);
  Tile::Hair hair;
  const auto end = static_cast<int>(reach * style.wisp.length * static_cast<float>(rows));
  hair.firstRow =
      static_cast<int>(kLatestStart * static_cast<float>(std::min(end, 2 * kTileWidth)) *
                       unitFromBits(style.random) * std::abs(style.place));
  hair.slope =
      2 * kMostSlope *
      (glm::vec2(unitFromBits(style.random >> 21U), unitFromBits(style.random >> 42U)) - 0.5f);
  for (int row = hair.firstRow; row < end; ++row) {
    const float share = (static_cast<float>(row) + 0.5f) / static_cast<float>(end);
    const float x = glm::mix(style.place, style.wisp.place, kGather * share * reach) * kRoom +
                    kWander * (wanderAt(share) - rootWander);
    hair.xs.push_back(kTileWidth / 2.f + std::clamp(x, -kRoom, kRoom));
    hair.halfWidths.push_back(style.width / 2 *
                              std::max(strands.pointAt(strand, share).w / own.width, kThinnest));
    hair.colours.push_back(strands.colourAt(strand, share) * style.gain * coatShade(share * reach));
  }
  return hair;
}

// `users` are the locks that share it, the most typical first.
Tile drawTile(const BoundStrands& strands, std::span<const Lock> locks,
              std::span<const std::uint32_t> users, glm::vec3 colour, int height) {
  constexpr float kThinnestHair = 1.7f;  // texels: a cut-out breaks up below it
  constexpr float kMostCover = 1.5f;     // of the tile's width, by all its hairs
  constexpr float kDeepestShade = 0.8f;  // of the first hair, which all the others lie over
  constexpr float kGoldenRatio = 0.618034f;
  const Lock& typical = locks[users[0]];
  const float texelsAUnit = kTileWidth / 2.f / halfWidthOf(typical, strands);
  const float total =
      std::min(totalWidthOf(typical, strands) * texelsAUnit, kMostCover * kTileWidth);
  const float width = std::max(typical.strandWidth * texelsAUnit, kThinnestHair);
  const int hairs = std::max(static_cast<int>(total / width), 1);
  Tile tile(height, colour * coatShade(0.5f));
  std::size_t user = 0;
  std::size_t member = 0;
  for (int i = 0; i < hairs; ++i, ++member) {
    if (member == locks[users[user]].strands.size()) {
      user = (user + 1) % users.size();
      member = 0;
    }
    const Lock& lock = locks[users[user]];
    const float depth =
        glm::mix(kDeepestShade, 1.f, static_cast<float>(i + 1) / static_cast<float>(hairs));
    const float place = glm::fract(0.5f + kGoldenRatio * static_cast<float>(i));
    const Wisp wisp = hairs < 2 * kWisps ? Wisp{.place = 2 * place - 1}
                                         : wispOf(users[0], static_cast<int>(place * kWisps));
    const HairStyle style{width, depth * wisp.shade * colour / glm::max(lock.colour, kDarkest),
                          2 * place - 1, wisp, hashPair(users[0], i)};
    tile.draw(hairOf(strands, lock, lock.strands[member], style, tile.rows()));
  }
  return tile;
}

}  // namespace

// Cards overlap, so that the coat stays closed as it bends. Sparse strands are drawn closer
// together than they grow, since a cut-out that is mostly holes vanishes in the distance.
float halfWidthOf(const Lock& lock, const BoundStrands& strands) {
  constexpr float kDeviations = 2.4f;
  constexpr float kLeastCover = 1.3f;  // of the card's width, by all its hairs
  const float widest = totalWidthOf(lock, strands) / kLeastCover / 2;
  return std::min(std::max(kDeviations * lock.radius, 2 * lock.strandWidth), widest);
}

CardAtlas::CardAtlas(const BoundStrands& strands, std::span<const Lock> locks)
    : places(locks.size()) {
  constexpr std::size_t kLocksATile = 16;  // at least, so that a small layer has a small atlas
  // The colour difference that equals a factor of e in a card's proportions.
  constexpr float kShapeWeight = 0.1f;
  std::vector<Feature> features;
  float logAspect = 0;
  for (const Lock& lock : locks) {
    const float half = halfWidthOf(lock, strands);
    const glm::vec3 shape = glm::log(glm::vec3(lock.length / 2, lock.strandWidth,
                                               std::min(totalWidthOf(lock, strands), 3 * half)) /
                                     half);
    features.emplace_back(glm::sqrt(lock.colour), kShapeWeight * shape);
    logAspect += shape.x / static_cast<float>(locks.size());
  }
  const float aspect = std::exp(logAspect);
  const int height = kTileWidth * (aspect < 3 ? 2 : aspect < 6 ? 4 : 8);
  // Below a half, so that tips do not erode in the mipmaps. A long card is thin, and so is
  // always drawn from its coarse mipmaps.
  cutoff = aspect < 3 ? 0.42f : aspect < 6 ? 0.32f : 0.22f;
  constexpr int kColumns = kAtlasSide / kTileWidth;
  const int most =
      std::min(kColumns * (kAtlasSide / height), static_cast<int>(locks.size() / kLocksATile) + 1);
  const std::vector<Cluster> tiles =
      findClusters(features, most, [](auto) { return ClusterCost(); });

  const auto count = static_cast<unsigned>(tiles.size());
  const glm::ivec2 tileSize(kTileWidth, height);
  const glm::ivec2 size = tileSize * glm::ivec2(std::bit_ceil(std::min<unsigned>(count, kColumns)),
                                                std::bit_ceil((count + kColumns - 1) / kColumns));
  colours = filledImage(size, colourTexel(locks[0].colour, 0));
  normals = filledImage(size, normalTexel({0, 0}));
  const auto draw = [&](std::size_t t) {
    // A vertex colour can only darken, so the tile is as bright as its brightest lock.
    glm::vec3 brightest(kDarkest);
    for (const std::uint32_t l : tiles[t].members) brightest = glm::max(brightest, locks[l].colour);
    const glm::ivec2 corner = tileSize * glm::ivec2(t % kColumns, t / kColumns);
    drawTile(strands, locks, tiles[t].members, brightest, height).copyTo(corner, colours, normals);
    for (const std::uint32_t l : tiles[t].members) {
      places[l] = {glm::vec2(corner + glm::ivec2(0, 1)) / glm::vec2(size),
                   glm::vec2(tileSize - glm::ivec2(0, kTileMargin)) / glm::vec2(size),
                   locks[l].colour / brightest};
    }
  };
  parallelFor(tiles.size(), draw, 1);
}

}  // namespace pelage
