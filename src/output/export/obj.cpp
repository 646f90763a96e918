#include <algorithm>
#include <optional>
#include <utility>

#include "output/export/names.h"
#include "output/export/text_file.h"

namespace pelage {
namespace {

// In OBJ a space ends a name, # starts a comment and a backslash joins lines.
std::string objName(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
  return name.empty() ? "part" : name;
}

// The surface in the model's order of vertices, or else the strands as lines.
class ObjWriter final : public ExportWriter {
 public:
  ObjWriter(const ExportContents& contents, FileBatch& files)
      : contents_(contents), text_(files.add(contents.path)) {
    text_.print("# Made by Pelage\n");
  }

  void beginFrame(SurfaceData surface) override {
    if (!contents_.body) return;
    const Model& model = *contents_.model;
    printVectors(false, surface.positions);
    printVectors(true, surface.normals);
    if (model.hasUvs) {
      for (const Vertex& v : model.vertices) text_.print("vt {} {}\n", v.uv.x, 1 - v.uv.y);
    }
    for (const Part& part : model.parts) {
      text_.print("g {}\n", objName(part.name));
      for (std::uint32_t t = 0; t < part.triangleCount; ++t) {
        const glm::uvec3 c = model.triangles[part.firstTriangle + t] + 1U;
        if (model.hasUvs) {
          text_.print("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", c.x, c.y, c.z);
        } else {
          text_.print("f {0}//{0} {1}//{1} {2}//{2}\n", c.x, c.y, c.z);
        }
      }
    }
  }

  void addStrands(const StrandPiece& piece) override {
    if (piece.ids.empty()) return;
    if (std::exchange(group_, piece.group) != piece.group &&
        !contents_.groups[piece.group].name.empty()) {
      text_.print("g {}\n", names_[piece.group]);
    }
    printVectors(false, piece.points);
    const auto points = static_cast<std::size_t>(piece.pointsPerStrand);
    text_.printEach(piece.ids.size(), points, [&](TextCursor& out, std::size_t strand) {
      out << 'l';
      for (std::size_t p = 1; p <= points; ++p) out << ' ' << points_ + strand * points + p;
      out << '\n';
    });
    points_ += piece.points.size();
  }

  void finish() override { text_.close(); }

 private:
  template <class Vector>
  void printVectors(bool normals, const std::vector<Vector>& vectors) {
    text_.printEach(vectors.size(), 3, [&](TextCursor& out, std::size_t i) {
      out << 'v';
      if (normals) out << 'n';
      out << ' ' << vectors[i].x << ' ' << vectors[i].y << ' ' << vectors[i].z << '\n';
    });
  }

  ExportContents contents_;
  TextFile text_;
  std::vector<std::string> names_ = groupNames(contents_, "Fur", objName);
  std::optional<std::size_t> group_;
  std::uint64_t points_ = 0;
};

}  // namespace

std::unique_ptr<ExportWriter> objWriter(const ExportContents& contents, FileBatch& files) {
  return std::make_unique<ObjWriter>(contents, files);
}

}  // namespace pelage
