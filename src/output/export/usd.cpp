// USD as text: a groom with curves for each layer, and then the body, which waits until the end.

#include <algorithm>

#include "output/export/usd_curves.h"

namespace pelage {
namespace {

// Readers before USD 24.03 take only ASCII identifiers. groom_group_name has the name as typed.
std::string usdIdentifier(std::string name) {
  const auto digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  std::ranges::replace_if(
      name, [&](char c) { return !letter(c) && !digit(c); }, '_');
  return digit(name[0]) ? "_" + name : name;
}

class UsdWriter final : public ExportWriter {
 public:
  UsdWriter(const ExportContents& contents, FileBatch& files)
      : contents_(contents), text_(files.add(contents.path), contents.frames > 1) {
    text_.print(
        "#usda 1.0\n(\n  defaultPrim = \"Pelage\"\n  metersPerUnit = 1\n  upAxis = \"{}\"\n",
        contents.up == UpAxis::Z ? 'Z' : 'Y');
    if (contents.frames > 1) {
      text_.print(
          "  startTimeCode = 0\n  endTimeCode = {0}\n  timeCodesPerSecond = {1}\n"
          "  framesPerSecond = {1}\n",
          contents.frames - 1, contents.fps);
    }
    text_.print(")\n\ndef Xform \"Pelage\" (kind = \"component\")\n{{\n");
    if (contents.groups.empty()) return;
    text_.print("  def Xform \"Groom\" (prepend apiSchemas = [\"GroomAPI\"])\n  {{\n");
    for (std::string& name : groupNames(contents, "Strands", usdIdentifier)) {
      curves_.emplace_back(contents_, curves_.size(), std::move(name), text_);
    }
  }

  void beginFrame(SurfaceData surface) override {
    if (contents_.body) surfaces_.push_back(std::move(surface));
    for (UsdCurves& curves : curves_) curves.beginFrame();
  }

  void addStrands(const StrandPiece& piece) override { curves_[piece.group].add(piece); }

  void finish() override {
    for (UsdCurves& curves : curves_) curves.finish();
    if (!curves_.empty()) text_.print("  }}\n");
    if (contents_.body) writeBody();
    text_.print("}}\n");
    text_.close();
  }

 private:
  void writeBody() {
    const Model& model = *contents_.model;
    const std::size_t faces = model.triangles.size();
    text_.print(
        "  def Mesh \"Body\"\n  {{\n    uniform token subdivisionScheme = \"none\"\n"
        "    uniform bool doubleSided = 1\n");
    text_.array("int[] faceVertexCounts", "", faces, [](std::size_t) { return 3; });
    text_.array("int[] faceVertexIndices", "", 3 * faces,
                [&](std::size_t i) { return model.triangles[i / 3][static_cast<int>(i % 3)]; });
    if (model.hasUvs) {
      text_.array("texCoord2f[] primvars:st", "vertex", model.vertices.size(),
                  [&](std::size_t i) { return usdUv(model.vertices[i].uv); });
    }
    text_.sampled("point3f[] points", surfaces_.size(),
                  [&](std::size_t f) { return surfaces_[f].positions; });
    text_.sampled("normal3f[] normals", surfaces_.size(),
                  [&](std::size_t f) { return surfaces_[f].normals; });
    std::vector<Bounds> bounds(surfaces_.size());
    for (std::size_t frame = 0; frame < bounds.size(); ++frame) {
      for (const glm::vec3& position : surfaces_[frame].positions) bounds[frame].add(position);
    }
    text_.extent(bounds);
    text_.print("  }}\n");
  }

  ExportContents contents_;
  UsdText text_;
  std::deque<UsdCurves> curves_;
  std::vector<SurfaceData> surfaces_;
};

}  // namespace

std::unique_ptr<ExportWriter> usdWriter(const ExportContents& contents, FileBatch& files) {
  return std::make_unique<UsdWriter>(contents, files);
}

}  // namespace pelage
