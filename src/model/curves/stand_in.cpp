#include "model/curves/stand_in.h"

#include "core/error.h"
#include "core/files.h"
#include "core/groom_files.h"
#include "core/vectors.h"
#include "model/curves/readers.h"
#include "model/finish.h"
#include "model/pose.h"

namespace pelage {
namespace {

Model standInFor(Curves curves, const std::string& path) {
  const Bounds bounds = boundsOf(curves.points);
  Model model{.hasUvs = !curves.rootUvs.empty(), .warnings = curves.warnings, .groomFile = path};
  // Its corners differ only in X, so that it has a direction and exactly no area.
  const auto addTriangle = [&](glm::vec3 at, glm::vec3 normal, glm::vec2 uv) {
    constexpr float kSpan = 0.01f;  // of the groom's size: enough to give a precise direction
    const float step = std::copysign(kSpan * bounds.longestSide(), bounds.centre().x - at.x);
    const auto first = static_cast<std::uint32_t>(model.vertices.size());
    for (const float offset : {0.f, step, step / 2})
      model.vertices.push_back({at + glm::vec3(offset, 0, 0), normal, normal, uv});
    model.triangles.emplace_back(first, first + 1, first + 2);
  };
  for (std::size_t c = 0; c < curves.size(); ++c) {
    const std::span<const glm::vec3> curve = curves.curve(c);
    glm::vec3 normal = unitOr(curve[1] - curve[0], {0, 1, 0});
    constexpr float kMostAlongX = 0.9f;  // a normal must stay clear of its triangle's edge
    if (std::abs(normal.x) > kMostAlongX) normal = glm::normalize(glm::vec3(normal.x, 1, 0));
    addTriangle(curve[0], normal, model.hasUvs ? curves.rootUvs[c] : glm::vec2(0));
  }
  for (int corner = 0; corner < 8; ++corner) addTriangle(bounds.corner(corner), {0, 1, 0}, {0, 0});
  model.groom = std::make_shared<const Curves>(std::move(curves));
  return withErrorPrefix(path, [&] { return finishModel(std::move(model)); });
}

// Those of a sound OBJ or glTF file that has lines and no faces.
std::optional<Curves> onlyLinesOf(const std::string& path) try {
  const std::string extension = extensionOf(path);
  if (extension != ".obj" && extension != ".glb" && extension != ".gltf") return {};
  const std::string contents = readFile(path);
  const std::string_view bytes = withoutBom(contents);
  if (extension == ".obj" && bytes.find("\nf ") != std::string_view::npos) return {};
  Lines lines = extension == ".obj" ? readObjLines(bytes) : readGltfLines(bytes, path);
  if (lines.besideFaces || lines.curves.size() == 0) return {};
  return std::move(lines.curves);
} catch (const Error&) {
  return {};
}

}  // namespace

bool holdsOnlyLines(const std::string& path) {
  return onlyLinesOf(path).has_value();
}

Model loadModelOrGroom(const std::string& path, int subdivisions) {
  if (namesGroom(path)) return standInFor(loadCurves(path), path);
  if (extensionOf(path).starts_with(".usd") && isFile(path)) {
    fail(
        "{}: is a USD file, which cannot be read. Export a model as glTF (.glb), and a groom as "
        "Alembic curves (.abc).",
        path);
  }
  try {
    return loadModel(path, subdivisions);
  } catch (const Error&) {
    std::optional<Curves> lines = onlyLinesOf(path);
    if (!lines) throw;
    return standInFor(finishCurves(std::move(*lines), path), path);
  }
}

}  // namespace pelage
