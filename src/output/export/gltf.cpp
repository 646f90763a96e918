// tinygltf would join the buffers into one and copy that twice, which a coat's gigabyte forbids.

#include "output/export/gltf.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "model/material.h"
#include "output/export/gltf_material.h"
#include "output/picture_files.h"

namespace pelage {
namespace {

using Json = nlohmann::json;

// glTF borrows these numbers from OpenGL.
constexpr int kGltfUnsignedShort = 5123;
constexpr int kGltfUnsignedInt = 5125;
constexpr int kGltfFloat = 5126;
constexpr int kGltfVertices = 34962;
constexpr int kGltfIndices = 34963;
constexpr int kGltfNearest = 9728;
constexpr std::array kGltfWraps = {10497, 33071, 33648};  // by Wrap

std::size_t appended(Json& list, Json item) {
  list.push_back(std::move(item));
  return list.size() - 1;
}

Json jsonOf(glm::vec3 v) {
  return {v.x, v.y, v.z};
}

std::vector<glm::vec3> differences(const std::vector<glm::vec3>& to,
                                   const std::vector<glm::vec3>& from) {
  std::vector<glm::vec3> result(to.size());
  std::ranges::transform(to, from, result.begin(), std::minus());
  return result;
}

struct GltfShape {
  std::string mesh;
  SurfaceData first;  // kept only if there will be more frames
  Json attributes;
  std::vector<Json> primitives;  // without the attributes and targets, which they share
  Json targets;
  std::vector<glm::u16vec4> firstColours;  // kept only if they may change
};

}  // namespace

struct Gltf::State {
  std::size_t addView(std::string bytes, int target = 0) {
    Json view = {{"buffer", 0}, {"byteOffset", length}, {"byteLength", bytes.size()}};
    if (target != 0) view["target"] = target;
    bytes.resize((bytes.size() + 3) / 4 * 4);
    length += bytes.size();
    blobs.push_back(std::move(bytes));
    return appended(root["bufferViews"], std::move(view));
  }

