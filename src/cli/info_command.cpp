#include <algorithm>
#include <utility>

#include "cli/commands.h"
#include "cli/json.h"
#include "groom/body_notes.h"
#include "groom/curves/bound_curves.h"
#include "groom/groom.h"
#include "groom/parts.h"
#include "model/analysis/analysis.h"
#include "model/animator.h"
#include "model/curves/stand_in.h"
#include "settings/layers.h"

namespace pelage {
namespace {

template <class Named>
std::vector<std::string> namesOf(const std::vector<Named>& things) {
  std::vector<std::string> names;
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

struct LayerInfo {
  std::string name;
  int strands = 0;
  std::vector<std::string> furredParts;
  const char* remark = "";
  int points = kFurPoints;
  std::vector<std::string> groups;  // of its file of curves
};

// What the subject's file holds, in its own units. A scene with no objects has an empty one.
struct Subject {
  Model model;
  Bounds bounds{glm::vec3(0), glm::vec3(0)};
  Bounds body = bounds;
  std::vector<BodyNote> notes;
  std::vector<LayerInfo> layers;
};

// A part that shares its name, or has none, is told apart by its material.
std::vector<std::string> furredPartNames(const Model& model, const GroomSettings& settings) {
  const std::vector<bool> furred = chooseFurredParts(model, settings);
  std::map<std::string, int> uses;
  for (const Part& part : model.parts) ++uses[part.name];
  std::vector<std::string> names;
  for (std::size_t i = 0; i < furred.size(); ++i) {
    const auto [part, material] = PartNames::of(model, model.parts[i]);
    if (furred[i])
      names.push_back((part.empty() || uses[part] > 1) && !material.empty() ? material : part);
  }
  return names;
}

LayerInfo curveLayer(std::string name, const std::shared_ptr<const Model>& body,
                     const FurSettings& fur, UpAxis up) {
  const Groom groom(body, fur.groom, up);
  printWarnings(groom);
  return {std::move(name),
          groom.strandsOf(fur.count),
          furredPartNames(*body, groom.curves()->skinSettings()),
          fur.visible ? ", from curves" : ", hidden",
          groom.points(),
          groom.curves()->groupNames()};
}

Subject loadSubject(const Scene& scene) {
  if (scene.objects.empty()) return {};
  const ObjectSettings settings = objectSettings(scene, kSubject);
  Subject subject{loadModelOrGroom(scene.objects[kSubject].model, settings.model.subdivisions)};
  Animator animator(subject.model, settings.model);
  subject.bounds = posedBounds(subject.model, animator.poseAt(settings.model.start));
  printWarnings(subject.model);

  std::vector<Image> images = std::exchange(subject.model.images, {});  // too large to copy
  Model whole = subject.model;
  whole.images = std::move(images);
  const auto body =
      std::make_shared<const Model>(readBody(std::move(whole), BodyChoices::of(settings.model)));
  const std::shared_ptr<const BodyExtent> extent = measureExtent(*body, settings.model);
  subject.body = extent->start;
  if (body->groomFile.empty()) {
    const GroomSettings fur = GroomInput(*body, settings.fur.groom).settings;
    const Groom coat(body, {.parts = fur.parts, .bald = fur.bald, .fit = 0, .covered = fur.covered},
                     settings.model.up);
    subject.notes = bodyNotes(*body, *extent, fur, coat.occludedShare());
  }
  for (std::size_t layer = 0; layer < layerCount(scene.objects[kSubject]); ++layer) {
    const FurSettings own = layerSettings(scene, kSubject, layer);
    const std::string name(layerName(scene.objects[kSubject], layer));
    if (!own.groom.file.empty() || !body->groomFile.empty()) {
      subject.layers.push_back(curveLayer(name, body, own, settings.model.up));
      continue;
    }
    subject.layers.push_back({name, own.count, furredPartNames(*body, own.groom),
                              !own.visible          ? ", hidden"
                              : own.groom.startBald ? ", of which only the painted grow"
                                                    : "",
                              own.groom.points.value_or(kFurPoints)});
  }
  if (!body->groomFile.empty()) subject.model = {};  // the stand-in is not in the file
  return subject;
}

std::string infoJson(const Scene& scene, const Subject& subject) {
  const auto& [model, bounds, body, notes, layers] = subject;
  std::vector<double> durations;
  for (const Clip& clip : model.clips) durations.push_back(jsonNumber(clip.duration));
  Json guesses = Json::array();
  for (const BodyNote& note : notes) {
    guesses.push_back({{"part", note.part}, {"guess", note.guess}, {"overrule", note.overrule}});
  }
  Json layerList = Json::array();
  for (const LayerInfo& layer : layers) {
    layerList.push_back({{"name", layer.name},
                         {"strands", layer.strands},
                         {"parts", layer.furredParts},
                         {"points", layer.points},
                         {"groups", layer.groups}});
  }
  return jsonText({{"triangles", model.triangles.size()},
                   {"joints", model.skinJointCount},
                   {"clips", namesOf(model.clips)},
                   {"bounds", {{"min", jsonVector(bounds.min)}, {"max", jsonVector(bounds.max)}}},
                   {"metres_per_unit", model.metresPerUnit},
                   {"vertices", model.vertices.size()},
                   {"morph_targets", model.morphWeights.size()},
                   {"uvs", model.hasUvs},
                   {"clip_durations", durations},
                   {"parts", namesOf(model.parts)},
                   {"materials", namesOf(model.materials)},
                   {"body", {{"min", jsonVector(body.min)}, {"max", jsonVector(body.max)}}},
                   {"guesses", guesses},
                   {"layers", layerList},
                   {"objects", namesOf(scene.objects)}});
}

// Each name once, and with no control character that a terminal would act on.
std::string nameList(const std::vector<std::string>& names) {
  std::set<std::string_view> seen = {""};
  std::string text;
  for (const std::string& name : names) {
    if (seen.insert(name).second) text += (text.empty() ? "" : ", ") + name;
  }
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, '?');
  return text.empty() ? "none" : text;
}

std::string infoListing(const Scene& scene, const Subject& subject) {
  const auto& [model, bounds, body, notes, layers] = subject;
  std::vector<std::string> clips;
  for (const Clip& clip : model.clips)
    clips.push_back(fmt::format("{} ({:.2f} s)", clip.name, clip.duration));
  std::string text;
  const auto line = [&](const char* label, const auto& value) {
    text += fmt::format("{:<15}{}\n", label, value);
  };
  line("objects", nameList(namesOf(scene.objects)));
  line("triangles", model.triangles.size());
  line("vertices", model.vertices.size());
  line("joints", model.skinJointCount);
  line("morph targets", model.morphWeights.size());
  line("UVs", model.hasUvs ? "yes" : "no");
  line("clips", nameList(clips));
  line("parts", nameList(namesOf(model.parts)));
  line("materials", nameList(namesOf(model.materials)));
  if (model.metresPerUnit != 1) line("unit", fmt::format("{} m", model.metresPerUnit));
  line("bounds", formatValue(bounds.min) + " to " + formatValue(bounds.max));
  line("body", formatValue(body.min) + " to " + formatValue(body.max));
  for (const LayerInfo& layer : layers) {
    const bool whole = model.parts.size() == 1 && layer.furredParts.size() == 1;
    const std::string skin = model.parts.empty() ? "no body"
                             : whole             ? "the body"
                                                 : nameList(layer.furredParts);
    line("layer", nameList({fmt::format("{}: {} strands on {}{}", layer.name, layer.strands, skin,
                                        layer.remark)}));
    if (layer.points > kFurPoints) line("  points", layer.points);
    if (layer.groups.size() > 1) line("  groups", nameList(layer.groups));
  }
  for (const BodyNote& note : notes) {
    line("guessed",
         nameList({fmt::format("{} (overrule with {})", note.sentence(), note.overrule)}));
  }
  return text;
}

}  // namespace

std::string infoCommand(const Arguments& arguments) {
  const Scene scene = openScene(arguments.input, arguments.assignments);
  const Subject subject = loadSubject(scene);
  return arguments.json ? infoJson(scene, subject) : infoListing(scene, subject);
}

}  // namespace pelage
