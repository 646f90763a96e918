#include "output/export/usd_curves.h"

#include <fstream>

#include "core/error.h"
#include "core/files.h"
#include "core/utf8.h"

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
                     UsdText& file)
    : contents_(contents), group_(group), primName_(std::move(primName)), file_(file) {
  if (group > 0) spool_.emplace(contents.path, contents.frames > 1);
}

// Calls `write(declaration, interpolation, count, itemAt)` for each attribute but the points.
template <class Write>
void UsdCurves::forAttributes(const Write& write) const {
  const auto points = static_cast<std::size_t>(pointsPerStrand_);
  write("int[] curveVertexCounts", "", ids_.size(), [&](std::size_t) { return points; });
  write("float[] widths", "vertex", widths_.size(), [&](std::size_t i) { return widths_[i]; });
  write("color3f[] primvars:displayColor", "vertex", widths_.size(), [&](std::size_t i) {
    const glm::vec3 colour =
        colourAlong(&colours_[i / points * 2], static_cast<int>(i % points), pointsPerStrand_);
    return glm::round(1e4f * colour) / 1e4f;  // more digits would only swell the file
  });
  // Unreal reads the groom_ names, and other programs read st.
  const std::size_t firstId = contents_.groups[group_].layer * kMaxStrands;
  write("int[] primvars:groom_id", "uniform", ids_.size(),
        [&](std::size_t i) { return firstId + ids_[i]; });
  for (const char* name : {"float2[] primvars:groom_root_uv", "texCoord2f[] primvars:st"}) {
    write(name, "uniform", uvs_.size(), [&](std::size_t i) { return uvs_[i]; });
  }
}

void UsdCurves::beginPrim() {
  begun_ = true;
  text().print(
      "  def BasisCurves \"{}\"\n  {{\n"
      "    uniform token type = \"linear\"\n    uniform token wrap = \"nonperiodic\"\n",
      primName_);
  if (const std::string& name = contents_.groups[group_].name; !name.empty()) {
    text().print(
        "    int primvars:groom_group_id = {}\n    string primvars:groom_group_name = {}\n", group_,
        usdString(name));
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
  UsdText& out = text();
  for (const glm::vec4& point : piece.points) {
    out.item(glm::vec3(point));
    bounds_.back().add(Bounds{point, point}.grown(0.5f * point.w));
  }
  if (bounds_.size() > 1 && !sampled()) return;
  pointsPerStrand_ = piece.pointsPerStrand;
  ids_.insert(ids_.end(), piece.ids.begin(), piece.ids.end());
  colours_.insert(colours_.end(), piece.colours.begin(), piece.colours.end());
  for (const glm::vec4& point : piece.points) widths_.push_back(point.w);
  for (const Root& root : piece.roots) uvs_.push_back(usdUv(rootUv(*contents_.model, root)));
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
    for (std::size_t i = 0; i < count; ++i) out.item(itemAt(i));
    out.endSample();
  });
  ids_.clear();
  colours_.clear();
  widths_.clear();
  uvs_.clear();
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
  file_.print("  }}\n");
}

}  // namespace pelage
