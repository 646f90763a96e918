#include "output/export/plan.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/error.h"
#include "core/files.h"
#include "core/words.h"
#include "model/animator.h"
#include "output/export/groups.h"
#include "output/export/rig.h"
#include "output/frames.h"
#include "settings/layers.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "stage/stage.h"

namespace pelage {
namespace {

bool isBake(ExportWhat kind) {
  return kind == ExportWhat::Loop || kind == ExportWhat::Vat;
}

bool hasStrands(ExportWhat kind) {
  return kind == ExportWhat::Strands || kind == ExportWhat::Game;
}

std::vector<std::string> extensionsFor(ExportWhat what) {
  switch (what) {
    case ExportWhat::Surface:
      return {".obj", ".usda", ".glb"};
    case ExportWhat::Loop:
    case ExportWhat::Game:
      return {".glb"};
    case ExportWhat::Vat:
      return {".glb", ".json"};
    default:
      return {".hair", ".usda", ".glb", ".obj"};
  }
}

void setOnSubject(Scene& scene, std::string_view key, const Value& value) {
  setValue(scene, objectKey(scene.objects[kSubject], settingNamed(key)), value);
}

void setOnLayers(Scene& scene, std::size_t object, std::string_view key, const Value& value) {
  for (std::size_t layer = 0; layer < layerCount(scene.objects[object]); ++layer) {
    setValue(scene, layerKey(scene.objects[object], layer, settingNamed(key)), value);
  }
}

// For a body that its clip grows, which has no fur at the start.
float whenLargest(const Model& model, const ModelSettings& settings) {
  constexpr int kMoments = 32;
  Animator animator(model, settings);
  std::pair<float, float> best;  // size and time
  for (int i = 0; i < kMoments; ++i) {
    const auto time = static_cast<float>(animator.period() * (i + 0.99) / kMoments);
    best = std::max(best, {looseBounds(model, animator.poseAt(time)).longestSide(), time});
  }
  return best.second;
}

// The settings as they are at `time`, with nothing in motion. Gravity and the body still shape the
// fur, so a mane hangs as it does in the view.
void holdStill(Scene& scene, const Model& model, double time) {
  std::vector<std::pair<std::string, Value>> values;
  for (const auto& track : scene.keyframes)
    values.emplace_back(track.first, valueAt(scene, track.first, time));
  scene.keyframes.clear();
  for (const auto& [key, value] : values) setValue(scene, key, value);
  setValue(scene, "wind.strength", 0.f);
  for (const char* key : {"model.speed", "model.spin", "model.bob", "sway.amplitude"}) {
    setOnSubject(scene, key, 0.f);
  }
  const ModelSettings settings = objectSettings(scene, kSubject).model;
  if (measureExtent(model, settings)->grows) {
    setOnSubject(scene, "model.start", whenLargest(model, settings));
  }
}

// glTF is in metres. An engine also wants Y up, where the other exports keep the model's own axes.
void planSpace(const Stage& stage, ExportWhat kind, const ModelSettings& model, ExportPlan& plan) {
  const ExportSettings& settings = stage.scene().settings.exports;
  ExportContents& contents = plan.contents;
  if (settings.space == ExportSpace::Stage) return;
  contents.up = model.up;
  contents.metresPerUnit = settings.unit > 0 ? settings.unit : contents.model->metresPerUnit;
  glm::mat3 exportFromModel(1);
  if (isBake(kind) || extensionOf(contents.path) == ".glb") {
    exportFromModel *= std::exchange(contents.metresPerUnit, 1);
  }
  if (kind == ExportWhat::Game && std::exchange(contents.up, UpAxis::Y) == UpAxis::Z) {
    exportFromModel = glm::mat3(1, 0, 0, 0, 0, -1, 0, 1, 0) * exportFromModel;
  }
  plan.exportFromModel = glm::mat4(exportFromModel);
}

void planRig(const Stage& stage, ExportWhat kind, const ModelSettings& settings, ExportPlan& plan) {
  ExportContents& contents = plan.contents;
  const Model& model = *contents.model;
  const std::string extension = extensionOf(contents.path);
  const bool atRest = stage.scene().settings.exports.pose == ExportPose::Rest && !isBake(kind) &&
                      contents.frames == 1 && (extension == ".glb" || extension == ".usda");
  const bool rigged =
      model.skinJointCount > 0 || !model.clips.empty() || !model.morphWeights.empty();
  if (kind != ExportWhat::Game && !(atRest && rigged)) return;
  contents.rig =
      std::make_shared<ExportRig>(model, Animator(model, settings).poseAt(settings.start),
                                  plan.exportFromModel.value_or(stage.stageFromModel(kSubject)));
}

// A card or a tuft is the mean of some strands, so a sample serves.
void sampleForGame(const Stage& stage, std::vector<ExportGroup>& groups) {
  constexpr std::uint32_t kLeastSample = 200'000;
  const auto triangles = static_cast<std::uint32_t>(stage.scene().settings.exports.triangles);
  for (ExportGroup& group : groups) {
    const Groom& groom = *stage.assets()[kSubject].grooms[group.layer];
    std::uint32_t ids = 0;
    for (std::uint32_t grown = 0; ids < group.strands && grown < std::max(kLeastSample, triangles);
         ++ids) {
      grown += groom.root(ids).length > 0 ? 1 : 0;
    }
    group.standsFor =
        static_cast<float>(std::exchange(group.strands, ids)) / static_cast<float>(ids);
    group.cover.assign(groom.vertexCover().begin(), groom.vertexCover().end());
  }
}

bool coatIsKeyed(const Scene& scene) {
  return std::ranges::any_of(scene.keyframes, [&](const auto& track) {
    const auto [setting, named, layer, newLayer] = resolveKey(scene, track.first);
    const bool onSubject = named ? named == kSubject : reaches(scene, *setting, kSubject);
    // The tint colours the strands, and their widths are in the model's units.
    return onSubject && (setting->group() == "fur" || setting->key == "surface.tint" ||
                         setting->key == "model.scale" || setting->key == "model.size");
  });
}

void planStrands(const Stage& stage, const ExportRequest& request, int frame, ExportPlan& plan) {
  ExportContents& contents = plan.contents;
  const auto timeOf = [&](int index) { return request.time + index / request.fps; };
  contents.groups = planGroups(stage, {timeOf(0), timeOf(plan.frames - 1)},
                               {timeOf(frame), timeOf(frame + contents.frames - 1)});
  if (contents.groups.empty()) failWithoutStrands(contents.path);
  contents.coatChanges = plan.frames > 1 && coatIsKeyed(stage.scene());
}

// A whole number of rounds of the clip, or else of the sine, as near as may be to --duration.
double loopSeconds(const Stage& stage, const ExportRequest& request) {
  constexpr double kUnevenLoop = 4;  // s: long enough for a gust to pass
  ObjectSettings subject = objectSettings(stage.scene(), kSubject);
  applyKeyframes(stage.scene(), kSubject, request.time, subject);
  const SwaySettings sway = inEffect(subject.sway);
  const bool sways = sway.amplitude != 0;
  double period = stage.clipPeriod(kSubject);
  if (!sways && period == 0) {
    fail("{}: the subject neither sways nor plays a clip. Set sway.amplitude above 0.",
         request.path);
  }
  const bool uneven = sways && (sway.noise > 0 || sway.wind > 0 || sway.ripple > 0 || period > 0);
  if (period == 0 && sway.speed != 0) period = 2 * std::numbers::pi / std::abs(sway.speed);
  if (period == 0) return request.duration.value_or(kUnevenLoop);
  const double wanted = request.duration.value_or(uneven ? kUnevenLoop : period);
  return period * std::max(1.0, std::round(wanted / period));
}

void planLoop(const Stage& stage, const ExportRequest& request, ExportPlan& plan) {
  constexpr int kFewestFrames = 4;
  const double seconds = loopSeconds(stage, request);
  if (seconds * request.fps > kMaxFrames) {
    fail(
        "{}: one round takes {:.4g} s, which is too many frames. Raise sway.speed, or lower --fps.",
        request.path, seconds);
  }
  ExportContents& contents = plan.contents;
  contents.loops = true;
  contents.frames = std::max(kFewestFrames, frameCount(seconds, request.fps));
  contents.fps = contents.frames / seconds;
  plan.fade = contents.frames / 2;
  plan.frames = contents.frames + plan.fade;
}

}  // namespace

ExportWhat exportKind(const Scene& scene, const ExportRequest& request) {
  checkTiming(request.time, request.duration, request.fps);
  if (scene.objects.empty()) fail("{}: the scene has no object to export. Add one.", request.path);
  const std::string extension = extensionOf(request.path);
  ExportWhat kind = scene.settings.exports.what;
  const std::vector<std::string> extensions = extensionsFor(kind);
  if (std::ranges::find(extensions, extension) == extensions.end()) {
    fail("{}: not a format for export.what={}. End the name in {}.", request.path,
         formatValue(valueOf(scene, "export.what")), alternatives(extensions));
  }
  const bool groomAlone =
      objectSettings(scene, kSubject).fur.groom.file == scene.objects[kSubject].model;
  if (kind == ExportWhat::Auto) {
    const bool surface = extension == ".obj" && scene.settings.exports.layer.empty() && !groomAlone;
    kind = surface ? ExportWhat::Surface : ExportWhat::Strands;
  }

  if (const std::string& layer = scene.settings.exports.layer; !layer.empty()) {
    try {
      layerNamed(scene.objects[kSubject], layer);
    } catch (const Error& error) {
      fail("export.layer: {}", error.what());
    }
  }
  const bool numbered = isNumbered(request.path);
  if (isBake(kind) && numbered) {
    fail("{}: a loop is one export. Take the frame number out of the name.", request.path);
  }
  if (kind == ExportWhat::Game && exportFrames(request) > 1) {
    fail(
        "{}: a game export is one file, with every clip in it. Give it no frame number and no "
        "duration.",
        request.path);
  }
  if (request.frames && !numbered) {
    fail("{}: --frames needs a file a frame. Put %04d in the name.", request.path);
  }
  framesAskedFor(request.frames, exportFrames(request));
  if (exportFrames(request) > 1 && !numbered && (extension == ".hair" || extension == ".obj")) {
    fail("{}: holds one frame, not {}. Put %04d in the name for a file a frame, or use .usda.",
         request.path, exportFrames(request));
  }
  return kind;
}

int exportFrames(const ExportRequest& request) {
  return frameCount(request.duration.value_or(isNumbered(request.path) ? kDefaultDuration : 0),
                    request.fps);
}

Scene sceneToExport(Scene scene, const Model& subjectModel, ExportWhat kind, double time) {
  if (kind == ExportWhat::Game) {
    holdStill(scene, subjectModel, time);
    setValue(scene, "export.count", 0);
  }
  setOnSubject(scene, "model.visible", true);
  setValue(scene, "grass.count", 0);
  // The other objects stay, bald, since they push the subject's fur.
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    if (object != kSubject || !hasStrands(kind)) setOnLayers(scene, object, "fur.count", 0);
  }
  if (const std::string name = scene.settings.exports.layer; !name.empty()) {
    const SceneObject& subject = scene.objects[kSubject];
    setValue(scene, layerKey(subject, layerNamed(subject, name), settingNamed("fur.visible")),
             true);
  }
  if (scene.settings.exports.pose == ExportPose::Rest) {
    scene.keyframes.clear();
    setValue(scene, "wind.strength", 0.f);
    setOnSubject(scene, "model.clip", std::string("none"));
    setOnLayers(scene, kSubject, "fur.collide", false);
    setOnLayers(scene, kSubject, "fur.gravity", 0.f);
    for (const char* key : {"model.spin", "model.bob", "sway.amplitude"}) {
      setOnSubject(scene, key, 0.f);
    }
  }
  return scene;
}

