#include "ui/panels/frame_guide.h"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "settings/tracks.h"
#include "ui/gui/widgets.h"
#include "ui/panels/keying.h"

namespace pelage {
namespace {

std::vector<float> clockRates(const Scene& scene) {
  std::vector<float> rates;
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    const ObjectSettings own = objectSettings(scene, object);
    rates.insert(rates.end(), {own.model.speed, own.model.spin, own.model.bobRate, own.sway.speed});
  }
  return rates;
}

std::optional<Camera> keyedCameraAt(const Workspace& workspace, double time) {
  Settings settings = workspace.scene().settings;
  applyKeyframes(workspace.scene(), time, settings);
  const CameraSettings& camera = settings.camera;
  if (!camera.position || !camera.target) return {};
  const auto degrees = static_cast<float>(std::fmod(turntableRate(settings) * time, 360));
  const glm::vec3 arm = glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0)) *
                        (*camera.position - *camera.target);
  const glm::vec3 target = *camera.target + workspace.editor().stage().followOffset();
  return Camera{target + arm, target, camera.fov};
}

}  // namespace

bool guideShows(const Workspace& workspace) {
  // A live take keeps the shape that it began with.
  if (workspace.session.output().take() != nullptr) return true;
  if (workspace.panelsShown && workspace.tab == Tab::Record) return true;
  return workspace.guideWanted.value_or(workspace.panelsShown && cameraKeyed(workspace.scene()));
}

// In the view a new speed counts from now on, and in a render from time 0.
void FrameGuide::replayClocks(Workspace& workspace) {
  if (std::exchange(openings_, workspace.editor().openings()) != workspace.editor().openings()) {
    rates_ = clockRates(workspace.session.opened());
    wind_ = workspace.session.opened().settings.wind;
  }
  if (ImGui::IsAnyItemActive() || workspace.session.output().take() != nullptr) return;
  std::vector<float> rates = clockRates(workspace.scene());
  if (rates == rates_ && wind_ == workspace.scene().settings.wind) return;
  rates_ = std::move(rates);
  wind_ = workspace.scene().settings.wind;
  workspace.session.act(act::Seek{static_cast<float>(workspace.time())});
}

Area FrameGuide::draw(Workspace& workspace, const Area& view) {
  if (!guideShows(workspace)) return view;
  replayClocks(workspace);
  const RecordSettings& record = workspace.scene().settings.record;
  const glm::vec2 wanted(record.width, record.height);
  const glm::vec2 room = glm::max(view.size() - lines(0.8f), 1.f) / wanted;
  const glm::vec2 size = glm::max(glm::round(wanted * std::min(room.x, room.y)), 1.f);
  const glm::vec2 corner = glm::floor(view.centre() - 0.5f * size);
  const Area picture{corner, corner + size};
  // A free view keeps the shape, to compose the next keyframe in, but is not what is recorded.
  if (workspace.editor().cameraState() == CameraState::Free) return picture;
  ImGui::GetBackgroundDrawList()->AddRect(toGui(picture.min - 2.f), toGui(picture.max + 2.f),
                                          theme::kAccent);
  notePlace("frame guide", picture);
  return picture;
}

void drawCameraBadge(Workspace& workspace, const Area& view) {
  constexpr std::array kTitles = {"Scene's camera", "Camera, moved", "Free view"};
  constexpr std::array kHelp = {
      "The view is the scene's camera, which is what is recorded",
      "The camera has no keyframes, so it has come along: this view is what is saved and recorded",
      "You have left the camera to its keyframes: those are what is recorded, and not this view"};
  const CameraState state = workspace.editor().cameraState();
  const auto index = static_cast<std::size_t>(state);
  const ImU32 colour = state == CameraState::Free ? theme::kAccent : theme::kLabel;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(lines(0.3f), lines(0.15f)));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
  beginOverlay("camera", view.min + lines(0.5f), {0, 0});
  ImGui::PopStyleVar(2);
  ImGui::Dummy({lines(0.9f), ImGui::GetFrameHeight()});
  drawIcon(state == CameraState::Free ? tools().front().icon : icons::kCamera,
           Area::ofLastItem().centre(), colour);
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  text(kTitles.at(index), colour);
  notePlace(kTitles.at(index));
  tooltip(kHelp.at(index));
  if (state != CameraState::Scene) {
    ImGui::SameLine();
    if (state == CameraState::Free) {
      if (button("Key##camera", 0, "Key the camera here, at the present time")) {
        keyNow(workspace, std::string(kCameraTracks));
      }
    } else if (button("Keep##camera", 0, "Make this the place that the camera goes back to")) {
      workspace.session.act(act::PlaceCamera());
    }
    ImGui::SameLine(0, lines(0.15f));
    if (button("Back##camera", 0, "Back to the scene's camera (0)"))
      workspace.session.act(act::Home());
  }
  ImGui::End();
}

void drawKeyedCamera(const Workspace& workspace, const Area& picture) {
  const Editor& editor = workspace.editor();
  if (editor.cameraState() != CameraState::Free || !workspace.panelsShown) return;
  const std::optional<Camera> now = keyedCameraAt(workspace, editor.stage().time());
  if (!now) return;
  const Projection view = editor.projection();
  const auto line = [&](glm::vec3 from, glm::vec3 to, ImU32 colour) {
    const auto a = view.pointOf(from);
    const auto b = view.pointOf(to);
    if (!a || !b) return;
    ImGui::GetWindowDrawList()->AddLine(toGui(picture.placeOf(*a)), toGui(picture.placeOf(*b)),
                                        colour, 0.08f * ImGui::GetFontSize());
  };
  constexpr int kPathSteps = 60;
  const double span = timelineSpan(workspace);
  std::optional<Camera> last;
  for (int step = 0; step <= kPathSteps; ++step) {
    const std::optional<Camera> next = keyedCameraAt(workspace, span * step / kPathSteps);
    if (last && next) line(last->position, next->position, theme::kLabel);
    last = next;
  }
  constexpr float kDepthShare = 0.12f;  // of the way to its target
  const RecordSettings& record = workspace.scene().settings.record;
  const glm::vec2 half =
      0.5f * glm::vec2(record.width, record.height) / static_cast<float>(record.height);
  const auto cornerAt = [&](int index) {
    const glm::vec2 sign(index % 4 < 2 ? 1 : -1, (index + 1) % 4 < 2 ? 1 : -1);
    return now->position + kDepthShare * glm::distance(now->position, now->target) *
                               Projection{*now}.rayAt(sign * half).direction;
  };
  for (int index = 0; index < 4; ++index) {
    line(now->position, cornerAt(index), theme::kAccent);
    line(cornerAt(index), cornerAt(index + 1), theme::kAccent);
  }
}

}  // namespace pelage
