#include "ui/panels/gizmo.h"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <glm/gtc/constants.hpp>

#include "ui/gui/gui.h"
#include "ui/gui/widgets.h"
#include "ui/panels/keying.h"

namespace pelage {
namespace {

// Red, green and blue for X, Y and Z, as in every 3D program.
constexpr std::array<ImU32, 3> kAxisColours = {
    IM_COL32(255, 82, 96, 255), IM_COL32(139, 220, 40, 255), IM_COL32(64, 150, 255, 255)};
constexpr std::array<int, 3> kTransformKeys = {GLFW_KEY_G, GLFW_KEY_R, GLFW_KEY_S};

// A handle as it lies in the window: a line, whose last point has the arrowhead or the box.
struct HandleShape {
  GizmoHandle handle;
  std::vector<glm::vec2> points;
};

// In the order in which they take the pointer. Lengths are in radii of the rings.
std::vector<HandleShape> handleShapes(const GizmoFrame& frame, const Projection& view,
                                      const Area& picture) {
  constexpr float kBox = 0.62f;
  constexpr glm::vec2 kArrow{1.15f, 1.7f};
  constexpr glm::vec2 kSizeBox{0.95f, -0.95f};  // in the view
  constexpr int kRingSteps = 48;
  constexpr float kEndOn = 0.96f;  // the cosine within which an axis points at the camera
  if (!view.pointOf(frame.pivot)) return {};
  const float radius = GizmoFrame::kRingRadius * view.spread() * view.depthOf(frame.pivot);
  const auto at = [&](glm::vec3 offset) {
    return picture.placeOf(view.pointOf(frame.pivot + radius * offset).value_or(view.centre));
  };
  const glm::vec3 toCamera = glm::normalize(view.camera.position - frame.pivot);
  const auto endOn = [&](glm::vec3 axis) { return std::abs(glm::dot(axis, toCamera)) > kEndOn; };

  std::vector<HandleShape> shapes = {
      {GizmoHandle::Move, {at({})}},
      {GizmoHandle::Scale, {at({}) + GizmoFrame::kRingRadius * picture.size().y * kSizeBox}}};
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 own = frame.scaleAxes[axis];
    if (!endOn(own)) shapes.push_back({handleFor(TransformKind::Scale, axis), {at(kBox * own)}});
    const glm::vec3 way = glm::mat3(1)[axis];
    if (endOn(way)) continue;
    shapes.push_back(
        {handleFor(TransformKind::Move, axis), {at(kArrow.x * way), at(kArrow.y * way)}});
  }
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 normal = frame.turnAxes[axis];
    const glm::vec3 toward = endOn(normal) ? view.worldFromView()[1] : toCamera;
    const glm::vec3 side = glm::normalize(glm::cross(normal, toward));
    const glm::vec3 front = glm::cross(side, normal);
    // Only the near half, unless it faces the camera.
    const float sweep = glm::pi<float>() * (endOn(normal) ? 2.f : 1.f);
    HandleShape& ring = shapes.emplace_back(HandleShape{handleFor(TransformKind::Turn, axis)});
    for (int step = 0; step <= kRingSteps; ++step) {
      const float angle = sweep * static_cast<float>(step) / kRingSteps;
      ring.points.push_back(at(std::cos(angle) * side + std::sin(angle) * front));
    }
  }
  return shapes;
}

bool liesUnder(const HandleShape& shape, glm::vec2 pointer) {
  if (shape.points.size() == 1) return glm::distance(shape.points[0], pointer) < lines(0.55f);
  for (std::size_t i = 1; i < shape.points.size(); ++i) {
    const glm::vec2 from = shape.points[i - 1];
    const glm::vec2 along = shape.points[i] - from;
    const float share = glm::dot(pointer - from, along) / std::max(glm::dot(along, along), 1e-6f);
    if (glm::distance(from + std::clamp(share, 0.f, 1.f) * along, pointer) < lines(0.4f))
      return true;
  }
  return false;
}

