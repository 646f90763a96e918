// USD as text. The strands' points stream to the file frame by frame; what stays the same, and the
// body, wait until the end.

#include <utility>

#include "output/export/text_file.h"
#include "output/export/writer.h"

namespace pelage {
namespace {

// USD's V runs up the image.
glm::vec2 usdUv(glm::vec2 uv) {
  return {uv.x, 1 - uv.y};
}

class UsdWriter final : public ExportWriter {
 public:
  UsdWriter(const ExportContents& contents, FileBatch& files)
      : contents_(contents), text_(files.add(contents.path)) {
    text_.print(
        "#usda 1.0\n(\n  defaultPrim = \"Pelage\"\n  metersPerUnit = 1\n  upAxis = \"{}\"\n",
        contents.up == UpAxis::Z ? 'Z' : 'Y');
    if (animated()) {
      text_.print(
          "  startTimeCode = 0\n  endTimeCode = {0}\n  timeCodesPerSecond = {1}\n"
          "  framesPerSecond = {1}\n",
          contents.frames - 1, contents.fps);
    }
    text_.print(")\n\ndef Xform \"Pelage\" (kind = \"component\")\n{{\n");
    if (contents.strands == 0) return;
    text_.print(
        "  def Xform \"Groom\" (prepend apiSchemas = [\"GroomAPI\"])\n  {{\n"
        "  def BasisCurves \"Strands\"\n  {{\n"
        "    uniform token type = \"linear\"\n    uniform token wrap = \"nonperiodic\"\n");
    beginSampled("point3f[] points");
  }

  void beginFrame(SurfaceData surface) override {
    if (contents_.body) surfaces_.push_back(std::move(surface));
    if (contents_.strands == 0) return;
    if (!strandBounds_.empty()) endSample();
    beginSample(strandBounds_.size());
    strandBounds_.emplace_back();
  }

  void addStrands(const StrandPiece& piece) override {
    for (const glm::vec4& point : piece.points) {
      item(glm::vec3(point));
      strandBounds_.back().add(Bounds{point, point}.grown(0.5f * point.w));
    }
    if (strandBounds_.size() > 1 || piece.ids.empty()) return;
    pointsPerStrand_ = piece.pointsPerStrand;
    ids_.insert(ids_.end(), piece.ids.begin(), piece.ids.end());
    colours_.insert(colours_.end(), piece.colours.begin(), piece.colours.end());
    for (const glm::vec4& point : piece.points) widths_.push_back(point.w);
    for (const Root& root : piece.roots) uvs_.push_back(usdUv(rootUv(*contents_.model, root)));
  }

  void finish() override {
    if (contents_.strands > 0) finishStrands();
    if (contents_.body) writeBody();
    text_.print("}}\n");
    text_.close();
  }

 private:
  bool animated() const { return contents_.frames > 1; }

  void finishStrands() {
    endSample();
    endSampled();
    writeExtent(strandBounds_);
    const auto points = static_cast<std::size_t>(pointsPerStrand_);
    array("int[] curveVertexCounts", "", ids_.size(), [&](std::size_t) { return points; });
    array("float[] widths", "vertex", widths_.size(), [&](std::size_t i) { return widths_[i]; });
    array("color3f[] primvars:displayColor", "vertex", widths_.size(), [&](std::size_t i) {
      const glm::vec3 colour =
          colourAlong(&colours_[i / points * 2], static_cast<int>(i % points), pointsPerStrand_);
      return glm::round(1e4f * colour) / 1e4f;  // more digits would only swell the file
    });
    // Unreal reads the groom_ names, and other programs read st.
    array("int[] primvars:groom_id", "uniform", ids_.size(),
          [&](std::size_t i) { return ids_[i]; });
    for (const char* name : {"float2[] primvars:groom_root_uv", "texCoord2f[] primvars:st"}) {
      array(name, "uniform", uvs_.size(), [&](std::size_t i) { return uvs_[i]; });
    }
    text_.print("  }}\n  }}\n");
  }

