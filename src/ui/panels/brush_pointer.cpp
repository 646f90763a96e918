// What the pointer does in the view while it holds a brush.
#include <GLFW/glfw3.h>

#include <glm/gtc/constants.hpp>

#include "groom/rest_surface.h"
#include "ui/gui/gui.h"
#include "ui/gui/theme.h"
#include "ui/panels/viewport.h"

namespace pelage {
namespace {

constexpr ImU32 kCursorFaint = IM_COL32(255, 255, 255, 110);

void cursorLine(const std::vector<ImVec2>& points, ImDrawFlags flags, ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto count = static_cast<int>(points.size());
  if (colour != kCursorFaint) {
    list.AddPolyline(points.data(), count, theme::kOutline, flags, 0.16f * ImGui::GetFontSize());
  }
  list.AddPolyline(points.data(), count, colour, flags, 0.07f * ImGui::GetFontSize());
}

void drawRing(const BrushRing& ring, const Projection& projection, const Area& view, float core,
              ImU32 colour) {
  constexpr int kSides = 48;
  constexpr float kStem = 0.5f;  // radii, along the normal
  if (ring.normal == glm::vec3(0)) return;
  const auto draw = [&](const std::vector<glm::vec3>& places, ImDrawFlags flags, ImU32 ink) {
    std::vector<ImVec2> points;
    for (const glm::vec3 place : places) {
      const std::optional<glm::vec2> point = projection.pointOf(ring.centre + ring.radius * place);
      if (!point) return;
      points.push_back(toGui(view.placeOf(*point)));
    }
    cursorLine(points, flags, ink);
  };
  const glm::vec3 x = anyPerpendicular(ring.normal);
  const auto circle = [&](float share) {
    std::vector<glm::vec3> places(kSides);
    for (int i = 0; i < kSides; ++i) {
      const float angle = glm::two_pi<float>() * static_cast<float>(i) / kSides;
      places[i] = share * (std::cos(angle) * x + std::sin(angle) * glm::cross(ring.normal, x));
    }
    return places;
  };
  draw(circle(1), ImDrawFlags_Closed, colour);
  draw(circle(core), ImDrawFlags_Closed, kCursorFaint);
  draw({glm::vec3(0), kStem * ring.normal}, ImDrawFlags_None, colour);
}

void drawSwatch(glm::vec2 centre, Colour colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircleFilled(toGui(centre), lines(0.34f), theme::kText);
  list.AddCircleFilled(toGui(centre), lines(0.28f),
                       ImColor(colour.srgb.r, colour.srgb.g, colour.srgb.b));
}

}  // namespace

void paintWithPointer(Workspace& workspace, const Area& view, bool justPressed) {
  Session& session = workspace.session;
  const glm::vec2 point = view.pointOf(mousePlace());
  if (workspace.pickingColour) {
    session.act(act::PickColour{point});
    workspace.pickingColour = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    return;
  }
  if (!justPressed) {
    for (const glm::vec2 passed : pointerPath()) session.act(act::Paint{view.pointOf(passed)});
    return;
  }
  // As in Blender, Ctrl counts when the stroke starts.
  BrushOptions options = workspace.editor().brush();
  options.invert = ImGui::GetIO().KeyCtrl;
  if (options != workspace.editor().brush()) session.act(act::UseBrush{options});
  session.act(act::Paint{point});
}

void hoverWithBrush(Workspace& workspace, const Area& view) {
  const ImGuiIO& io = ImGui::GetIO();
  const BrushOptions& brush = workspace.editor().brush();
  const glm::vec2 pointer = mousePlace();
  const glm::vec2 point = view.pointOf(pointer);
  const auto circle = [&](ImU32 colour, float width) {
    ImGui::GetWindowDrawList()->AddCircle(toGui(pointer), brush.radius * view.size().y, colour, 64,
                                          width * ImGui::GetFontSize());
  };
  if (!workspace.tool->paints()) {
    circle(theme::kOutline, 0.16f);
    return circle(theme::kText, 0.07f);
  }
  if (brush.brush == Brush::Colour) {
    if (io.KeyShift && !io.WantTextInput && keyPressed(GLFW_KEY_X)) {
      workspace.session.act(act::PickColour{point});
    }
    drawSwatch(pointer + glm::vec2(lines(1.1f), lines(0.3f)), brush.colour);
  }
  if (workspace.pickingColour) {
    constexpr float kScale = 1.5f;
    return drawIcon(icons::kEyedropper, pointer + lines(0.5f) * glm::vec2(1, -1), theme::kText,
                    kScale);
  }
  const bool inverted = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? brush.invert : io.KeyCtrl;
  const std::vector<BrushRing> rings = workspace.session.brushRings(point);
  if (rings.empty()) circle(kCursorFaint, 0.05f);
  for (std::size_t i = 0; i < rings.size(); ++i) {
    const ImU32 own = inverted ? theme::kDanger : theme::kText;
    drawRing(rings[i], workspace.editor().projection(point), view, 1 - brush.falloff,
             i == 0 ? own : theme::kAccent);
  }
}

}  // namespace pelage
