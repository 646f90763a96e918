// Every triangle starts as body. Each guess in turn sets some aside, and sees only what is left.

#include "model/analysis/analysis.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/error.h"
#include "model/analysis/guesses.h"
#include "model/analysis/mesh_edits.h"
#include "model/geometry.h"
#include "model/pose.h"

namespace pelage {

namespace {

struct RoleWords {
  std::string_view description;
  std::string_view suffix;  // for the name of a piece of a part
};
constexpr std::array<RoleWords, 7> kRoleWords{{{"body", ""},
                                               {"a collision hull", "collision"},
                                               {"a coarser level of detail", "coarse"},
                                               {"an outline or dome, inside out", "outline"},
                                               {"the inside of a doubled shell", "inside"},
                                               {"a floor or backdrop", "floor"},
                                               {"a stray piece, far from the body", "stray"}}};

// A part is numbered if neither its own name nor its material's would single it out.
void nameUnnamedParts(Model& model) {
  std::vector<int> users(model.materials.size());
  for (const Part& part : model.parts) ++users[part.material];
  for (std::size_t i = 0; i < model.parts.size() && model.parts.size() > 1; ++i) {
    Part& part = model.parts[i];
    const bool ownMaterial =
        users[part.material] == 1 && !model.materials[part.material].name.empty();
    if (part.name.empty() && !ownMaterial) part.name = fmt::format("part {}", i + 1);
  }
}

// The parts that model.hide takes away. A name that only a guess will make is checked later.
std::vector<bool> hiddenByChoice(const Model& model, const BodyChoices& choices) {
  const std::vector<PartNames> parts = allPartNames(model);
  const std::vector<std::string> hide = splitPartList(choices.hide, parts);
  const std::vector<std::string> show = splitPartList(choices.show, parts);
  std::vector<bool> hidden;
  for (const PartNames& names : parts) {
    const auto named = [&](const std::string& name) { return names.has(name); };
    hidden.push_back(std::ranges::any_of(hide, named) && std::ranges::none_of(show, named));
  }
  return hidden;
}

class BodyClassifier {
 public:
  BodyClassifier(Model& model, const BodyChoices& choices)
      : model_(model),
        choices_(choices),
        hidden_(hiddenByChoice(model, choices)),
        roles_(model.triangles.size(), Role::Body),
        inBody_(model.triangles.size(), true) {
    for (std::size_t i = 0; i < hidden_.size(); ++i) fillPart(inBody_, model.parts[i], !hidden_[i]);
    if (std::ranges::none_of(inBody_, std::identity())) {
      fail("model.hide: hides the whole body. To see the fur alone, set surface.visible=false.");
    }
  }

  void guess() {
    guessFromNames();
    rest_ = posedPositions(model_, restPose(model_));
    shells_ = findShells(model_, rest_, inBody_);
    const BodyView body{model_, rest_, shells_};
    setAside(findOutlines(body), Role::Outline);
    setAside(findFloor(body, upVector(choices_.up)), Role::Floor);
    const float before = shells_.bounds().longestSide();
    setAside(findStrays(body), Role::Stray);
    // Vertices were welded to a share of the whole, which a far speck makes too coarse.
    constexpr float kCoarseWeld = 16;
    if (before > kCoarseWeld * shells_.bounds().longestSide()) {
      smoothNormals(shells_.ofTriangle);
    }
    const DoubledSides doubled = findDoubledSides(body);
    if (!doubled.sideOf.empty()) smoothNormals(doubled.sideOf);
    setAside(doubled.inner, Role::InnerSide);
  }

  // Leaves the model with the parts that are shown.
  void finish(BodyAnalysis& analysis) {
    std::vector<Piece> pieces = cutParts();
    std::vector<PartNames> names;
    names.reserve(pieces.size());
    for (const Piece& piece : pieces) names.push_back(piece.analysis.names);
    partsListed(choices_.hide, names, "model.hide");
    const std::vector<bool> asked = partsListed(choices_.show, names, "model.show");
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      PartAnalysis& part = pieces[i].analysis;
      part.shown = asked[i] || (part.role == Role::Body && !hidden_[pieces[i].source]);
    }
    std::stable_partition(pieces.begin(), pieces.end(),
                          [](const Piece& piece) { return piece.analysis.shown; });
    for (const Piece& piece : pieces) analysis.parts.push_back(piece.analysis);
    if (!std::ranges::all_of(inBody_, std::identity())) keepShown(pieces);
    if (choices_.guess) {
      analysis.mainPart = largestPart(analysis);
      analysis.facing = findFacing({model_, rest_, shells_}, choices_.up);
    }
    analysis.shells = std::move(shells_);
  }

 private:
  // The triangles of one part that have one role.
  struct Piece {
    std::size_t source;
    PartAnalysis analysis;
  };

  void guessFromNames() {
    const std::vector<Role> named = rolesFromNames(model_, hidden_);
    for (std::size_t i = 0; i < named.size(); ++i) {
      if (named[i] == Role::Body) continue;
      fillPart(roles_, model_.parts[i], named[i]);
      fillPart(inBody_, model_.parts[i], false);
    }
  }

