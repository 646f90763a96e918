#include "output/export/gltf.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "output/export/materials.h"
#include "output/export/tangents.h"

namespace pelage {
namespace {

using Json = nlohmann::json;
using Use = GltfDocument::Use;

std::vector<glm::vec3> differences(const std::vector<glm::vec3>& to,
                                   const std::vector<glm::vec3>& from) {
  std::vector<glm::vec3> result(to.size());
  std::ranges::transform(to, from, result.begin(), std::minus());
  return result;
}

template <class Field>
std::vector<Field> fieldOf(const Model& model, Field Vertex::*field) {
  std::vector<Field> values(model.vertices.size());
  std::ranges::transform(model.vertices, values.begin(), field);
  return values;
}

// The UVs of each vertex that its normal map is placed by, or none if there is no such map.
std::vector<glm::vec2> normalMapUvs(const Model& model) {
  std::vector<glm::vec2> uvs;
  for (const Part& part : model.parts) {
    const TextureUse& use = model.materials[part.material].normalMap;
    if (use.image < 0 || !model.hasUvs) continue;
    uvs.resize(model.vertices.size());
    for (const glm::uvec3 t :
         std::span(model.triangles).subspan(part.firstTriangle, part.triangleCount)) {
      for (const std::uint32_t v : {t.x, t.y, t.z}) {
        uvs[v] = use.secondUvs ? model.secondUvs[v] : model.vertices[v].uv;
      }
    }
  }
  return uvs;
}

}  // namespace

Gltf::Gltf(const ExportContents& contents, AtomicFile& file)
    : contents_(contents), document_(contents.path, file) {
  if (contents.rig) rig_.emplace(*contents.rig, document_);
}

Gltf::Piece& Gltf::addPiece(const std::string& mesh, const SurfaceData& surface) {
  pieces_.push_back({mesh, contents_.frames > 1 ? surface : SurfaceData()});
  pieces_.back().attributes = {{"POSITION", document_.addPositions(surface.positions)},
                               {"NORMAL", document_.addAccessor(surface.normals)}};
  return pieces_.back();
}

void Gltf::bindToRig(const Anchors& anchors, bool body, Piece& piece) {
  if (!rig_) return;
  rig_->addWeights(anchors, piece.attributes);
  piece.targets = rig_->addTargets(anchors, body);
}

Gltf::Shape Gltf::addBody(const SurfaceData& surface, std::span<const glm::vec2> lookup) {
  const Model& model = *contents_.model;
  const Model& mesh = rig_ ? contents_.rig->model : model;
  const SurfaceData bound =
      rig_ ? SurfaceData{fieldOf(mesh, &Vertex::position), fieldOf(mesh, &Vertex::normal)}
           : surface;
  Piece& piece = addPiece("Body", bound);
  Json& attributes = piece.attributes;
  if (model.hasUvs || !lookup.empty()) {
    attributes["TEXCOORD_0"] = document_.addAccessor(fieldOf(model, &Vertex::uv));
  }
  if (!lookup.empty()) attributes["TEXCOORD_1"] = document_.addAccessor(lookup);
  const int secondUvSet = lookup.empty() ? 1 : 2;
  if (model.hasUvs && !model.secondUvs.empty()) {
    attributes[fmt::format("TEXCOORD_{}", secondUvSet)] = document_.addAccessor(model.secondUvs);
  }
  if (const std::vector<glm::vec2> uvs = normalMapUvs(model); !uvs.empty()) {
    attributes["TANGENT"] =
        document_.addAccessor(tangentsOf(bound.positions, bound.normals, uvs, mesh.triangles));
  }
  if (std::ranges::any_of(model.vertices,
                          [](const Vertex& v) { return v.colour != glm::vec4(1); })) {
    std::vector<glm::u16vec4> colours(model.vertices.size());
    std::ranges::transform(model.vertices, colours.begin(), packedColour, &Vertex::colour);
    attributes["COLOR_0"] = document_.addAccessor(colours, Use::Normalized);
  }
  Anchors anchors;
  for (std::uint32_t v = 0; rig_ && v < model.vertices.size(); ++v) {
    anchors.add(SkinPoint::ofVertex(v), 1);
  }
  bindToRig(anchors, true, piece);
  // One primitive for each material, however many parts use it.
  for (const auto& [material, indices] : trianglesByMaterial(model)) {
    std::vector<glm::uvec3> triangles;
    for (const std::uint32_t t : indices) triangles.push_back(mesh.triangles[t]);
    const Material exported = exportedMaterial(contents_, model.materials[material]);
    piece.primitives.push_back(
        {{"indices", document_.addTriangles(triangles, model.vertices.size())},
         {"material", document_.addMaterial(exported, exportedImages(contents_), secondUvSet)}});
  }
  return Shape{pieces_.size() - 1};
}

Gltf::Shape Gltf::addRibbons(const std::string& name, const SurfaceData& surface,
                             const RibbonMesh& ribbons) {
  if (!ribbonMaterial_) {
    ribbonMaterial_ = document_.addMaterial({.name = "Fur", .baseColour = glm::vec4(1)}, {});
    document_.stream(mostJsonBytes());
  }
  Piece& piece = addPiece(name, surface);
  piece.attributes["TEXCOORD_0"] = document_.addAccessor(ribbons.stripUvs);
  piece.attributes["TEXCOORD_1"] = document_.addAccessor(ribbons.rootUvs);
  piece.attributes["COLOR_0"] = document_.addAccessor(ribbons.colours, Use::Normalized);
  if (contents_.coatChanges) piece.firstColours = ribbons.colours;
  bindToRig(ribbons.anchors, false, piece);
  piece.primitives.push_back(
      {{"indices", document_.addTriangles(ribbons.triangles, surface.positions.size())},
       {"material", *ribbonMaterial_}});
  return Shape{pieces_.size() - 1};
}

void Gltf::addFur(const std::string& name, const FurMesh& fur) {
  // The normals are the coat's, so the edge of the body would mirror the sky as glass does.
  constexpr float kSpecular = 0.1f;
  constexpr float kRoughness = 0.7f;
  Piece& piece = pieces_.emplace_back(Piece{.mesh = name});
  piece.attributes = {{"NORMAL", document_.addAccessor(fur.normals)},
                      {"TEXCOORD_0", document_.addAccessor(fur.uvs)}};
  const bool bumpy = !fur.normalMap.pixels.empty();
  if (bumpy) {
    piece.attributes["TANGENT"] = document_.addAccessor(
        tangentsOf(fur.sheets[0].positions, fur.normals, fur.uvs, fur.sides[0]));
  }
  if (!fur.colours.empty()) {
    piece.attributes["COLOR_0"] = document_.addAccessor(fur.colours, Use::Normalized);
  }
  bindToRig(fur.anchors, false, piece);
  std::vector<std::size_t> sides;
  for (const auto& side : fur.sides) sides.push_back(document_.addTriangles(side, fur.uvs.size()));
  for (std::size_t i = 0; i < fur.sheets.size(); ++i) {
    const FurMesh::Sheet& sheet = fur.sheets[i];
    const Json own = {{"POSITION", document_.addPositions(sheet.positions)},
                      {"TEXCOORD_1", document_.addAccessor(sheet.rootDistances)}};
    const std::size_t material = document_.addMaterial(
        {.name = fur.sheets.size() > 1 ? fmt::format("{} shell {}", name, i + 1) : name,
         .baseColour = {sheet.tint, 1},
         .roughness = kRoughness,
         .alphaCutoff = sheet.cutoff,
         .doubleSided = false,
         .baseColourMap = {0, Wrap::Clamp, Wrap::Clamp},
         .normalMap = {bumpy ? 1 : -1, Wrap::Clamp, Wrap::Clamp}},
        std::array{&fur.colourMap, &fur.normalMap});
    document_.extend(document_.root["materials"][material], "KHR_materials_specular",
                     {{"specularFactor", kSpecular}});
    for (const std::size_t side : sides) {
      piece.primitives.push_back({{"attributes", own}, {"indices", side}, {"material", material}});
    }
  }
}

void Gltf::addFrame(Shape shape, const SurfaceData& surface,
                    std::span<const glm::u16vec4> colours) {
  Piece& piece = pieces_[static_cast<std::size_t>(shape)];
  piece.targets.push_back(
      {{"POSITION", document_.addPositions(differences(surface.positions, piece.first.positions))},
       {"NORMAL", document_.addAccessor(differences(surface.normals, piece.first.normals))}});
  if (colours.empty() || std::ranges::equal(colours, piece.firstColours)) return;
  std::vector<glm::vec4> changes(colours.size());
  std::ranges::transform(colours, piece.firstColours, changes.begin(),
                         [](glm::vec4 now, glm::vec4 first) { return (now - first) / 65535.f; });
  piece.targets.back()["COLOR_0"] = document_.addAccessor(changes);
}

// Frame 0 is the mesh itself, and frame k has all the weight on target k - 1.
void Gltf::addFrameAnimation(std::size_t targets) {
  const std::size_t keys = targets + (contents_.loops ? 2 : 1);
  std::vector<float> times(keys);
  std::vector<float> weights(keys * targets);
  for (std::size_t k = 0; k < keys; ++k) {
    times[k] = static_cast<float>(static_cast<double>(k) / contents_.fps);
    if (k >= 1 && k <= targets) weights[k * targets + k - 1] = 1;
  }
  const std::size_t input = document_.addTimes(times);
  // Godot loops an animation whose name ends in "loop".
  Json animation = {{"name", contents_.loops ? "sway-loop" : "motion"}};
  appended(animation["samplers"],
           {{"input", input}, {"output", document_.addAccessor(weights, Use::Other)}});
  appended(document_.root["animations"], std::move(animation));
}

Json Gltf::withScene() const {
  Json json = document_.root;
  std::map<std::string, Json> meshes;
  for (const Piece& piece : pieces_) {
    for (Json primitive : piece.primitives) {
      primitive["attributes"].update(piece.attributes);
      if (!piece.targets.empty()) primitive["targets"] = piece.targets;
      meshes[piece.mesh].push_back(std::move(primitive));
    }
  }
  for (const auto& [name, primitives] : meshes) {
    const std::size_t mesh = appended(json["meshes"], {{"name", name}, {"primitives", primitives}});
    const std::size_t node = appended(json["nodes"], {{"name", name}, {"mesh", mesh}});
    json["scenes"][0]["nodes"].push_back(node);
    json["scene"] = 0;
    if (rig_) {
      rig_->attach(mesh, node, json);
    } else if (json.contains("animations")) {
      appended(json["animations"][0]["channels"],
               {{"sampler", 0}, {"target", {{"node", node}, {"path", "weights"}}}});
    }
  }
  return json;
}

// With all the ribbons and frames that are still to come. Each size is about twice the real one.
std::size_t Gltf::mostJsonBytes() const {
  constexpr std::size_t kPieceBytes = 4000;
  constexpr std::size_t kTargetBytes = 1000;
  constexpr std::size_t kChannelBytes = 200;
  constexpr std::size_t kEscapedBytes = 6;  // for one of a name
  std::size_t targets = contents_.frames;
  std::size_t meshBytes = kPieceBytes;
  if (rig_) {
    const Model& model = contents_.rig->model;
    targets += model.morphWeights.size();
    meshBytes += kChannelBytes * model.clips.size();
    for (const std::string& name : model.morphNames) meshBytes += kEscapedBytes * name.size();
  }
  std::size_t bytes = withScene().dump(-1, ' ', false, Json::error_handler_t::replace).size();
  for (const Piece& piece : pieces_)
    bytes += kTargetBytes * contents_.frames * piece.primitives.size();
  for (const ExportGroup& group : contents_.groups) {
    bytes += meshBytes + 2 * kEscapedBytes * group.name.size() +
             (group.strands / kPieceStrands + 1) * (kPieceBytes + kTargetBytes * targets);
  }
  return bytes;
}

void Gltf::write() {
  if (!rig_ && !pieces_.empty() && !pieces_.front().targets.empty()) {
    addFrameAnimation(pieces_.front().targets.size());
  }
  document_.write(withScene());
}

}  // namespace pelage
