// Two formats that are a header and plain arrays: Cem Yuksel's HAIR, and AMD TressFX's .tfx.

#include <array>

#include "core/text.h"
#include "model/curves/readers.h"

namespace pelage {
namespace {

struct HairFileHeader {
  static constexpr std::uint32_t kSegments = 1, kPoints = 2, kThickness = 4, kTransparency = 8;
  static constexpr std::uint32_t kColours = 16;

  std::array<char, 4> signature;
  std::uint32_t strands, points, arrays;
  std::uint32_t segments;  // of every strand, unless there is an array of them
  // A default thickness, transparency and colour, which writers leave at 1, 0 and white, and a
  // note.
  std::array<char, 108> unused;
};
static_assert(sizeof(HairFileHeader) == 128);

struct TressFxHeader {
  float version;
  std::uint32_t strands, pointsAStrand;
  // Where each array starts; 0 if there is none.
  std::uint32_t positions, strandUvs, pointUvs, thicknesses, colours;
  std::array<std::uint32_t, 32> reserved;
};
static_assert(sizeof(TressFxHeader) == 160);

std::vector<glm::vec3> withoutW(const std::vector<glm::vec4>& vectors) {
  return {vectors.begin(), vectors.end()};
}

}  // namespace

Curves readHair(std::string_view bytes) {
  using Header = HairFileHeader;
  if (lowerCase(bytes.substr(0, 4)) != "hair") failGroom("does not start as a .hair file does");
  const auto header = valueAt<Header>(bytes, 0);
  if ((header.arrays & Header::kPoints) == 0) failGroom("has no points");
  checkCurveLimits(header.strands, header.points);
  std::uint64_t offset = sizeof(Header);
  const auto take = [&]<class T>(std::vector<T>& array, std::uint32_t flag, std::uint64_t count) {
    if ((header.arrays & flag) != 0) array = arrayAt<T>(bytes, offset, count);
    offset += array.size() * sizeof(T);
  };
  Curves curves;
  std::vector<std::uint16_t> segments;
  std::vector<float> transparencies;
  take(segments, Header::kSegments, header.strands);
  take(curves.points, Header::kPoints, header.points);
  take(curves.widths, Header::kThickness, header.points);
  take(transparencies, Header::kTransparency, header.points);
  take(curves.colours, Header::kColours, header.points);

  std::uint64_t points = 0;
  for (std::uint32_t s = 0; s < header.strands && points <= header.points; ++s) {
    points += std::uint64_t{1} + (segments.empty() ? header.segments : segments[s]);
    curves.starts.push_back(points);
  }
  if (points != header.points) failGroom("is damaged: its strands do not add up to its points");
  return curves;
}

Curves readTressFx(std::string_view bytes) {
  constexpr float kNewestVersion = 100;  // a generous bound: the format has no signature
  if (bytes.starts_with("version ")) {
    fail("is a text .tfx file, from TressFX 2. Export a binary one, or Alembic curves (.abc).");
  }
  const auto header = valueAt<TressFxHeader>(bytes, 0);
  const bool plausible = header.version >= 1 && header.version < kNewestVersion;
  if (!plausible || header.positions < sizeof(header))
    failGroom("does not start as a .tfx file does");
  const std::uint64_t points = std::uint64_t{header.strands} * header.pointsAStrand;
  checkCurveLimits(header.strands, points);
  Curves curves;
  curves.points = withoutW(arrayAt<glm::vec4>(bytes, header.positions, points));
  for (std::uint32_t s = 1; s <= header.strands; ++s)
    curves.starts.push_back(s * header.pointsAStrand);
  if (header.strandUvs != 0) {
    curves.rootUvs = arrayAt<glm::vec2>(bytes, header.strandUvs, header.strands);
    for (glm::vec2& uv : curves.rootUvs) uv.y = 1 - uv.y;
  }
  if (header.thicknesses != 0) {
    for (const float width : arrayAt<float>(bytes, header.thicknesses, header.strands))
      curves.widths.insert(curves.widths.end(), header.pointsAStrand, width);
  }
  if (header.colours != 0)
    curves.colours = withoutW(arrayAt<glm::vec4>(bytes, header.colours, points));
  return curves;
}

}  // namespace pelage