  void smoothNormals(std::span<const std::uint32_t> groupOf) {
    smoothNormalsAgain(model_, rest_, shells_.weld, groupOf);
    shells_ = findShells(model_, rest_, inBody_);
  }

  // No guess may take the whole body.
  void setAside(const TriangleMask& found, Role role) {
    if (found.empty() || found == inBody_) return;
    for (std::size_t t = 0; t < found.size(); ++t) {
      if (!found[t]) continue;
      roles_[t] = role;
      inBody_[t] = false;
    }
    shells_ = findShells(model_, rest_, inBody_);
  }

  std::vector<Piece> cutParts() const {
    std::vector<Piece> pieces;
    for (std::size_t i = 0; i < model_.parts.size(); ++i) {
      const Part& part = model_.parts[i];
      std::array<std::uint32_t, kRoleWords.size()> counts{};
      for (std::uint32_t t = 0; t < part.triangleCount; ++t) {
        ++counts[static_cast<std::size_t>(roles_[part.firstTriangle + t])];
      }
      bool first = true;
      for (std::size_t role = 0; role < counts.size(); ++role) {
        if (counts[role] == 0 && (role > 0 || part.triangleCount > 0)) continue;
        PartNames names = PartNames::of(model_, part);
        if (!std::exchange(first, false)) {
          names.part +=
              fmt::format("{}({})", part.name.empty() ? "" : " ", kRoleWords[role].suffix);
        }
        pieces.push_back({i, {std::move(names), static_cast<Role>(role), true, counts[role]}});
      }
    }
    return pieces;
  }

  void keepShown(std::span<const Piece> pieces) {
    std::vector<Part> parts;
    std::vector<glm::uvec3> triangles;
    TriangleMask inBody;
    for (const auto& [source, analysis] : pieces) {
      if (!analysis.shown) break;
      const Part& whole = model_.parts[source];
      Part& part = parts.emplace_back(whole);
      part.name = analysis.names.part;
      part.firstTriangle = static_cast<std::uint32_t>(triangles.size());
      part.triangleCount = analysis.triangles;
      for (std::uint32_t t = whole.firstTriangle; t < whole.firstTriangle + whole.triangleCount;
           ++t) {
        if (roles_[t] == analysis.role) triangles.push_back(model_.triangles[t]);
      }
      inBody.resize(triangles.size(), analysis.role == Role::Body);
    }
    model_.parts = std::move(parts);
    model_.triangles = std::move(triangles);
    dropUnusedVertices(model_);
    if (!choices_.guess) return;
    rest_ = posedPositions(model_, restPose(model_));
    shells_ = findShells(model_, rest_, inBody);
  }

  // Parts of one name count together, and clear ones not at all. Of equal ones, it is the first.
  std::size_t largestPart(const BodyAnalysis& analysis) const {
    if (model_.parts.size() == 1) return 0;
    constexpr double kRounding = 1.001;
    std::vector<double> areas(model_.parts.size());
    std::map<std::string_view, double> areaOfName;
    for (std::size_t i = 0; i < areas.size(); ++i) {
      const Part& part = model_.parts[i];
      if (analysis.parts[i].role != Role::Body || part.clear) continue;
      for (const glm::uvec3 t : trianglesOf(model_, part)) {
        areas[i] += glm::length(areaVector(t, rest_));
      }
      areaOfName[part.name] += areas[i];
    }
    std::size_t largest = 0;
    for (std::size_t i = 1; i < areas.size(); ++i) {
      const std::string& name = model_.parts[i].name;
      const std::string& best = model_.parts[largest].name;
      if (name == best ? areas[i] > kRounding * areas[largest]
                       : areaOfName[name] > kRounding * areaOfName[best]) {
        largest = i;
      }
    }
    return largest;
  }

  Model& model_;
  const BodyChoices& choices_;
  std::vector<bool> hidden_;  // each part, by model.hide
  std::vector<Role> roles_;   // each triangle
  TriangleMask inBody_;       // neither hidden nor set aside
  std::vector<glm::vec3> rest_;
  Shells shells_;  // of `inBody_`
};

}  // namespace

std::string_view describe(Role role) {
  return kRoleWords[static_cast<std::size_t>(role)].description;
}

Model readBody(Model model, const BodyChoices& choices) {
  if (choices.guess && !model.groomFile.empty())  // there is no body to guess about
    return readBody(std::move(model), {choices.up, false, choices.hide, choices.show});
  nameUnnamedParts(model);
  if (!choices.guess) {
    for (Node& node : model.nodes) node.grownScale.reset();
  }
  auto analysis = std::make_shared<BodyAnalysis>();
  analysis->guessed = choices.guess;
  BodyClassifier classifier(model, choices);
  if (choices.guess) classifier.guess();
  classifier.finish(*analysis);
  model.analysis = std::move(analysis);
  return model;
}

std::vector<PartNames> allPartNames(const Model& model) {
  std::vector<PartNames> names;
  if (model.analysis) {
    for (const PartAnalysis& part : model.analysis->parts) names.push_back(part.names);
  } else {
    for (const Part& part : model.parts) names.push_back(PartNames::of(model, part));
  }
  return names;
}

}  // namespace pelage
