#include "model/sway/sway_rig.h"

#include <algorithm>

#include "model/analysis/analysis.h"
#include "model/colours.h"
#include "model/joint_bounds.h"
#include "model/sway/fits.h"
#include "model/sway/subdivide.h"

namespace pelage {
namespace {

TriangleMask guessSwaying(const FitMesh& mesh, SwayFit fit) {
  if (fit == SwayFit::None) return TriangleMask(mesh.body.size(), true);
  if (fit == SwayFit::Flag) return findCloth(mesh);
  return fit == SwayFit::Water ? findWater(mesh) : findFoliage(mesh, fit);
}

bool anyOfPart(const TriangleMask& mask, const Part& part) {
  const auto first = mask.begin() + part.firstTriangle;
  return std::find(first, first + part.triangleCount, true) != first + part.triangleCount;
}

// Within a part that sway.parts names, the guess holds unless it would leave nothing to sway.
void applyChoices(const Model& model, const SwayChoices& choices, TriangleMask& sways) {
  const std::vector<PartNames> names = allPartNames(model);
  const std::vector<bool> listed = partsListed(choices.parts, names, "sway.parts");
  const std::vector<bool> rigid = partsListed(choices.rigid, names, "sway.rigid");
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    const Part& part = model.parts[i];
    const bool still = rigid[i] || (!choices.parts.empty() && !listed[i]);
    if (still || (listed[i] && !anyOfPart(sways, part))) {
      fillPart(sways, part, !still);
    }
  }
}

// Cells along what sways, for each of model.subdivisions. A stem bends more simply than cloth.
float cellShare(SwayFit fit) {
  if (fit == SwayFit::Plant) return 0.5f;
  if (fit == SwayFit::Tree) return 0.25f;
  return fit == SwayFit::Water ? 2 : 1;
}

void renewAnalysis(Model& model, UpAxis up) {
  measureJointBounds(model);
  if (!model.analysis) return;
  const auto analysis = std::make_shared<BodyAnalysis>();
  analysis->guessed = model.analysis->guessed;
  analysis->parts = model.analysis->parts;
  analysis->mainPart = model.analysis->mainPart;
  analysis->facing = model.analysis->facing;
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    analysis->parts[i].triangles = model.parts[i].triangleCount;
  }
  if (analysis->guessed) {
    analysis->shells =
        findShells(model, posedPositions(model, restPose(model)), FitMesh(model, up).body);
  }
  model.analysis = analysis;
}

std::vector<bool> rigidVertices(const FitMesh& mesh, const TriangleMask& sways) {
  std::vector<bool> held(mesh.positions.size());
  for (std::size_t t = 0; t < sways.size(); ++t) {
    for (int i = 0; i < 3 && !sways[t]; ++i) held[mesh.weld[mesh.model.triangles[t][i]]] = true;
  }
  std::vector<bool> rigid(held.size());
  for (std::size_t v = 0; v < held.size(); ++v) rigid[v] = held[mesh.weld[v]];
  return rigid;
}

// With no fit, the height mask runs over what sways. All of a level sheet is free.
void rigByHeight(const FitMesh& mesh, const TriangleMask& sways, SwayRig& rig) {
  const Bounds box = mesh.boundsOf(sways);
  const bool level = !(box.size().y > 1e-5f * box.longestSide());
  for (std::size_t v = 0; v < rig.freedom.size(); ++v) {
    rig.freedom[v] =
        level ? 1 : std::clamp((mesh.positions[v].y - box.min.y) / box.size().y, 0.f, 1.f);
  }
}

// surface.kind is for what sways, so a pole is not drawn as cloth, nor a pot as a leaf.
void keepRigidPartsSolid(Model& model, const SwayRig& rig) {
  std::vector<bool> swaying(model.materials.size());
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    if (rig.swayingParts[i]) swaying[model.parts[i].material] = true;
  }
  for (std::size_t i = 0; i < swaying.size(); ++i) {
    model.materials[i].thick = model.materials[i].thick || !swaying[i];
  }
}

// The light grey that exporters give a mesh with no colour would make milk of it.
void colourPlainWater(Model& model) {
  constexpr unsigned kPondColour = 0x0e5560;
  if (hasColours(model)) return;
  for (Material& material : model.materials) {
    if (!material.thick)
      material.baseColour = {Colour::hex(kPondColour).linear(), material.baseColour.a};
  }
}

SwayRig measureRig(const FitMesh& mesh, const TriangleMask& sways, SwayFit fit) {
  SwayRig rig{.rigid = rigidVertices(mesh, sways)};
  rig.freedom.resize(rig.rigid.size());
  for (const Part& part : mesh.model.parts) rig.swayingParts.push_back(anyOfPart(sways, part));
  if (std::ranges::none_of(rig.swayingParts, std::identity())) return rig;
  if (fit == SwayFit::None) {
    rigByHeight(mesh, sways, rig);
    return rig;
  }
  const float length = fit == SwayFit::Flag    ? rigCloth(mesh, sways, rig)
                       : fit == SwayFit::Water ? rigWater(mesh, sways, rig)
                                               : rigFoliage(mesh, sways, fit, rig);
  const float share = length / mesh.boundsOf(mesh.body).longestSide();
  constexpr float kLeastShare = 0.01f;  // keeps the wave's frequency finite
  if (share > 0) rig.share = std::clamp(share, kLeastShare, 1.f);
  return rig;
}

}  // namespace

std::vector<glm::vec3> SwayRig::Cloth::sweep() const {
  constexpr int kDirections = 12;
  std::vector<glm::vec3> points;
  for (int i = 0; i < kDirections; ++i) {
    const float angle = glm::radians(360.f * static_cast<float>(i) / kDirections);
    const glm::vec2 fly = bounds.max.x * glm::vec2(std::cos(angle), std::sin(angle));
    for (const float y : {bounds.min.y, bounds.max.y}) {
      points.emplace_back(modelFromCloth * glm::vec4(fly.x, y, fly.y, 1));
    }
  }
  return points;
}

Model rigForSway(Model model, const SwayChoices& choices, UpAxis up) {
  if (choices == SwayChoices()) return model;
  TriangleMask sways;
  float longestEdge = 0;
  {
    const FitMesh mesh(model, up);
    sways = guessSwaying(mesh, choices.fit);
    applyChoices(model, choices, sways);
    constexpr float kDiagonal = 1.5f;  // of a cell, with some to spare
    const float cells = cellShare(choices.fit) * static_cast<float>(choices.subdivisions);
    const std::vector<MeshPiece> pieces =
        choices.fit == SwayFit::Flag ? mesh.pieces(sways) : std::vector<MeshPiece>();
    const Bounds box = pieces.empty() ? mesh.boundsOf(sways) : pieces[0].bounds;
    if (cells > 0 && !box.empty()) longestEdge = kDiagonal * box.longestSide() / cells;
  }
  if (subdivide(model, sways, longestEdge)) renewAnalysis(model, up);
  SwayRig rig = measureRig(FitMesh(model, up), sways, choices.fit);
  if (choices.fit != SwayFit::None) keepRigidPartsSolid(model, rig);
  if (choices.fit == SwayFit::Water) colourPlainWater(model);
  model.swayRig = std::make_shared<const SwayRig>(std::move(rig));
  return model;
}

}  // namespace pelage
