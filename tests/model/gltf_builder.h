#pragma once

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "model/model.h"
#include "support/test_files.h"

namespace pelage {

using Json = nlohmann::json;

// Writes small glTF files. It starts as one node with one mesh: a unit right triangle facing +Z.
class GltfBuilder {
 public:
  GltfBuilder();

  int view(std::string_view bytes);

  // `type` is "VEC3" or the like. Returns the accessor.
  template <class T = float>
  int add(const std::string& type, const std::vector<T>& values, bool normalised = false) {
    const int component = std::is_same_v<T, float> ? 5126
                          : sizeof(T) == 4         ? 5125
                                           : 5118 + 2 * int{sizeof(T)} + std::is_unsigned_v<T>;
    return accessor(type, component, values.size(), normalised, bytesOf(values));
  }
  template <class T>
  static std::string_view bytesOf(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
  }

  void animate(int clip, int node, const std::string& path, const std::vector<float>& times,
               const std::vector<float>& values, const std::string& interpolation = "LINEAR");

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  Json& attributes() { return primitive()["attributes"]; }

  std::string glb() const;
  Model load() const { return loadModel(folder.write("model.glb", glb())); }
  std::string error() const {
    return errorFrom([&] { load(); });
  }

  Json json;
  std::string binary;
  TempFolder folder;

 private:
  int accessor(const std::string& type, int component, std::size_t numbers, bool normalised,
               std::string_view bytes);
};

// Each changes the builder's triangle in one way.
void addSkin(GltfBuilder& gltf);  // five joints, at x = 1 to 5, that share each vertex equally
void addSparseMorph(GltfBuilder& gltf);  // lifts the second vertex by 2 along Z
void addTexture(GltfBuilder& gltf);
void compressWithMeshopt(GltfBuilder& gltf);
void compressWithDraco(GltfBuilder& gltf);

inline testing::AssertionResult near(glm::vec3 a, glm::vec3 b, float tolerance = 1e-4f) {
  if (glm::distance(a, b) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << a.x << ',' << a.y << ',' << a.z << " is not " << b.x << ',' << b.y << ',' << b.z;
}

}  // namespace pelage