  template <class Items>
  std::size_t addAccessor(const Items& items, const char* type, int component, int target) {
    const std::span bytes = std::as_bytes(std::span(items));
    const std::size_t view =
        addView({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, target);
    return appended(root["accessors"], {{"bufferView", view},
                                        {"componentType", component},
                                        {"count", items.size()},
                                        {"type", type}});
  }

  std::size_t addUvs(std::span<const glm::vec2> uvs) {
    return addAccessor(uvs, "VEC2", kGltfFloat, kGltfVertices);
  }

  std::size_t addColours(std::span<const glm::u16vec4> colours) {
    const std::size_t accessor = addAccessor(colours, "VEC4", kGltfUnsignedShort, kGltfVertices);
    root["accessors"][accessor]["normalized"] = true;
    return accessor;
  }

  Json addSurface(const SurfaceData& surface) {
    Bounds bounds;
    for (const glm::vec3& position : surface.positions) bounds.add(position);
    const std::size_t positions = addAccessor(surface.positions, "VEC3", kGltfFloat, kGltfVertices);
    root["accessors"][positions].update({{"min", jsonOf(bounds.min)}, {"max", jsonOf(bounds.max)}});
    return {{"POSITION", positions},
            {"NORMAL", addAccessor(surface.normals, "VEC3", kGltfFloat, kGltfVertices)}};
  }

  GltfShape& addShape(const std::string& mesh, const SurfaceData& surface) {
    shapes.push_back({mesh, contents.frames > 1 ? surface : SurfaceData(), addSurface(surface)});
    return shapes.back();
  }

  Json addPrimitive(std::span<const glm::uvec3> triangles, std::size_t material) {
    const std::span indices(&triangles[0].x, 3 * triangles.size());
    return {{"indices", addAccessor(indices, "SCALAR", kGltfUnsignedInt, kGltfIndices)},
            {"material", material}};
  }

  std::size_t addTexture(const Image& image, const TextureUse& use) {
    if (!images.contains(&image)) {
      const std::size_t view = addView(encodePng(image.pixels, image.size, true));
      images[&image] = appended(root["images"], {{"bufferView", view}, {"mimeType", "image/png"}});
    }
    Json sampler = {{"wrapS", kGltfWraps.at(static_cast<int>(use.wrapU))},
                    {"wrapT", kGltfWraps.at(static_cast<int>(use.wrapV))}};
    if (use.nearest) sampler["magFilter"] = kGltfNearest;
    return appended(root["textures"],
                    {{"source", images[&image]}, {"sampler", appended(root["samplers"], sampler)}});
  }

  std::size_t addMaterial(const Material& material, int secondUvSet = 1) {
    const std::vector<Image>& own = contents.model->images;
    const auto add = [&](const TextureUse& use) {
      return addTexture(use.image < std::ssize(own) ? own[use.image] : *contents.image, use);
    };
    Json json = gltfMaterial(material, secondUvSet, add, root);
    return appended(root["materials"], std::move(json));
  }

  std::size_t addBodyMaterial(Material material, int secondUvSet) {
    const Model& model = *contents.model;
    if (contents.image != nullptr) {  // it is numbered after the model's own
      material.baseColour = {1, 1, 1, material.baseColour.a};
      material.baseColourMap = {static_cast<int>(model.images.size()), Wrap::Mirror, Wrap::Mirror};
    }
    if (!model.hasUvs) {
      for (TextureUse Material::*map : kMaterialMaps) material.*map = {};
    }
    material.baseColour *= glm::vec4(contents.tint, 1);
    return addMaterial(material, secondUvSet);
  }

  // Frame 0 is the mesh itself, and frame k has all the weight on target k - 1.
  void addAnimation(std::size_t targets) {
    const std::size_t keys = targets + (contents.loops ? 2 : 1);
    std::vector<float> times(keys);
    std::vector<float> weights(keys * targets);
    for (std::size_t k = 0; k < keys; ++k) {
      times[k] = static_cast<float>(static_cast<double>(k) / contents.fps);
      if (k >= 1 && k <= targets) weights[k * targets + k - 1] = 1;
    }
    const std::size_t input = addAccessor(times, "SCALAR", kGltfFloat, 0);
    root["accessors"][input].update(
        {{"min", Json::array({times.front()})}, {"max", Json::array({times.back()})}});
    // Godot loops an animation whose name ends in "loop".
    Json animation = {{"name", contents.loops ? "sway-loop" : "motion"}};
    appended(animation["samplers"],
             {{"input", input}, {"output", addAccessor(weights, "SCALAR", kGltfFloat, 0)}});
    for (std::size_t node = 0; node < root["nodes"].size(); ++node) {
      appended(animation["channels"],
               {{"sampler", 0}, {"target", {{"node", node}, {"path", "weights"}}}});
    }
    appended(root["animations"], std::move(animation));
  }

  void addScene() {
    std::map<std::string, Json> meshes;
    for (const GltfShape& shape : shapes) {
      for (Json primitive : shape.primitives) {
        primitive["attributes"] = shape.attributes;
        if (!shape.targets.empty()) primitive["targets"] = shape.targets;
        meshes[shape.mesh].push_back(std::move(primitive));
      }
    }
    for (const auto& [name, primitives] : meshes) {
      const std::size_t mesh =
          appended(root["meshes"], {{"name", name}, {"primitives", primitives}});
      root["scenes"][0]["nodes"].push_back(
          appended(root["nodes"], {{"name", name}, {"mesh", mesh}}));
    }
    root["scene"] = 0;
    if (!shapes.front().targets.empty()) addAnimation(shapes.front().targets.size());
  }

  ExportContents contents;
  Json root = {{"asset", {{"version", "2.0"}, {"generator", "Pelage"}}}};
  std::vector<std::string> blobs;
  std::size_t length = 0;  // of the blobs
  std::vector<GltfShape> shapes;
  std::map<const Image*, std::size_t> images;
  std::optional<std::size_t> furMaterial;
};

Gltf::Gltf(const ExportContents& contents) : state_(std::make_unique<State>()) {
  state_->contents = contents;
}

Gltf::~Gltf() = default;

Gltf::Shape Gltf::addBody(const SurfaceData& surface, std::span<const glm::vec2> lookup) {
  State& s = *state_;
  const Model& model = *s.contents.model;
  std::vector<glm::vec2> uvs;
  std::vector<glm::u16vec4> colours;
  for (const Vertex& vertex : model.vertices) {
    uvs.push_back(vertex.uv);
    colours.push_back(packedColour(vertex.colour));
  }
  GltfShape& shape = s.addShape("Body", surface);
  if (model.hasUvs || !lookup.empty()) shape.attributes["TEXCOORD_0"] = s.addUvs(uvs);
  if (!lookup.empty()) shape.attributes["TEXCOORD_1"] = s.addUvs(lookup);
  const int secondUvSet = lookup.empty() ? 1 : 2;
  if (model.hasUvs && !model.secondUvs.empty()) {
    shape.attributes[fmt::format("TEXCOORD_{}", secondUvSet)] = s.addUvs(model.secondUvs);
  }
  if (std::ranges::any_of(model.vertices,
                          [](const Vertex& v) { return v.colour != glm::vec4(1); })) {
    shape.attributes["COLOR_0"] = s.addColours(colours);
  }
  // One primitive for each material, however many parts use it.
  std::map<std::uint32_t, std::vector<glm::uvec3>> byMaterial;
  for (const Part& part : model.parts) {
    for (std::uint32_t t = 0; t < part.triangleCount; ++t) {
      byMaterial[part.material].push_back(model.triangles[part.firstTriangle + t]);
    }
  }
  for (const auto& [material, triangles] : byMaterial) {
    shape.primitives.push_back(
        s.addPrimitive(triangles, s.addBodyMaterial(model.materials[material], secondUvSet)));
  }
  return Shape{s.shapes.size() - 1};
}

Gltf::Shape Gltf::addRibbons(const std::string& name, const SurfaceData& surface,
                             const RibbonMesh& ribbons) {
  State& s = *state_;
  if (!s.furMaterial) {
    s.furMaterial = s.addMaterial({.name = "Fur", .baseColour = glm::vec4(1)});
  }
  GltfShape& shape = s.addShape(name, surface);
  shape.attributes["TEXCOORD_0"] = s.addUvs(ribbons.stripUvs);
  shape.attributes["TEXCOORD_1"] = s.addUvs(ribbons.rootUvs);
  shape.attributes["COLOR_0"] = s.addColours(ribbons.colours);
  if (s.contents.coatChanges) shape.firstColours = ribbons.colours;
  shape.primitives.push_back(s.addPrimitive(ribbons.triangles, *s.furMaterial));
  return Shape{s.shapes.size() - 1};
}

void Gltf::addFrame(Shape shape, const SurfaceData& surface,
                    std::span<const glm::u16vec4> colours) {
  GltfShape& entry = state_->shapes[static_cast<std::size_t>(shape)];
  entry.targets.push_back(state_->addSurface({differences(surface.positions, entry.first.positions),
                                              differences(surface.normals, entry.first.normals)}));
  if (colours.empty() || std::ranges::equal(colours, entry.firstColours)) return;
  std::vector<glm::vec4> changes(colours.size());
  std::ranges::transform(colours, entry.firstColours, changes.begin(),
                         [](glm::vec4 now, glm::vec4 first) { return (now - first) / 65535.f; });
  entry.targets.back()["COLOR_0"] = state_->addAccessor(changes, "VEC4", kGltfFloat, kGltfVertices);
}

void Gltf::write(AtomicFile& file) {
  constexpr std::uint32_t kMagic = 0x46546c67;        // "glTF"
  constexpr std::uint32_t kJsonChunk = 0x4e4f534a;    // "JSON"
  constexpr std::uint32_t kBinaryChunk = 0x004e4942;  // "BIN"
  constexpr std::size_t kHeader = 12;
  constexpr std::size_t kChunkHeader = 8;
  State& s = *state_;
  // A frame with no strands and no body is a file with nothing in it, not even a binary chunk.
  const bool empty = s.shapes.empty();
  if (!empty) {
    s.addScene();
    s.root["buffers"][0]["byteLength"] = s.length;
  }
  std::string json = s.root.dump(-1, ' ', false, Json::error_handler_t::replace);
  json.resize((json.size() + 3) / 4 * 4, ' ');

  const auto writeWords = [&](auto... words) {
    const std::array packed{static_cast<std::uint32_t>(words)...};
    file.writeRaw(std::span(packed));
  };
  const std::size_t binary = empty ? 0 : kChunkHeader + s.length;
  writeWords(kMagic, 2, kHeader + kChunkHeader + json.size() + binary, json.size(), kJsonChunk);
  file.write(json);
  if (!empty) writeWords(s.length, kBinaryChunk);
  for (const std::string& blob : s.blobs) file.write(blob);
  file.close();
}

}  // namespace pelage
