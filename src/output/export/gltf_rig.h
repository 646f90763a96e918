#pragma once

#include "output/export/gltf_document.h"
#include "output/export/rig.h"

namespace pelage {

// Where the vertices of a mesh are on the skin. Several in a row may share an anchor.
struct Anchors {
  std::vector<SkinPoint> points;
  std::vector<std::uint32_t> ends;  // of each one's vertices

  void add(const SkinPoint& point, std::size_t vertices) {
    ends.push_back(static_cast<std::uint32_t>(vertexCount() + vertices));
    points.push_back(point);
  }
  std::size_t vertexCount() const { return ends.empty() ? 0 : ends.back(); }
  std::uint32_t begin(std::size_t anchor) const { return anchor == 0 ? 0 : ends[anchor - 1]; }
};

// A rig's nodes, skin and clips in a glTF file, and what makes a mesh follow them.
class GltfRig {
 public:
  // The document has no nodes yet.
  GltfRig(const ExportRig& rig, GltfDocument& document);

  // Adds the joints and weights of these vertices to `attributes`.
  void addWeights(const Anchors& anchors, nlohmann::json& attributes);
  // Their morph targets. Only the body's turn its normals.
  nlohmann::json addTargets(const Anchors& anchors, bool normals);
  // Makes a mesh and its node in `json`, a copy of the document's, follow the skin and the clips.
  void attach(std::size_t mesh, std::size_t node, nlohmann::json& json) const;

 private:
  void addNodes();
  void addSkin();
  void addClip(const Clip& clip);
  std::size_t addSampler(Channel channel, float duration, nlohmann::json& animation);

  const ExportRig& rig_;
  GltfDocument& document_;
  std::map<std::size_t, std::size_t> weightSamplers_;  // by animation
};

}  // namespace pelage
