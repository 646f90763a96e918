#include "model/linked_files.h"

#include <algorithm>
#include <atomic>
#include <charconv>

#include "core/files.h"
#include "core/parallel.h"
#include "core/text.h"
#include "model/limits.h"

namespace pelage {

namespace {

std::string percentDecoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return text;
}

std::optional<std::string> findIgnoringCase(const std::string& path) {
  const std::filesystem::path native = pathFromUtf8(path);
  const std::string wanted = lowerCase(utf8FromPath(native.filename()));
  std::error_code error;
  for (std::filesystem::directory_iterator entry(native.parent_path() / ".", error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string found = utf8FromPath(entry->path());
    if (lowerCase(utf8FromPath(entry->path().filename())) == wanted && isFile(found)) return found;
  }
  return {};
}

}  // namespace

std::optional<std::string> findLinkedFile(const std::string& modelPath, std::string_view name) {
  std::vector<std::string> names{percentDecoded(name), std::string(name)};
  std::string slashed = names[0];
  std::ranges::replace(slashed, '\\', '/');
  names.push_back(slashed);
  names.push_back(slashed.substr(slashed.rfind('/') + 1));
  for (std::string& candidate : names) {
    candidate = pathBeside(modelPath, candidate);
    if (isFile(candidate)) return candidate;
  }
  for (const std::string& candidate : names) {
    if (std::optional<std::string> found = findIgnoringCase(candidate)) return found;
  }
  return {};
}

std::optional<std::string> followLink(Model& model, const std::string& modelPath,
                                      std::string_view name) {
  std::optional<std::string> found = findLinkedFile(modelPath, name);
  const std::string path = found.value_or(
      pathBeside(modelPath, percentDecoded(name.substr(name.find_last_of("/\\") + 1))));
  model.links.push_back({path, modificationStamp(path)});
  return found;
}

void loadTextures(Model& model, const std::vector<TextureSource>& sources,
                  const std::string& modelPath) {
  std::vector<Image> images(sources.size());
  std::vector<std::string> problems(sources.size());
  std::vector<std::optional<std::string>> paths(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (!sources[i].bytes) paths[i] = followLink(model, modelPath, sources[i].name);
  }
  std::atomic<std::uint64_t> texels = 0;
  const auto load = [&](std::size_t i) {
    const TextureSource& source = sources[i];
    try {
      std::string read;
      if (!source.bytes) {
        const std::optional<std::string>& path = paths[i];
        if (!path) fail("{}: not found. Put it beside the model.", source.name);
        read = readFile(*path);
      }
      const std::string& bytes = source.bytes ? *source.bytes : read;
      const glm::ivec2 size = imageSize(bytes, source.name);
      if ((texels += static_cast<std::uint64_t>(size.x) * size.y) > kMaxTexels) return;
      images[i] = decodeImage(bytes, source.name);
    } catch (const Error& error) {
      problems[i] = error.what();
    }
  };
  parallelFor(sources.size(), load, 1);
  checkLimit(texels, kMaxTexels, "pixels of texture");

  std::vector<int> kept(sources.size(), -1);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (problems[i].empty()) {
      kept[i] = static_cast<int>(model.images.size());
      model.images.push_back(std::move(images[i]));
    } else {
      model.warnings.push_back("texture " + problems[i]);
    }
  }
  for (Material& material : model.materials) {
    // Without its map, the whole surface would glow.
    const int glow = material.emissionMap.image;
    if (glow >= 0 && kept[glow] < 0) material.emission = glm::vec3(0);
    for (TextureUse* use : {&material.baseColourMap, &material.normalMap, &material.occlusionMap,
                            &material.emissionMap}) {
      if (use->image >= 0) use->image = kept[use->image];
    }
  }
}

}  // namespace pelage
