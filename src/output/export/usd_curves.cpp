#include "output/export/usd_curves.h"

#include <fstream>

#include "core/error.h"
#include "core/files.h"
#include "core/utf8.h"
#include "output/export/usd_materials.h"

namespace pelage {
namespace {

std::string usdString(const std::string& name) {
  std::string text = "\"";
  for (const char letter : isUtf8(name) ? name : escapeBytes(name)) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += letter;
  }
  return text + '"';
}

}  // namespace

void UsdSpool::copyTo(UsdText& target) {
  text_.close();
  std::ifstream stream(pathFromUtf8(file_.temporaryPath()), std::ios::binary);
  std::string block(std::size_t{1} << 20U, '\0');
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
    target.print("{}", std::string_view(block).substr(0, stream.gcount()));
  }
  if (!stream.eof()) fail("{}: its scratch file cannot be read back. Choose another disk.", path_);
}

UsdCurves::UsdCurves(const ExportContents& contents, std::size_t group, std::string primName,
                     const std::optional<UsdSkeleton>& skeleton, UsdText& file)
    : contents_(contents),
      group_(group),
      primName_(std::move(primName)),
      skeleton_(skeleton),
      file_(file) {
  if (group > 0) spool_.emplace(contents.path, contents.frames > 1);
}

// Calls `write(declaration, interpolation, count, itemAt)` for each attribute but the points.
template <class Write>
void UsdCurves::forAttributes(const Write& write) const {
  const auto points = static_cast<std::size_t>(pointsPerStrand_);
  write("int[] curveVertexCounts", "", ids_.size(), [&](std::size_t) { return points; });
  write("float[] widths", "vertex", widths_.size(), [&](std::size_t i) { return widths_[i]; });
  // Unreal reads only the groom_ names, and takes no color3f. Other programs read the usual ones.
  for (const char* name : {"color3f[] primvars:displayColor", "float3[] primvars:groom_color"}) {
    write(name, "vertex", colours_.size(), [&](std::size_t i) { return UsdColour{colours_[i]}; });
  }
  const std::size_t firstId = contents_.groups[group_].layer * kMaxStrands;
  write("int[] primvars:groom_id", "uniform", ids_.size(),
        [&](std::size_t i) { return firstId + ids_[i]; });
  write("int[] primvars:groom_group_id", "uniform", ids_.size(),
        [&](std::size_t) { return group_; });
  // The first strands are an even sample. Unreal simulates its guides, and draws the others.
  constexpr std::size_t kStrandsAGuide = 100;
  write("int[] primvars:groom_guide", "uniform", ids_.size(),
        [&](std::size_t i) { return i < ids_.size() / kStrandsAGuide ? 1 : 0; });
  for (const char* name : {"float2[] primvars:groom_root_uv", "texCoord2f[] primvars:st"}) {
    write(name, "uniform", roots_.size(), [&](std::size_t i) {
      return usdUv(roots_[i].interpolate(*contents_.model, &Vertex::uv));
    });
  }
}

void UsdCurves::beginPrim() {
  begun_ = true;
  text().print(
      "  def BasisCurves \"{}\" (prepend apiSchemas = [\"MaterialBindingAPI\"{}])\n  {{\n"
      "    uniform token type = \"linear\"\n    uniform token wrap = \"nonperiodic\"\n"
      "    rel material:binding = <{}>\n",
      primName_, skeleton_ ? ", \"SkelBindingAPI\"" : "", UsdMaterials::kFur);
  if (const std::string& name = contents_.groups[group_].name; !name.empty()) {
    text().print("    string primvars:groom_group_name = {}\n", usdString(name));
  }
  text().beginSampled("point3f[] points");
  text().beginSample(0);
}

void UsdCurves::beginFrame() {
  if (begun_) {
    endFrame();
    text().beginSample(bounds_.size());
  } else if (contents_.coatChanges) {
    beginPrim();  // strands may come in a later frame
  }
  bounds_.emplace_back();
}

void UsdCurves::add(const StrandPiece& piece) {
  if (piece.ids.empty()) return;
  if (!begun_) beginPrim();
  text().items(piece.points.size(), [&](std::size_t i) { return glm::vec3(piece.points[i]); });
  Bounds bounds = bounds_.back();
  for (const glm::vec4& point : piece.points)
    bounds.add(Bounds{point, point}.grown(0.5f * point.w));
  bounds_.back() = bounds;
  if (bounds_.size() > 1 && !sampled()) return;
  pointsPerStrand_ = piece.pointsPerStrand;
  ids_.insert(ids_.end(), piece.ids.begin(), piece.ids.end());
  for (const Root& root : piece.roots) roots_.push_back(SkinPoint::ofRoot(*contents_.model, root));
  colours_.insert(colours_.end(), piece.colours.begin(), piece.colours.end());
  for (const glm::vec4& point : piece.points) widths_.push_back(point.w);
}

void UsdCurves::endFrame() {
  text().endSample();
  if (ids_.empty()) bounds_.back().add(glm::vec3(0));
  if (!sampled()) return;
  std::size_t next = 0;
  forAttributes([&](std::string_view declaration, std::string_view interpolation, std::size_t count,
                    const auto& itemAt) {
    if (next == attributeSpools_.size()) {
      UsdText& first = attributeSpools_.emplace_back(contents_.path, true).text();
      if (!interpolation.empty())
        first.print("    {} (interpolation = \"{}\")\n", declaration, interpolation);
      first.beginSampled(declaration);
    }
    UsdText& out = attributeSpools_[next++].text();
    out.beginSample(bounds_.size() - 1);
    out.items(count, itemAt);
    out.endSample();
  });
  ids_.clear();
  colours_.clear();
  widths_.clear();
  roots_.clear();
}

void UsdCurves::finish() {
  if (!begun_) return;
  endFrame();
  if (spool_) spool_->copyTo(file_);
  spool_.reset();
  file_.endSampled();
  file_.extent(bounds_);
  if (!sampled()) forAttributes([&](const auto&... attribute) { file_.array(attribute...); });
  for (; !attributeSpools_.empty(); attributeSpools_.pop_front()) {
    attributeSpools_.front().copyTo(file_);
    file_.endSampled();
  }
  if (skeleton_) skeleton_->writeWeights(roots_, pointsPerStrand_, file_);
  file_.print("  }}\n");
}

}  // namespace pelage