  void writeBody() {
    const Model& model = *contents_.model;
    const std::size_t faces = model.triangles.size();
    text_.print(
        "  def Mesh \"Body\"\n  {{\n    uniform token subdivisionScheme = \"none\"\n"
        "    uniform bool doubleSided = 1\n");
    array("int[] faceVertexCounts", "", faces, [](std::size_t) { return 3; });
    array("int[] faceVertexIndices", "", 3 * faces,
          [&](std::size_t i) { return model.triangles[i / 3][static_cast<int>(i % 3)]; });
    if (model.hasUvs) {
      array("texCoord2f[] primvars:st", "vertex", model.vertices.size(),
            [&](std::size_t i) { return usdUv(model.vertices[i].uv); });
    }
    sampled("point3f[] points", surfaces_.size(),
            [&](std::size_t f) { return surfaces_[f].positions; });
    sampled("normal3f[] normals", surfaces_.size(),
            [&](std::size_t f) { return surfaces_[f].normals; });
    std::vector<Bounds> bounds(surfaces_.size());
    for (std::size_t frame = 0; frame < bounds.size(); ++frame) {
      for (const glm::vec3& position : surfaces_[frame].positions) bounds[frame].add(position);
    }
    writeExtent(bounds);
    text_.print("  }}\n");
  }

  void writeExtent(const std::vector<Bounds>& bounds) {
    sampled("float3[] extent", bounds.size(), [&](std::size_t f) {
      return std::vector{bounds[f].min, bounds[f].max};
    });
  }

  template <class ItemAt>
  void array(std::string_view declaration, std::string_view interpolation, std::size_t count,
             const ItemAt& itemAt) {
    text_.print("    {} = [", declaration);
    separator_ = "";
    for (std::size_t i = 0; i < count; ++i) item(itemAt(i));
    text_.print("]");
    if (!interpolation.empty()) text_.print(" (interpolation = \"{}\")", interpolation);
    text_.print("\n");
  }

  // An array with a value for each frame.
  template <class FrameAt>
  void sampled(std::string_view declaration, std::size_t frames, const FrameAt& frameAt) {
    beginSampled(declaration);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      beginSample(frame);
      for (const glm::vec3& value : frameAt(frame)) item(value);
      endSample();
    }
    endSampled();
  }
  void beginSampled(std::string_view declaration) {
    text_.print("    {}{}", declaration, animated() ? ".timeSamples = {\n" : " = ");
  }
  void beginSample(std::size_t frame) {
    if (animated()) text_.print("      {}: ", frame);
    text_.print("[");
    separator_ = "";
  }
  void endSample() { text_.print("]{}\n", animated() ? "," : ""); }
  void endSampled() { text_.print("{}", animated() ? "    }\n" : ""); }

  std::string_view separator() { return std::exchange(separator_, ", "); }
  void item(glm::vec3 v) { text_.print("{}({}, {}, {})", separator(), v.x, v.y, v.z); }
  void item(glm::vec2 v) { text_.print("{}({}, {})", separator(), v.x, v.y); }
  template <class Number>
  void item(Number number) {
    text_.print("{}{}", separator(), number);
  }

  ExportContents contents_;
  TextFile text_;
  std::string_view separator_;
  std::vector<SurfaceData> surfaces_;
  std::vector<Bounds> strandBounds_;  // of each frame so far
  // Of the first frame's strands.
  int pointsPerStrand_ = 0;
  std::vector<std::uint32_t> ids_;
  std::vector<glm::vec3> colours_;
  std::vector<float> widths_;
  std::vector<glm::vec2> uvs_;
};

}  // namespace

std::unique_ptr<ExportWriter> usdWriter(const ExportContents& contents, FileBatch& files) {
  return std::make_unique<UsdWriter>(contents, files);
}

}  // namespace pelage
