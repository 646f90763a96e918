// USD as text. The strands' points stream to the file frame by frame; what stays the same, and the
// body, wait until the end. If the coat changes, each of its other attributes streams to a scratch
// file of its own, since an attribute's samples must be written together.

#include <deque>
#include <fstream>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "output/export/text_file.h"
#include "output/export/writer.h"

namespace pelage {
namespace {

// USD's V runs up the image.
glm::vec2 usdUv(glm::vec2 uv) {
  return {uv.x, 1 - uv.y};
}

template <class Number>
void printItem(TextFile& text, std::string_view separator, Number number) {
  text.print("{}{}", separator, number);
}
void printItem(TextFile& text, std::string_view separator, glm::vec2 v) {
  text.print("{}({}, {})", separator, v.x, v.y);
}
void printItem(TextFile& text, std::string_view separator, glm::vec3 v) {
  text.print("{}({}, {}, {})", separator, v.x, v.y, v.z);
}

// One attribute's time samples, in a file beside the export that is never committed.
struct SampleSpool {
  explicit SampleSpool(const std::string& path) : file(path) {}

  void copyTo(TextFile& target, const std::string& path) {
    text.close();
    std::ifstream stream(pathFromUtf8(file.temporaryPath()), std::ios::binary);
    std::string block(std::size_t{1} << 20U, '\0');
    while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
      target.print("{}", std::string_view(block).substr(0, stream.gcount()));
    }
    if (!stream.eof()) fail("{}: its scratch file cannot be read back. Choose another disk.", path);
  }

  AtomicFile file;
  TextFile text{file};
  std::string declaration, interpolation;
};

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
    if (!strandBounds_.empty()) endStrandFrame();
    beginSample(strandBounds_.size());
    strandBounds_.emplace_back();
  }

  void addStrands(const StrandPiece& piece) override {
    for (const glm::vec4& point : piece.points) {
      item(glm::vec3(point));
      strandBounds_.back().add(Bounds{point, point}.grown(0.5f * point.w));
    }
    if ((strandBounds_.size() > 1 && !spooled()) || piece.ids.empty()) return;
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

  bool spooled() const { return animated() && contents_.coatChanges; }

  // Calls `write(declaration, interpolation, count, itemAt)` for each attribute but the points.
  template <class Write>
  void forStrandAttributes(const Write& write) const {
    const auto points = static_cast<std::size_t>(pointsPerStrand_);
    write("int[] curveVertexCounts", "", ids_.size(), [&](std::size_t) { return points; });
    write("float[] widths", "vertex", widths_.size(), [&](std::size_t i) { return widths_[i]; });
    write("color3f[] primvars:displayColor", "vertex", widths_.size(), [&](std::size_t i) {
      const glm::vec3 colour =
          colourAlong(&colours_[i / points * 2], static_cast<int>(i % points), pointsPerStrand_);
      return glm::round(1e4f * colour) / 1e4f;  // more digits would only swell the file
    });
    // Unreal reads the groom_ names, and other programs read st.
    write("int[] primvars:groom_id", "uniform", ids_.size(),
          [&](std::size_t i) { return ids_[i]; });
    for (const char* name : {"float2[] primvars:groom_root_uv", "texCoord2f[] primvars:st"}) {
      write(name, "uniform", uvs_.size(), [&](std::size_t i) { return uvs_[i]; });
    }
  }

  void endStrandFrame() {
    endSample();
    if (ids_.empty()) strandBounds_.back().add(glm::vec3(0));
    if (!spooled()) return;
    std::size_t next = 0;
    forStrandAttributes([&](const char* declaration, const char* interpolation, std::size_t count,
                            const auto& itemAt) {
      if (next == spools_.size()) spools_.emplace_back(contents_.path);
      SampleSpool& spool = spools_[next++];
      spool.declaration = declaration;
      spool.interpolation = interpolation;
      spool.text.print("      {}: [", strandBounds_.size() - 1);
      for (std::size_t i = 0; i < count; ++i) printItem(spool.text, i == 0 ? "" : ", ", itemAt(i));
      spool.text.print("],\n");
    });
    ids_.clear();
    colours_.clear();
    widths_.clear();
    uvs_.clear();
  }

  void finishStrands() {
    endStrandFrame();
    endSampled();
    writeExtent(strandBounds_);
    if (!spooled()) forStrandAttributes([&](const auto&... attribute) { array(attribute...); });
    for (; !spools_.empty(); spools_.pop_front()) {
      SampleSpool& spool = spools_.front();
      if (!spool.interpolation.empty()) {
        text_.print("    {} (interpolation = \"{}\")\n", spool.declaration, spool.interpolation);
      }
      beginSampled(spool.declaration);
      spool.copyTo(text_, contents_.path);
      endSampled();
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

  template <class Item>
  void item(Item value) {
    printItem(text_, std::exchange(separator_, ", "), value);
  }

  ExportContents contents_;
  TextFile text_;
  std::string_view separator_;
  std::vector<SurfaceData> surfaces_;
  std::vector<Bounds> strandBounds_;  // of each frame so far
  std::deque<SampleSpool> spools_;
  // Of the first frame's strands or, with spools, the present one's.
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
