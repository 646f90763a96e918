#include "ui/gui/gui.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "core/embedded.h"
#include "gpu/screen.h"
#include "ui/gui/theme.h"

namespace pelage {
namespace {

constexpr float kFontSize = 20;  // window units from line to line, at scale 1

void addFont(float size, const ImWchar* ranges) {
  const std::string_view bytes = findEmbedded("font.otf")->bytes;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.GlyphOffset.y = -std::round(0.06f * size);  // this font sits low in its line
  config.RasterizerMultiply = 1.15f;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it only reads what it does not own
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                             static_cast<int>(bytes.size()), size, &config, ranges);
}

#if IMGUI_VERSION_NUM < 19200
void scaleFont(float monitorScale, float pixelsPerUnit) {
  static constexpr std::array<ImWchar, 3> kEveryGlyph = {0x20, 0xfffd, 0};
  ImGuiIO& io = ImGui::GetIO();
  // The back end's next frame makes them again, with the new glyphs.
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  io.Fonts->Clear();
  addFont(std::round(kFontSize * monitorScale), kEveryGlyph.data());
  io.FontGlobalScale = 1 / pixelsPerUnit;
}
#else
void scaleFont(float monitorScale, float pixelsPerUnit) {
  if (ImGui::GetIO().Fonts->Fonts.empty()) addFont(kFontSize, nullptr);
  ImGui::GetStyle().FontSizeBase = kFontSize;
  ImGui::GetStyle().FontScaleDpi = monitorScale / pixelsPerUnit;
}
#endif

}  // namespace

Gui::Gui(GLFWwindow* window) : window_(window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window, IMGUI_VERSION_NUM >= 18700);
  ImGui_ImplOpenGL3_Init("#version 450");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

// On X11 and Windows a window unit is a pixel, so the layout grows. On Wayland the unit grows.
void Gui::followMonitorScale() {
  glm::vec2 scales(1);
  glm::ivec2 widths(0);
  glfwGetWindowContentScale(window_, &scales.x, nullptr);
  glfwGetFramebufferSize(window_, &widths.x, nullptr);
  glfwGetWindowSize(window_, &widths.y, nullptr);
  if (widths.x > 0 && widths.y > 0) {
    scales.y = std::round(8.f * static_cast<float>(widths.x) / static_cast<float>(widths.y)) / 8;
  }
  scales = glm::clamp(scales, 0.5f, 4.f);
  if (scales == scales_) return;
  scales_ = scales;
  ImGui::GetStyle() = themeStyle(scales.x / scales.y);
  scaleFont(scales.x, scales.y);
}

void Gui::beginFrame() {
  followMonitorScale();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
  input_.feed();
  ImGui::GetIO().UserData = &input_;
#endif
  ImGui::NewFrame();
}

void Gui::endFrame() {
  // Dear ImGui does this itself only along with its keyboard navigation, which would take our keys.
  const ImVector<ImGuiPopupData>& popups = ImGui::GetCurrentContext()->OpenPopupStack;
  if (keyPressed(GLFW_KEY_ESCAPE) && !popups.empty() &&
      popups.back().Window != ImGui::GetTopMostPopupModal()) {
    ImGui::ClosePopupToLevel(popups.size() - 1, true);
  }
  ImGui::Render();
  const ImVec4 canvas = ImGui::ColorConvertU32ToFloat4(theme::kCanvas);
  drawToWindow({canvas.x, canvas.y, canvas.z},
               [] { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); });
}

#if IMGUI_VERSION_NUM < 18700
bool Gui::inputWaiting() const {
  return !input_.empty();
}

std::vector<glm::vec2> pointerPath() {
  return static_cast<const InputQueue*>(ImGui::GetIO().UserData)->path();
}

bool keyPressed(int key, bool repeat) {
  return ImGui::IsKeyPressed(key, repeat);
}
#else
bool Gui::inputWaiting() const {
  return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

std::vector<glm::vec2> pointerPath() {
  std::vector<glm::vec2> path;
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    if (event.Type != ImGuiInputEventType_MousePos) continue;
    const ImVec2 place(event.MousePos.PosX, event.MousePos.PosY);
    if (ImGui::IsMousePosValid(&place)) path.emplace_back(place.x, place.y);
  }
  return path;
}

bool keyPressed(int key, bool repeat) {
  struct Run {
    int first, last;
    ImGuiKey named;
  };
  static constexpr std::array kRuns = {
      Run{GLFW_KEY_A, GLFW_KEY_Z, ImGuiKey_A},
      Run{GLFW_KEY_0, GLFW_KEY_9, ImGuiKey_0},
      Run{GLFW_KEY_F1, GLFW_KEY_F12, ImGuiKey_F1},
      Run{GLFW_KEY_SPACE, GLFW_KEY_SPACE, ImGuiKey_Space},
      Run{GLFW_KEY_PERIOD, GLFW_KEY_PERIOD, ImGuiKey_Period},
      Run{GLFW_KEY_DELETE, GLFW_KEY_DELETE, ImGuiKey_Delete},
      Run{GLFW_KEY_HOME, GLFW_KEY_HOME, ImGuiKey_Home},
      Run{GLFW_KEY_LEFT, GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
      Run{GLFW_KEY_RIGHT, GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
      Run{GLFW_KEY_UP, GLFW_KEY_UP, ImGuiKey_UpArrow},
      Run{GLFW_KEY_DOWN, GLFW_KEY_DOWN, ImGuiKey_DownArrow},
      Run{GLFW_KEY_TAB, GLFW_KEY_TAB, ImGuiKey_Tab},
      Run{GLFW_KEY_ENTER, GLFW_KEY_ENTER, ImGuiKey_Enter},
      Run{GLFW_KEY_ESCAPE, GLFW_KEY_ESCAPE, ImGuiKey_Escape},
      Run{GLFW_KEY_LEFT_BRACKET, GLFW_KEY_LEFT_BRACKET, ImGuiKey_LeftBracket},
      Run{GLFW_KEY_RIGHT_BRACKET, GLFW_KEY_RIGHT_BRACKET, ImGuiKey_RightBracket}};
  const auto run =
      std::ranges::find_if(kRuns, [&](Run each) { return key >= each.first && key <= each.last; });
  assert(run != kRuns.end());
  return ImGui::IsKeyPressed(static_cast<ImGuiKey>(run->named + key - run->first), repeat);
}
#endif

bool plainKeyPressed(int key) {
  const ImGuiIO& io = ImGui::GetIO();
  return !io.WantTextInput && !io.KeyCtrl && !io.KeyShift && !io.KeyAlt && keyPressed(key);
}

ImTextureID textureId(const Texture& texture) {
  return std::bit_cast<ImTextureID>(std::uint64_t{texture.id()});
}

}  // namespace pelage