ExportPlan planExport(const Stage& stage, ExportWhat kind, const ExportRequest& request,
                      int frame) {
  const ExportSettings& settings = stage.scene().settings.exports;
  const ObjectSettings subject = objectSettings(stage.scene(), kSubject);
  const std::string extension = extensionOf(request.path);
  ExportPlan plan{.frames = exportFrames(request)};
  plan.contents = {.path = numberedPath(request.path, frame),
                   .model = stage.assets()[kSubject].model,
                   .image = stage.assets()[kSubject].image,
                   .tint = subject.surface.tint.linear(),
                   .body = !hasStrands(kind) ||
                           (settings.body && stage.assets()[kSubject].model->groomFile.empty() &&
                            (extension == ".usda" || extension == ".glb")),
                   .frames = isNumbered(request.path) ? 1 : plan.frames,
                   .fps = request.fps};
  if (!hasStrands(kind) && !plan.contents.model->groomFile.empty()) {
    fail("{}: the groom has no body. Set export.what=strands.", request.path);
  }
  if (isBake(kind)) planLoop(stage, request, plan);
  if (hasStrands(kind)) planStrands(stage, request, frame, plan);
  if (kind == ExportWhat::Game) sampleForGame(stage, plan.contents.groups);
  planSpace(stage, kind, subject.model, plan);
  planRig(stage, kind, subject.model, plan);

  constexpr std::size_t kMaxVertexFrames = 40'000'000;  // a gigabyte, which waits in memory
  const std::size_t vertices = plan.contents.model->vertices.size();
  if ((plan.contents.body || plan.contents.coatChanges) &&
      vertices * plan.contents.frames > kMaxVertexFrames) {
    fail(
        "{}: {} frames of {} vertices are too many; the most is {} in all. Lower --duration or "
        "--fps.",
        request.path, plan.contents.frames, vertices, kMaxVertexFrames);
  }
  return plan;
}

void failWithoutStrands(const std::string& path) {
  fail(
      "{}: the subject has no strands. Check fur.count, fur.length, fur.width, fur.mask and "
      "fur.visible, or set "
      "export.what=surface.",
      path);
}

std::unique_ptr<ExportWriter> openWriter(const ExportPlan& plan, ExportWhat kind,
                                         const ExportSettings& settings, FileBatch& files) {
  const ExportContents& contents = plan.contents;
  if (kind == ExportWhat::Game) return gameWriter(contents, settings, files);
  if (isBake(kind)) {
    return loopCloser((kind == ExportWhat::Vat ? vatWriter : glbWriter)(contents, files),
                      contents.frames, plan.fade);
  }
  const std::string extension = extensionOf(contents.path);
  if (extension == ".hair") return hairWriter(contents, files);
  if (extension == ".obj") return objWriter(contents, files);
  if (extension == ".usda") return usdWriter(contents, files);
  if (!contents.coatChanges || contents.frames == 1) return glbWriter(contents, files);
  return strandPadder(glbWriter(contents, files), contents);
}

}  // namespace pelage
