#include <algorithm>
#include <map>

#include "core/vectors.h"
#include "model/finish.h"
#include "model/limits.h"
#include "model/loaders.h"
#include "model/obj/mtl_library.h"
#include "model/obj/obj_file.h"
#include "model/polygon.h"

namespace pelage {

namespace {

// Makes a vertex of each combination of position, UV and normal. The positions that faces use come
// first and in the file's order; their further combinations follow.
class ObjVertices {
 public:
  ObjVertices(const ObjFile& file, Model& model)
      : file_(file), model_(model), firstOf_(file.positions.size(), 0) {
    for (const ObjGroup& group : file.groups) {
      for (const glm::ivec3 corner : group.corners) firstOf_[corner.x] = 1;
    }
    std::uint32_t used = 0;
    for (std::uint32_t& first : firstOf_) used += std::exchange(first, used);
    model.vertices.reserve(std::max({std::size_t{used}, file.uvs.size(), file.normals.size()}));
    model.vertices.resize(used);
    variants_.resize(used);
  }

  std::uint32_t vertexFor(glm::ivec3 corner) {
    const std::uint32_t first = firstOf_[corner.x];
    if (variants_[first].corner.x < 0) return fill(first, corner);
    std::uint32_t candidate = first;
    for (int tries = 0; tries < 16; ++tries) {  // the tip of a cone may have thousands
      if (variants_[candidate].corner == corner) return candidate;
      candidate = variants_[candidate].next;
      if (candidate == 0) break;
    }
    const auto added = static_cast<std::uint32_t>(variants_.size());
    checkLimit(added + 1, kMaxVertices, "vertices");
    variants_.push_back({.next = std::exchange(variants_[first].next, added)});
    model_.vertices.emplace_back();
    return fill(added, corner);
  }

 private:
  struct Variant {
    glm::ivec3 corner{-1};
    std::uint32_t next = 0;  // 0 is none
  };

  std::uint32_t fill(std::uint32_t index, glm::ivec3 corner) {
    variants_[index].corner = corner;
    Vertex& vertex = model_.vertices[index];
    vertex.position = file_.positions[corner.x];
    vertex.normal = corner.z < 0 || file_.normals.empty() ? glm::vec3(0) : file_.normals[corner.z];
    if (corner.y >= 0 && !file_.uvs.empty()) {
      vertex.uv = {file_.uvs[corner.y].x, 1 - file_.uvs[corner.y].y};
      model_.hasUvs = true;
    }
    if (std::cmp_less(corner.x, file_.colours.size())) {
      vertex.colour = glm::vec4(file_.colours[corner.x], 1);
    }
    return index;
  }

  const ObjFile& file_;
  Model& model_;
  std::vector<std::uint32_t> firstOf_;
  std::vector<Variant> variants_;
};

// Gives the group UVs of its own, since another material may use the same ones.
void placeUvs(ObjGroup& group, const MtlTexture& texture, std::vector<glm::vec2>& uvs) {
  if ((texture.scale == glm::vec2(1) && texture.offset == glm::vec2(0)) || uvs.empty()) return;
  std::map<int, int> placed;
  for (glm::ivec3& corner : group.corners) {
    if (corner.y < 0) continue;
    const auto [entry, added] = placed.try_emplace(corner.y, uvs.size());
    const glm::vec2 uv = uvs[corner.y] * texture.scale + texture.offset;
    if (added) uvs.push_back(isFinite(uv) ? uv : glm::vec2(0));
    corner.y = entry->second;
  }
}

// Fills `smoothing` with the group of each triangle.
Model assembleObj(ObjFile file, const std::string& path, std::vector<std::uint32_t>& smoothing) {
  Model model;
  MtlLibrary library(file.libraries, path, model);
  for (ObjGroup& group : file.groups)
    placeUvs(group, library.mainTexture(group.material), file.uvs);
  ObjVertices vertices(file, model);
  std::vector<glm::vec3> outline;
  std::vector<std::uint32_t> indices;
  std::vector<glm::uvec3> pieces;
  for (const ObjGroup& group : file.groups) {
    const auto first = static_cast<std::uint32_t>(model.triangles.size());
    auto corner = group.corners.begin();
    for (const ObjFace face : group.faces) {
      outline.clear();
      indices.clear();
      for (std::uint32_t i = 0; i < face.corners; ++i, ++corner) {
        outline.push_back(file.positions[corner->x]);
        indices.push_back(vertices.vertexFor(*corner));
      }
      triangulate(outline, pieces);
      for (const glm::uvec3 piece : pieces) {
        model.triangles.emplace_back(indices[piece.x], indices[piece.y], indices[piece.z]);
        smoothing.push_back(face.smoothing);
      }
    }
    model.parts.push_back({group.name, library.materialNamed(group.material), first,
                           static_cast<std::uint32_t>(model.triangles.size()) - first});
    model.parts.back().meshName = group.object;
  }
  library.finish();
  return model;
}

}  // namespace

Model loadObj(std::string_view bytes, const std::string& path) {
  std::vector<std::uint32_t> smoothing;
  Model model = assembleObj(parseObj(bytes), path, smoothing);
  return finishModel(std::move(model), kCreaseDegrees, smoothing);
}

}  // namespace pelage
