#pragma once

#include <algorithm>
#include <cstring>
#include <memory>

#include "groom/groom.h"
#include "model/pose.h"
#include "support/test_files.h"

namespace pelage {

// The unit square in the XY plane, facing +Z, with UVs that show an image upright.
inline constexpr const char* kSquareObj =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

inline std::shared_ptr<const Model> sharedModel(const std::string& path) {
  return std::make_shared<const Model>(loadModel(path));
}

inline std::shared_ptr<const Model> sharedObj(const std::string& text) {
  return sharedModel(TempFolder().write("model.obj", text));
}

// A root, decoded as root.h describes it.
struct Strand {
  Root root;
  glm::vec3 position;
  glm::vec3 comb;
};

inline std::vector<Strand> strandsOf(const Model& model, Groom& groom, std::uint32_t count) {
  groom.reserve(count);
  const PosedMesh mesh = poseMesh(model, restPose(model));
  std::vector<Strand> strands;
  for (std::uint32_t id = 0; id < std::min(count, groom.limit()); ++id) {
    const Root root = groom.root(id);
    const glm::uvec3 t = model.triangles.at(root.triangle);
    const glm::vec3 weights = glm::vec3(65535 - root.b1 - root.b2, root.b1, root.b2) / 65535.f;
    const auto blend = [&](const std::vector<glm::vec3>& v) {
      return glm::mat3(v[t.x], v[t.y], v[t.z]) * weights;
    };
    const glm::vec3 normal = glm::normalize(blend(mesh.smoothNormals));
    const glm::vec3 y =
        glm::normalize(glm::cross(normal, mesh.positions[t.y] - mesh.positions[t.x]));
    const glm::vec2 comb = glm::vec2(root.combX, root.combY) / 127.f;
    strands.push_back({root, blend(mesh.positions), glm::cross(y, normal) * comb.x + y * comb.y});
  }
  return strands;
}

inline std::vector<Strand> strandsOf(const std::shared_ptr<const Model>& model,
                                     const GroomSettings& settings, std::uint32_t count) {
  Groom groom(model, settings, UpAxis::Y);
  return strandsOf(*model, groom, count);
}

inline std::vector<Root> allRoots(const Groom& groom) {
  std::vector<Root> roots;
  for (std::uint32_t i = 0; i < groom.pageCount(); ++i) {
    roots.insert(roots.end(), groom.page(i).begin(), groom.page(i).end());
  }
  return roots;
}

inline bool sameRoots(std::span<const Root> a, std::span<const Root> b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
}

}  // namespace pelage
