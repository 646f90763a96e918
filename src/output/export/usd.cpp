// USD as text: a groom with curves for each layer, and then the body, which waits until the end.

#include <algorithm>

#include "model/material.h"
#include "output/export/materials.h"
#include "output/export/names.h"
#include "output/export/usd_curves.h"
#include "output/export/usd_materials.h"

namespace pelage {

std::string usdIdentifier(std::string name) {
  const auto digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  std::ranges::replace_if(
      name, [&](char c) { return !letter(c) && !digit(c); }, '_');
  return name.empty() || digit(name[0]) ? "_" + name : name;
}

namespace {

// What each vertex looks like, for a reader that takes no materials.
std::vector<UsdColour> displayColours(const ExportContents& contents) {
  const Model& model = *contents.model;
  std::vector<UsdColour> colours(model.vertices.size(), {glm::vec3(1)});
  for (const Part& part : model.parts) {
    const Material& material = model.materials[part.material];
    for (const glm::uvec3 t :
         std::span(model.triangles).subspan(part.firstTriangle, part.triangleCount)) {
      for (const std::uint32_t v : {t.x, t.y, t.z}) {
        const MaterialPoint point{model, material, glm::uvec3(v), {0, 0}, contents.image.get()};
        colours[v] = {contents.tint * glm::vec3(surfaceColour(point))};
      }
    }
  }
  return colours;
}

class UsdWriter final : public ExportWriter {
 public:
  UsdWriter(const ExportContents& contents, FileBatch& files)
      : contents_(contents),
        text_(files.add(contents.path), contents.frames > 1),
        materials_(contents_, files) {
    if (contents_.rig && contents_.rig->skinned) skeleton_.emplace(*contents_.rig);
    text_.print(
        "#usda 1.0\n(\n  defaultPrim = \"Pelage\"\n  metersPerUnit = {}\n  upAxis = \"{}\"\n",
        contents.metresPerUnit, contents.up == UpAxis::Z ? 'Z' : 'Y');
    if (contents.frames > 1) {
      text_.print(
          "  startTimeCode = 0\n  endTimeCode = {0}\n  timeCodesPerSecond = {1}\n"
          "  framesPerSecond = {1}\n",
          contents.frames - 1, contents.fps);
    }
    text_.print(")\n\n");
    beginRoot();
    if (contents.groups.empty()) return;
    text_.print("  def Xform \"Groom\" (prepend apiSchemas = [\"GroomAPI\"])\n  {{\n");
    for (std::string& name : groupNames(contents, "Strands", usdIdentifier)) {
      curves_.emplace_back(contents_, curves_.size(), std::move(name), skeleton_, text_);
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
    if (skeleton_) skeleton_->write(text_);
    materials_.write(text_);
    text_.print("}}\n");
    text_.close();
  }

 private:
  // Unreal binds a groom to a skeletal mesh by a schema of its own, and others by UsdSkel's
  // weights.
  void beginRoot() {
    if (!skeleton_) return text_.print("def Xform \"Pelage\" (kind = \"component\")\n{{\n");
    const bool bound = contents_.body && !contents_.groups.empty();
    text_.print(
        "def SkelRoot \"Pelage\" (kind = \"component\"; prepend apiSchemas = "
        "[\"SkelBindingAPI\"{}])\n"
        "{{\n  rel skel:skeleton = </Pelage/Skeleton>\n{}",
        bound ? ", \"GroomBindingAPI\"" : "",
        bound ? "  rel unreal:groomBinding:groom = </Pelage/Groom>\n" : "");
  }

  void writeBody() {
    const Model& model = *contents_.model;
    const std::size_t faces = model.triangles.size();
    text_.print(
        "  def Mesh \"Body\" (prepend apiSchemas = [\"MaterialBindingAPI\"{}])\n  {{\n"
        "    uniform token subdivisionScheme = \"none\"\n    uniform bool doubleSided = 1\n",
        skeleton_ ? ", \"SkelBindingAPI\"" : "");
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
    std::vector<Bounds> bounds;
    for (const SurfaceData& surface : surfaces_) bounds.push_back(boundsOf(surface.positions));
    text_.extent(bounds);
    const std::vector<UsdColour> colours = displayColours(contents_);
    text_.array("color3f[] primvars:displayColor", "vertex", colours.size(),
                [&](std::size_t v) { return colours[v]; });
    if (skeleton_) {
      std::vector<SkinPoint> vertices;
      for (std::uint32_t v = 0; v < colours.size(); ++v) vertices.push_back(SkinPoint::ofVertex(v));
      skeleton_->writeWeights(vertices, 1, text_);
    }
    bindMaterials();
    text_.print("  }}\n");
  }

  void bindMaterials() {
    const auto faces = trianglesByMaterial(*contents_.model);
    text_.print("    rel material:binding = <{}>\n", materials_.pathOf(faces.begin()->first));
    if (faces.size() == 1) return;
    text_.print("    uniform token subsetFamily:materialBind:familyType = \"partition\"\n");
    for (const auto& subset : faces) {
      const std::string path = materials_.pathOf(subset.first);
      text_.print(
          "    def GeomSubset \"{}\" (prepend apiSchemas = [\"MaterialBindingAPI\"])\n    {{\n"
          "    uniform token elementType = \"face\"\n"
          "    uniform token familyName = \"materialBind\"\n"
          "    rel material:binding = <{}>\n",
          path.substr(path.rfind('/') + 1), path);
      text_.array("int[] indices", "", subset.second.size(),
                  [&](std::size_t i) { return subset.second[i]; });
      text_.print("    }}\n");
    }
  }

  ExportContents contents_;
  UsdText text_;
  UsdMaterials materials_;
  std::optional<UsdSkeleton> skeleton_;
  std::deque<UsdCurves> curves_;
  std::vector<SurfaceData> surfaces_;
};

}  // namespace

std::unique_ptr<ExportWriter> usdWriter(const ExportContents& contents, FileBatch& files) {
  return std::make_unique<UsdWriter>(contents, files);
}

}  // namespace pelage
