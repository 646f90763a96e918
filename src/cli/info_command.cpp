#include <algorithm>
#include <utility>

#include "cli/commands.h"
#include "cli/json.h"
#include "groom/body_notes.h"
#include "groom/groom.h"
#include "model/account/account.h"
#include "model/animator.h"

namespace pelage {
namespace {

template <class Named>
std::vector<std::string> namesOf(const std::vector<Named>& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

// What the subject's file holds, in its own units. A scene with no objects has an empty one.
struct Subject {
  Model model;
  Bounds bounds{glm::vec3(0), glm::vec3(0)};
  Bounds body = bounds;
  std::vector<BodyNote> notes;
};

Subject loadSubject(const Scene& scene) {
  if (scene.objects.empty()) return {};
  const ObjectSettings settings = objectSettings(scene, 0);
  Subject subject{loadModel(scene.objects[0].model, settings.model.subdivisions)};
  Animator animator(subject.model, settings.model);
  subject.bounds = posedBounds(subject.model, animator.poseAt(settings.model.start));
  printWarnings(subject.model);

  std::vector<Image> images = std::exchange(subject.model.images, {});  // too large to copy
  Model whole = subject.model;
  whole.images = std::move(images);
  const auto body =
      std::make_shared<const Model>(readBody(std::move(whole), BodyChoices::of(settings.model)));
  subject.body = measureExtent(*body, settings.model)->start;
  const GroomSettings& fur = settings.fur.groom;
  const Groom coat(body, {.parts = fur.parts, .bald = fur.bald, .fit = 0, .covered = fur.covered},
                   settings.model.up);
  subject.notes = bodyNotes(*body, settings.model, fur, coat.occludedShare());
  return subject;
}

std::string infoJson(const Scene& scene, const Subject& subject) {
  const auto& [model, bounds, body, notes] = subject;
  std::vector<double> durations;
  durations.reserve(model.clips.size());
  for (const Clip& clip : model.clips) durations.push_back(jsonNumber(clip.duration));
  std::vector<std::map<std::string, std::string>> guesses;
  guesses.reserve(notes.size());
  for (const BodyNote& note : notes) {
    guesses.push_back({{"part", note.part}, {"guess", note.guess}, {"overrule", note.overrule}});
  }
  return jsonText({{"triangles", model.triangles.size()},
                   {"joints", model.skinJointCount},
                   {"clips", namesOf(model.clips)},
                   {"bounds", {{"min", jsonVector(bounds.min)}, {"max", jsonVector(bounds.max)}}},
                   {"vertices", model.vertices.size()},
                   {"morph_targets", model.morphWeights.size()},
                   {"uvs", model.hasUvs},
                   {"clip_durations", durations},
                   {"parts", namesOf(model.parts)},
                   {"materials", namesOf(model.materials)},
                   {"body", {{"min", jsonVector(body.min)}, {"max", jsonVector(body.max)}}},
                   {"guesses", guesses},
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
  const auto& [model, bounds, body, notes] = subject;
  std::vector<std::string> clips;
  clips.reserve(model.clips.size());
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
  line("bounds", formatValue(bounds.min) + " to " + formatValue(bounds.max));
  line("body", formatValue(body.min) + " to " + formatValue(body.max));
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
