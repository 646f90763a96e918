#include "output/export/plan.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/error.h"
#include "core/files.h"
#include "model/animator.h"
#include "model/geometry.h"
#include "output/export/groups.h"
#include "output/export/rig.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "stage/stage.h"

namespace pelage {
namespace {

// glTF is in metres. An engine also wants Y up, where the other exports keep the model's own axes.
void planSpace(const Stage& stage, ExportWhat kind, const ModelSettings& model, ExportPlan& plan) {
  const ExportSettings& settings = stage.scene().settings.exports;
  ExportContents& contents = plan.contents;
  if (settings.space == ExportSpace::Stage) return;
  contents.up = model.up;
  contents.metresPerUnit = settings.unit > 0 ? settings.unit : contents.model->metresPerUnit;
  glm::mat3 exportFromModel(1);
  if (isLoop(kind) || extensionOf(contents.path) == ".glb") {
    exportFromModel *= std::exchange(contents.metresPerUnit, 1);
  }
  if (kind == ExportWhat::Game) {
    exportFromModel = uprightRotation(std::exchange(contents.up, UpAxis::Y)) * exportFromModel;
  }
  plan.exportFromModel = glm::mat4(exportFromModel);
}

void planRig(const Stage& stage, ExportWhat kind, const ModelSettings& settings, ExportPlan& plan) {
  ExportContents& contents = plan.contents;
  const Model& model = *contents.model;
  const std::string extension = extensionOf(contents.path);
  const bool atRest = stage.scene().settings.exports.pose == ExportPose::Rest && !isLoop(kind) &&
                      contents.frames == 1 && (extension == ".glb" || extension == ".usda");
  const bool rigged =
      model.skinJointCount > 0 || !model.clips.empty() || !model.morphWeights.empty();
  if (kind != ExportWhat::Game && !(atRest && rigged)) return;
  contents.rig =
      std::make_shared<ExportRig>(model, Animator(model, settings).poseAt(settings.start),
                                  plan.exportFromModel.value_or(stage.stageFromModel(kSubject)));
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

// A whole number of periods of the clip, or else of the sine, as near as may be to --duration.
double loopSeconds(const Stage& stage, const ExportRequest& request) {
  constexpr double kAperiodicLoop = 4;  // s: long enough for a gust to pass
  ObjectSettings subject = objectSettings(stage.scene(), kSubject);
  applyKeyframes(stage.scene(), kSubject, request.time, subject);
  const SwaySettings sway = inEffect(subject.sway);
  const bool sways = sway.amplitude != 0;
  double period = stage.clipPeriod(kSubject);
  if (!sways && period == 0) {
    fail("{}: the subject neither sways nor plays a clip. Set sway.amplitude above 0.",
         request.path);
  }
  const bool aperiodic =
      sways && (sway.noise > 0 || sway.wind > 0 || sway.ripple > 0 || period > 0);
  if (period == 0 && sway.speed != 0) period = 2 * std::numbers::pi / std::abs(sway.speed);
  if (period == 0) return request.duration.value_or(kAperiodicLoop);
  const double wanted = request.duration.value_or(aperiodic ? kAperiodicLoop : period);
  return period * std::max(1.0, std::round(wanted / period));
}

void planLoop(const Stage& stage, const ExportRequest& request, ExportPlan& plan) {
  constexpr int kMinFrames = 4;
  const double seconds = loopSeconds(stage, request);
  if (seconds * request.fps > kMaxFrames) {
    fail(
        "{}: one round takes {:.4g} s, which is too many frames. Raise sway.speed, or lower --fps.",
        request.path, seconds);
  }
  ExportContents& contents = plan.contents;
  contents.loops = true;
  contents.frames = std::max(kMinFrames, frameCount(seconds, request.fps));
  contents.fps = contents.frames / seconds;
  plan.fade = contents.frames / 2;
  plan.frames = contents.frames + plan.fade;
}

}  // namespace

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
  if (isLoop(kind)) planLoop(stage, request, plan);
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
      "fur.visible, or set export.what=surface.",
      path);
}

std::unique_ptr<ExportWriter> openWriter(const ExportPlan& plan, ExportWhat kind,
                                         const ExportSettings& settings, FileBatch& files) {
  const ExportContents& contents = plan.contents;
  if (kind == ExportWhat::Game) return gameWriter(contents, settings, files);
  if (isLoop(kind)) {
    return loopCrossfader((kind == ExportWhat::Vat ? vatWriter : glbWriter)(contents, files),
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
