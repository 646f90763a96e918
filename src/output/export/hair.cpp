// Cem Yuksel's HAIR format: a header, then each strand's number of segments if they differ, all
// points, all thicknesses and all colours.

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/error.h"
#include "output/export/writer.h"

namespace pelage {
namespace {

static_assert(std::endian::native == std::endian::little);

struct HairHeader {
  static constexpr std::uint32_t kSegments = 1, kPoints = 2, kThickness = 4, kColours = 16;

  std::array<char, 4> signature{'H', 'A', 'I', 'R'};
  std::uint32_t strands = 0;
  std::uint32_t points = 0;
  std::uint32_t arrays = kPoints | kThickness | kColours;
  std::uint32_t segments = 0;  // of every strand, unless there is an array of them
  float thickness = 0;
  float transparency = 0;
  glm::vec3 colour{1};
  std::array<char, 88> about{"Made by Pelage"};
};
static_assert(sizeof(HairHeader) == 128);

// A lone layer's points go straight to the file. The arrays that follow them wait.
// Several layers may need an array before the points, so then those wait too.
class HairWriter final : public ExportWriter {
 public:
  HairWriter(const ExportContents& contents, FileBatch& files)
      : path_(contents.path), file_(files.add(path_)), pointsWait_(contents.groups.size() > 1) {
    file_.writeRaw(std::span(&header_, 1));
  }

  void beginFrame(SurfaceData) override {}

  void addStrands(const StrandPiece& piece) override {
    if (piece.ids.empty()) return;
    if (piece.points.size() > std::numeric_limits<std::uint32_t>::max() - header_.points) {
      fail("{}: too many points for the format. Lower export.count or export.segments.", path_);
    }
    const auto segments = static_cast<std::uint32_t>(piece.pointsPerStrand - 1);
    if (header_.strands > 0 && segments != header_.segments)
      header_.arrays |= HairHeader::kSegments;
    header_.strands += piece.ids.size();
    header_.points += piece.points.size();
    header_.segments = segments;
    header_.thickness = std::max(header_.thickness, piece.points[0].w);

    Waiting& waiting = waiting_.emplace_back(
        Waiting{std::vector(piece.ids.size(), static_cast<std::uint16_t>(segments)),
                {piece.points.begin(), piece.points.end()},
                std::vector<float>(piece.points.size()),
                piece.colours});
    std::ranges::transform(piece.points, waiting.widths.begin(), [](glm::vec4 p) { return p.w; });
    if (pointsWait_) return;
    const std::vector<glm::vec3> points = std::move(waiting.points);
    file_.writeRaw(std::span(points));
  }

  void finish() override {
    if ((header_.arrays & HairHeader::kSegments) != 0) {
      for (const Waiting& waiting : waiting_) file_.writeRaw(std::span(waiting.segments));
    }
    for (const Waiting& waiting : waiting_) file_.writeRaw(std::span(waiting.points));
    for (const Waiting& waiting : waiting_) file_.writeRaw(std::span(waiting.widths));
    for (const Waiting& waiting : waiting_) file_.writeRaw(std::span(waiting.colours));
    file_.rewriteStart({reinterpret_cast<const char*>(&header_), sizeof(header_)});
    file_.close();
  }

 private:
  struct Waiting {
    std::vector<std::uint16_t> segments;
    std::vector<glm::vec3> points;
    std::vector<float> widths;
    std::vector<glm::vec3> colours;
  };

  std::string path_;
  AtomicFile& file_;
  bool pointsWait_;
  HairHeader header_;
  std::vector<Waiting> waiting_;
};

}  // namespace

std::unique_ptr<ExportWriter> hairWriter(const ExportContents& contents, FileBatch& files) {
  return std::make_unique<HairWriter>(contents, files);
}

}  // namespace pelage