void drawHandle(const HandleShape& shape, ImU32 colour, float grown) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float unit = ImGui::GetFontSize();
  const glm::vec2 end = shape.points.back();
  if (shape.handle == GizmoHandle::Move) {
    return list.AddCircle(toGui(end), 0.4f * unit, colour, 24, 0.12f * unit + 2 * grown);
  }
  if (kindOf(shape.handle) == TransformKind::Scale) {
    const float half = 0.24f * unit + grown;
    return list.AddRectFilled(toGui(end - half), toGui(end + half), colour, 0.06f * unit);
  }
  for (const glm::vec2 point : shape.points) list.PathLineTo(toGui(point));
  list.PathStroke(colour, ImDrawFlags_None, 0.12f * unit + 2 * grown);
  if (kindOf(shape.handle) == TransformKind::Turn || end == shape.points[0]) return;
  const glm::vec2 way = (0.28f * unit + grown) * glm::normalize(end - shape.points[0]);
  const glm::vec2 across(-way.y, way.x);
  list.AddTriangleFilled(toGui(end + 1.6f * way), toGui(end - way + across),
                         toGui(end - way - across), colour);
}

void drawHandles(const std::vector<HandleShape>& shapes, std::optional<GizmoHandle> lit,
                 bool litAlone) {
  for (auto shape = shapes.rbegin(); shape != shapes.rend(); ++shape) {
    if (litAlone && shape->handle != lit && shape->handle != GizmoHandle::Move) continue;
    const std::optional<int> axis = axisOf(shape->handle);
    drawHandle(*shape, theme::kOutline, 0.05f * ImGui::GetFontSize());
    const ImU32 colour = axis ? kAxisColours.at(*axis) : theme::kText;
    drawHandle(*shape, shape->handle == lit ? theme::kAccentHot : colour, 0);
    const glm::vec2 grip = shape->points[shape->points.size() / 2];
    notePlace(formatAction(act::TransformObject{{shape->handle}}), {grip, grip});
  }
}

std::string describeHandle(GizmoHandle handle) {
  constexpr std::array kFree = {"Move over the ground", "Turn about Y", "Resize, with its fur"};
  constexpr std::array kAlong = {"Move along ", "Turn about ", "Stretch along "};
  const auto kind = static_cast<std::size_t>(kindOf(handle));
  const std::optional<int> axis = axisOf(handle);
  return axis ? kAlong.at(kind) + std::string(1, "XYZ"[*axis]) : kFree.at(kind);
}

void drawReadout(const Workspace& workspace, std::size_t object, GizmoHandle handle, bool modal,
                 const Area& picture) {
  const ModelSettings model = modelSettingsAt(workspace.scene(), object, workspace.time());
  const auto three = [](glm::vec3 v, const char* unit) {
    return fmt::format("{:.4g}, {:.4g}, {:.4g} {}", v.x, v.y, v.z, unit);
  };
  const std::array values = {three(model.position, "m"), three(model.rotation, "degrees"),
                             fmt::format("{:.4g} m × {}", model.size, three(model.scale, ""))};
  ImGui::SetNextWindowPos(toGui(picture.at({0.5f, 1}) - glm::vec2(0, lines(0.5f))),
                          ImGuiCond_Always, {0.5f, 1});
  ImGui::BeginTooltip();
  text(fmt::format("{}:  {}", describeHandle(handle),
                   values.at(static_cast<std::size_t>(kindOf(handle)))),
       theme::kText);
  text(modal ? "X, Y or Z for one axis. Ctrl snaps. Click to finish, Esc to cancel."
             : "Ctrl snaps. Esc cancels.",
       theme::kFaint);
  ImGui::EndTooltip();
}

}  // namespace

void Gizmo::begin(Workspace& workspace, Mode mode, GizmoHandle handle, glm::vec2 point) {
  mode_ = mode;
  drag_ = {handle, point};
  workspace.session.act(act::TransformObject{drag_});
}

