#pragma once

#include <memory>
#include <string>
#include <vector>

#include "body/surface_data.h"
#include "fur/strand_data.h"
#include "output/export/skin_point.h"
#include "output/file_batch.h"
#include "settings/model_settings.h"
#include "settings/output_settings.h"

namespace pelage {

struct ExportRig;

// The most strands in a piece: few enough to stay in the processor's cache.
inline constexpr std::uint32_t kPieceStrands = kPageSlots / 8;

// A layer of fur that is exported.
struct ExportGroup {
  std::size_t layer = 0;
  std::string name;           // empty for a coat that is the object's only layer
  std::uint32_t strands = 0;  // its ids lie below this
  // For a game, which reads only some of the strands.
  float sampleWeight = 1;    // strands of the layer for each one that is read
  std::vector<float> cover;  // Groom::vertexCover
};

// What a file is to hold, apart from what changes from frame to frame.
struct ExportContents {
  std::string path;
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Image> image;  // replaces the base colour textures, or null
  glm::vec3 tint{1};                   // linear
  UpAxis up = UpAxis::Y;
  float metresPerUnit = 1;               // of the export's space
  std::shared_ptr<const ExportRig> rig;  // that the body and the fur are to follow, or null
  bool body = false;
  std::vector<ExportGroup> groups;  // none for a surface alone
  int frames = 1;
  double fps = 30;
  bool loops = false;  // the frame after the last is the first
  // Keyframes may change the strands, their widths or their colours, and leave a frame with none.
  bool coatChanges = false;
};

// Some of a layer's strands. Pieces come group by group. In every frame of a file, each piece has
// the same range of ids and, unless the coat changes, the same strands.
struct StrandPiece : StrandData {
  std::vector<Root> roots;
  std::size_t group = 0;  // index into ExportContents::groups

  std::span<const glm::vec4> strand(std::size_t index) const {
    return std::span(points).subspan(index * pointsPerStrand, pointsPerStrand);
  }
  glm::vec3 colour(std::size_t index, int point) const {
    return colours[index * pointsPerStrand + point];
  }
};

// One format. It is given each frame's surface and then its strands, all in the export's space,
// on a thread with no GL.
class ExportWriter {
 public:
  ExportWriter() = default;
  virtual ~ExportWriter() = default;
  ExportWriter(const ExportWriter&) = delete;
  ExportWriter& operator=(const ExportWriter&) = delete;

  virtual void beginFrame(SurfaceData surface) = 0;
  virtual void addStrands(const StrandPiece&) {}
  // Closes the writer's files.
  virtual void finish() = 0;
};

// Each adds its files to `files`.
std::unique_ptr<ExportWriter> hairWriter(const ExportContents& contents, FileBatch& files);
std::unique_ptr<ExportWriter> objWriter(const ExportContents& contents, FileBatch& files);
std::unique_ptr<ExportWriter> usdWriter(const ExportContents& contents, FileBatch& files);
std::unique_ptr<ExportWriter> glbWriter(const ExportContents& contents, FileBatch& files);
std::unique_ptr<ExportWriter> vatWriter(const ExportContents& contents, FileBatch& files);
std::unique_ptr<ExportWriter> gameWriter(const ExportContents& contents,
                                         const ExportSettings& settings, FileBatch& files);

// Takes `frames` + `fade` frames, and gives `writer` a loop of `frames`: the extra ones, which
// carry on from the last, fade into the first.
std::unique_ptr<ExportWriter> loopCrossfader(std::unique_ptr<ExportWriter> writer, int frames,
                                             int fade);

// Gives `writer`, whose format has one mesh for all frames, every strand that any frame has. In
// the other frames, a strand is shrunk to a point at its root.
std::unique_ptr<ExportWriter> strandPadder(std::unique_ptr<ExportWriter> writer,
                                           const ExportContents& contents);

// Throws if the ribbons would make a .glb too large, given the points a strand of each group.
void checkGlbSize(const ExportContents& contents, std::span<const int> pointsPerStrand);

}  // namespace pelage
