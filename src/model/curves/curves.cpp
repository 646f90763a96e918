#include "model/curves/curves.h"

#include <algorithm>
#include <functional>
#include <new>

#include "core/files.h"
#include "core/vectors.h"
#include "model/curves/readers.h"
#include "model/model_text.h"

namespace pelage {
namespace {

constexpr std::string_view kExportInstead =
    "Export the curves as Alembic (.abc) in its Ogawa format, as Blender, Houdini and Maya do by "
    "default.";

void refuseOtherFormats(std::string_view bytes, const std::string& extension) {
  if (bytes.empty()) failGroom("is empty");
  if (bytes.starts_with("\x89HDF")) {
    fail("is an Alembic file in the older HDF5 format, which cannot be read. {}", kExportInstead);
  }
  if (bytes.starts_with("PXR-USDC") || bytes.starts_with("#usda") || extension.starts_with(".usd"))
    fail("is a USD file, which cannot be read. {}", kExportInstead);
  if (bytes.starts_with("version https://git-lfs"))
    fail("is a Git LFS pointer, and not the groom. Fetch it with `git lfs pull`.");
}

Curves parseCurves(std::string_view bytes, const std::string& path) {
  const std::string extension = extensionOf(path);
  refuseOtherFormats(bytes, extension);
  if (extension == ".abc") return readAlembic(bytes);
  if (extension == ".hair") return readHair(bytes);
  if (extension == ".tfx") return readTressFx(bytes);
  if (extension == ".obj") return readObjLines(withoutBom(bytes)).curves;
  if (extension == ".glb" || extension == ".gltf")
    return readGltfLines(withoutBom(bytes), path).curves;
  fail("is not a kind of groom that can be read: .abc, .hair, .tfx, .obj, .glb or .gltf. {}",
       kExportInstead);
}

// Gives what the file lacks the mean of what it has, or clears the list if it has nothing.
template <class T, class Has>
void fillLacking(std::vector<T>& values, const Has& has) {
  T mean(0);
  float count = 0;
  for (const T& value : values) {
    if (has(value)) mean += (value - mean) / ++count;
  }
  if (mean == T(0) && (count == 0 || std::is_same_v<T, float>)) return values.clear();
  std::ranges::replace_if(values, std::not_fn(has), mean);
}

// Keeps the curves that have a length, without their repeated points.
void dropRepeats(Curves& curves) {
  constexpr float kShortestLink = 1e-4f;  // of its curve
  constexpr float kShortestCurve = 1e-12f;
  std::vector<std::uint32_t> starts{0};
  std::uint32_t next = 0;
  for (std::size_t c = 0; c < curves.size(); ++c) {
    const float length = lengthOf(curves.curve(c));
    if (length < kShortestCurve) continue;
    for (std::uint32_t p = curves.starts[c]; p < curves.starts[c + 1]; ++p) {
      if (next > starts.back() &&
          glm::distance(curves.points[p], curves.points[next - 1]) < kShortestLink * length) {
        continue;
      }
      curves.points[next] = curves.points[p];
      if (!curves.widths.empty()) curves.widths[next] = curves.widths[p];
      if (!curves.colours.empty()) curves.colours[next] = curves.colours[p];
      ++next;
    }
    if (next - starts.back() < 2) {
      next = starts.back();
      continue;
    }
    curves.groups[starts.size() - 1] = curves.groups[c];
    if (!curves.rootUvs.empty()) curves.rootUvs[starts.size() - 1] = curves.rootUvs[c];
    starts.push_back(next);
  }
  if (starts.size() == 1) failGroom("has no curve with a length");
  if (const std::size_t dropped = curves.starts.size() - starts.size(); dropped > 0) {
    curves.warnings.push_back(
        fmt::format("leaves out {} of its curves, for having no length", dropped));
  }
  curves.starts = std::move(starts);
  curves.points.resize(next);
  curves.groups.resize(curves.size());
  if (!curves.widths.empty()) curves.widths.resize(next);
  if (!curves.colours.empty()) curves.colours.resize(next);
  if (!curves.rootUvs.empty()) curves.rootUvs.resize(curves.size());
}

void tidy(Curves& curves) {
  constexpr float kFarthest = 1e9f;  // as for a model's vertices
  if (curves.size() == 0) {
    fail(
        "has no curves. Export the hair as curves, and not as a mesh or particles; for OBJ and "
        "glTF, as lines or loose edges.");
  }
  for (const glm::vec3 point : curves.points) {
    if (!glm::all(glm::lessThanEqual(glm::abs(point), glm::vec3(kFarthest))))
      failGroom("has a point that is not a number, or is over 1e9 units from the origin");
  }
  if (curves.groupNames.empty()) curves.groupNames.emplace_back();
  curves.groups.resize(curves.size());
  dropRepeats(curves);
  fillLacking(curves.widths, [](float width) { return width >= 0 && width <= kFarthest; });
  for (glm::vec3& colour : curves.colours) colour = glm::min(colour, 1.f);
  fillLacking(curves.colours, [](glm::vec3 colour) {
    return glm::all(glm::greaterThanEqual(colour, glm::vec3(0)));
  });
  std::ranges::replace_if(
      curves.rootUvs, [](glm::vec2 uv) { return !isFinite(uv); }, glm::vec2(0));
  for (std::string& name : curves.groupNames) name = asUtf8(name);
}

template <class T>
void appendPadded(std::vector<T>& all, std::size_t had, const std::vector<T>& more,
                  std::size_t added, T lacking) {
  if (all.empty() && more.empty()) return;
  all.resize(had, lacking);
  all.insert(all.end(), more.begin(), more.end());
  all.resize(had + added, lacking);
}

}  // namespace

Curves finishCurves(Curves curves, const std::string& path) {
  withErrorPrefix(path, [&] { tidy(curves); });
  for (std::string& warning : curves.warnings) warning = fmt::format("{}: {}", path, warning);
  return curves;
}

Curves loadCurves(const std::string& path) try {
  const std::string bytes = readFile(path);
  return finishCurves(withErrorPrefix(path, [&] { return parseCurves(bytes, path); }), path);
} catch (const std::bad_alloc&) {
  fail("{}: there is not enough memory to load it. Export fewer curves.", path);
}

float lengthOf(std::span<const glm::vec3> polyline) {
  float length = 0;
  for (std::size_t p = 1; p < polyline.size(); ++p)
    length += glm::distance(polyline[p - 1], polyline[p]);
  return length;
}

void checkCurveLimits(std::uint64_t curves, std::uint64_t points) {
  if (curves <= kMaxCurves && points <= kMaxCurvePoints) return;
  fail(
      "has more than {} curves or {} points, which are the limits. Export fewer, and fill them out "
      "with fur.children.",
      kMaxCurves, kMaxCurvePoints);
}

void appendCurves(Curves& all, const Curves& more) {
  const std::size_t had = all.points.size();
  checkCurveLimits(all.size() + more.size(), had + more.points.size());
  appendPadded(all.widths, had, more.widths, more.points.size(), kLacking);
  appendPadded(all.colours, had, more.colours, more.points.size(), glm::vec3(kLacking));
  appendPadded(all.rootUvs, all.size(), more.rootUvs, more.size(), glm::vec2(0));
  appendPadded(all.groups, all.size(), more.groups, more.size(), 0U);
  all.points.insert(all.points.end(), more.points.begin(), more.points.end());
  for (std::size_t c = 1; c < more.starts.size(); ++c) all.starts.push_back(had + more.starts[c]);
}

std::string_view bytesAt(std::string_view file, std::uint64_t offset, std::uint64_t count,
                         std::size_t each) {
  if (offset > file.size() || count > (file.size() - offset) / each)
    failGroom("is cut short or damaged: it refers to data past its end");
  return file.substr(offset, count * each);
}

}  // namespace pelage