void Gizmo::follow(Workspace& workspace, glm::vec2 point) {
  const GizmoDrag before = drag_;
  if (mode_ == Mode::Modal) takeModalKeys();
  if (keyPressed(GLFW_KEY_ESCAPE) || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    mode_ = Mode::Finished;
    return workspace.session.act(act::Cancel());
  }
  if (ImGui::IsMousePosValid()) drag_.point = point;
  drag_.snapped = ImGui::GetIO().KeyCtrl;
  if (drag_ != before) workspace.session.act(act::TransformObject{drag_});
  const bool confirmed = ImGui::IsMouseClicked(ImGuiMouseButton_Left) || keyPressed(GLFW_KEY_ENTER);
  if (mode_ == Mode::Modal ? confirmed : !ImGui::IsItemActive()) mode_ = Mode::Finished;
}

void Gizmo::takeModalKeys() {
  for (int index = 0; index < 3; ++index) {
    if (keyPressed(kTransformKeys.at(index)))
      drag_.handle = handleFor(static_cast<TransformKind>(index));
    if (!keyPressed(GLFW_KEY_X + index)) continue;
    const bool again = axisOf(drag_.handle) == index;
    drag_.handle = handleFor(kindOf(drag_.handle), again ? std::nullopt : std::optional(index));
  }
}

bool Gizmo::work(Workspace& workspace, const Area& picture) {
  const ImGuiIO& io = ImGui::GetIO();
  const glm::vec2 pointer = mousePlace();
  const glm::vec2 point = picture.pointOf(pointer);
  const bool offered = workspace.tool->kind == Tool::Kind::Orbit && !workspace.pickingFocus;
  const bool hovered = ImGui::IsItemHovered();
  const bool pressed = offered && ImGui::IsItemActivated() && !io.KeyShift && !io.KeyAlt &&
                       ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const std::optional<std::size_t> object = offered ? workspace.selected() : std::nullopt;
  std::vector<HandleShape> shapes;
  if (object && workspace.panelsShown) {
    const Editor& editor = workspace.editor();
    shapes = handleShapes(gizmoFrame(editor.scene(), editor.stage(), *object), editor.projection(),
                          picture);
  }
  const auto under = std::ranges::find_if(
      shapes, [&](const HandleShape& shape) { return hovered && liesUnder(shape, pointer); });

  if (!object && (mode_ == Mode::Dragging || mode_ == Mode::Modal)) mode_ = Mode::Finished;
  if (mode_ == Mode::Dragging || mode_ == Mode::Modal) {
    follow(workspace, point);
  } else if (mode_ == Mode::Clicking) {
    if (glm::distance(pointer, fromGui(io.MouseClickedPos[0])) > lines(0.2f)) {
      mode_ = Mode::Idle;
    } else if (!ImGui::IsItemActive()) {
      workspace.session.act(act::Select{point});
      mode_ = Mode::Finished;
    }
  } else if (pressed && under != shapes.end()) {
    begin(workspace, Mode::Dragging, under->handle, point);
  } else if (pressed && !io.KeyCtrl) {
    mode_ = Mode::Clicking;
  } else if (object && hovered && !ImGui::IsItemActive()) {
    for (std::size_t kind = 0; kind < kTransformKeys.size(); ++kind) {
      if (!plainKeyPressed(kTransformKeys.at(kind))) continue;
      begin(workspace, Mode::Modal, handleFor(static_cast<TransformKind>(kind)), point);
    }
  }

  const bool taken = mode_ != Mode::Idle;
  if (mode_ == Mode::Finished && !ImGui::IsItemActive()) mode_ = Mode::Idle;
  workspace.transforming = mode_ == Mode::Dragging || mode_ == Mode::Modal;
  if (hovered && !workspace.transforming && plainKeyPressed(GLFW_KEY_I)) keySelection(workspace);
  workspace.gizmoTakesKeys = object && hovered;
  if (workspace.transforming) {
    drawHandles(shapes, drag_.handle, true);
    drawReadout(workspace, workspace.selectedOrSubject(), drag_.handle, mode_ == Mode::Modal,
                picture);
  } else if (under != shapes.end() && !ImGui::IsItemActive()) {
    drawHandles(shapes, under->handle, false);
    tooltip(describeHandle(under->handle));
  } else {
    drawHandles(shapes, {}, false);
  }
  return taken;
}

}  // namespace pelage
