#include "model/model.h"

#include <algorithm>
#include <new>

#include "core/error.h"
#include "core/files.h"
#include "model/loaders.h"
#include "model/model_text.h"
#include "model/shapes.h"

namespace pelage {

namespace {

Model parseModel(std::string_view bytes, const std::string& path, std::string_view extension) try {
  if (bytes.empty()) fail("is empty. Export the model again.");
  const std::string_view text = withoutBom(bytes);
  if (text.starts_with("version https://git-lfs")) {
    fail("is a Git LFS pointer, and not the model. Fetch it with `git lfs pull`.");
  }
  if (extension != ".fbx" && (text.starts_with("Kaydara FBX") || text.starts_with("; FBX"))) {
    fail("is an FBX file. Rename it to end in .fbx.");
  }
  if (extension == ".glb" || extension == ".gltf") return loadGltf(text, path);
  if (text.starts_with("glTF")) fail("is a binary glTF file. Rename it to end in .glb.");
  if (extension == ".fbx") return loadFbx(text, path);
  if (text.starts_with('{'))
    fail("is JSON, and not OBJ. If it is glTF, rename it to end in .gltf.");
  return loadObj(text, path);
} catch (const std::bad_alloc&) {
  fail("there is not enough memory to load it. Simplify the model.");
}

}  // namespace

Model loadModel(const std::string& path, int subdivisions) {
  if (path.starts_with(kBuiltinPrefix)) {
    std::optional<Model> shape = makeShape(path.substr(kBuiltinPrefix.size()), subdivisions);
    if (shape) return std::move(*shape);
  }
  const std::string extension = extensionOf(path);
  if (extension != ".glb" && extension != ".gltf" && extension != ".fbx" && extension != ".obj" &&
      isFile(path)) {
    fail(
        "{}: is not a kind of model that can be read. Pelage reads .glb, .gltf, .fbx and .obj: "
        "import it into Blender and use File > Export > glTF 2.0.",
        path);
  }
  const std::string bytes = readFile(path);
  Model model = withErrorPrefix(path, [&] { return parseModel(bytes, path, extension); });
  for (std::string& warning : model.warnings)
    warning = fmt::format("{}: {}", path, asUtf8(warning));
  makeNamesUtf8(model);
  return model;
}

bool linksChanged(const Model& model) {
  return std::ranges::any_of(model.links, [](const LinkedFile& link) {
    return modificationStamp(link.path) != link.stamp;
  });
}

}  // namespace pelage
