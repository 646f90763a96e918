#include "ui/window.h"

#include <GLFW/glfw3.h>

#include <utility>

#include "core/error.h"
#include "core/interrupt.h"
#include "gpu/context.h"
#include "gpu/screen.h"
#include "gpu/sync.h"
#include "stage/programs.h"
#include "ui/gui/gui.h"
#include "ui/gui/widgets.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/frame_guide.h"
#include "ui/panels/keying.h"
#include "ui/panels/menu_bar.h"
#include "ui/panels/overlays.h"
#include "ui/panels/side_panel.h"
#include "ui/panels/timeline.h"
#include "ui/panels/viewport.h"

namespace pelage {
namespace {

constexpr glm::ivec2 kUsualWindow{1600, 900};
constexpr glm::ivec2 kSmallestWindow{320, 240};
// Dear ImGui takes a few frames to size a window and to move the focus.
constexpr int kFramesToSettle = 4;

std::vector<std::string> droppedFiles;

glm::ivec2 checkedWindowSize(const WindowOptions& options) {
  constexpr int kLargestSide = 16384;
  const glm::ivec2 size = options.size.value_or(kUsualWindow);
  if (glm::clamp(size, kSmallestWindow, glm::ivec2(kLargestSide)) != size) {
    fail("--size {}x{}: a window is at least {}x{}, and at most {} a side", size.x, size.y,
         kSmallestWindow.x, kSmallestWindow.y, kLargestSide);
  }
  return size;
}

void fitToMonitor(GLFWwindow* window) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return;
  glm::ivec2 room(0);
  glm::ivec2 size(0);
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  glfwGetWindowSize(window, &size.x, &size.y);
  size = glm::max(glm::min(size, room * 94 / 100), kSmallestWindow);
  glfwSetWindowSize(window, size.x, size.y);
}

}  // namespace

// What lasts only as long as the GL context.
struct Window::State {
  Context context;
  GLFWwindow* window = context.window();
  Gui gui{window};
  Session* session = nullptr;

  Viewport viewport;
  FrameGuide guide;
  Timeline timeline;
  SidePanel sidePanel;
  FileBrowser browser;
  FrameTimes times;
  Texture slowPicture;  // a copy of the last one, if it was slow to draw

  std::string title;
  double lastFrame = 0;  // s
  int quietFrames = 0;   // in a row, with no input

  explicit State(const WindowOptions& options)
      : context(checkedWindowSize(options), "Pelage", options.debug) {
    glfwSetWindowSizeLimits(window, kSmallestWindow.x, kSmallestWindow.y, GLFW_DONT_CARE,
                            GLFW_DONT_CARE);
    if (!options.size) fitToMonitor(window);
    glfwSetDropCallback(window, [](GLFWwindow* /*window*/, int count, const char** paths) {
      droppedFiles.assign(paths, paths + count);
    });
    glfwSwapInterval(1);
  }

  void showWaiting(const std::string& words) {
    glfwWaitEventsTimeout(0.01);
    gui.beginFrame();
    beginOverlay("loading", 0.5f * fromGui(ImGui::GetIO().DisplaySize), {0.5f, 0.5f});
    drawSpinner();
    text(words, theme::kText);
    ImGui::End();
    gui.endFrame();
    glfwSwapBuffers(window);
  }

  LoadedScene awaitFirstScene(Loader& loader, const std::string& input) {
    // It takes a frame to find its size.
    while (ImGui::GetFrameCount() < 2) showWaiting("Loading " + input);
    const std::vector<ProgramName> forAnyScene = usualPrograms({});
    while (!loader.ready()) {
      compileAhead(forAnyScene);
      showWaiting("Loading " + input);
    }
    LoadedScene loaded = loader.take();
    const std::vector<ProgramName> programs = usualPrograms(loaded.assets);
    for (float share = 0;
         glfwWindowShouldClose(window) == 0 && (share = compileAhead(programs)) < 1;) {
      showWaiting(fmt::format("Preparing shaders: {:.0f}%", 100 * share));
    }
    return loaded;
  }

  bool minimised() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(window, &size.x, &size.y);
    return size.x == 0 || size.y == 0 || glfwGetWindowAttrib(window, GLFW_ICONIFIED) != 0;
  }

  bool settled() const { return quietFrames >= kFramesToSettle && !session->editor().loading(); }

  // With nothing moving, it sleeps.
  void takeEvents() {
    constexpr double kIdleWait = 0.1;  // s
    const bool still = settled() && !session->editor().changing();
    const bool working = session->output().busy() && session->output().take() == nullptr;
    const bool idle = (still || minimised()) && !working;
    idle ? glfwWaitEventsTimeout(kIdleWait) : glfwPollEvents();
    const bool active = gui.inputWaiting() || !droppedFiles.empty() || session->editor().loading();
    quietFrames = active ? 0 : std::min(quietFrames + 1, kFramesToSettle);
    if (glfwWindowShouldClose(window) != 0) {
      glfwSetWindowShouldClose(window, GLFW_FALSE);
      session->quit();
    }
    if (!droppedFiles.empty()) session->drop(std::exchange(droppedFiles, {}));
  }

  // Returns what is left for the picture.
  Area drawPanels(Workspace& w) {
    const glm::vec2 screen = fromGui(ImGui::GetIO().DisplaySize);
    Area view{{0, 0}, screen};
    if (w.panelsShown) {
      view.min = {lines(2), drawMenuBar(w)};
      view.max -=
          glm::vec2(std::min(lines(16.5f), std::floor(0.5f * screen.x)), timeline.height(w));
      view.max = glm::max(view.max, view.min + 1.f);
      sidePanel.draw(w, {view.at({1, 0}), screen});
      timeline.draw(w, {{0, view.max.y}, {view.max.x, screen.y}});
      drawToolbar(w, {{0, view.min.y}, view.at({0, 1})});
      if (w.timesShown && view.size().x > lines(20)) times.draw(w, view);
      drawCameraBadge(w, view);
    }
    const Area picture = guide.draw(w, view);
    viewport.draw(w, view, picture);
    drawAddMenu(w);
    drawActivity(*session, view);
    drawNotices(session->notices, view);
    drawHelp(w, view);
    return picture;
  }

  void draw(Workspace& w, double seconds) {
    gui.beginFrame();
    takeShortcuts(w);
    loopKeyedShot(w);
    const Area view = drawPanels(w);
    browser.draw(*session);
    drawQuestion(*session);
    if (!ImGui::IsAnyItemActive() && !w.transforming) session->release();

    const bool holding = holdsPicture();
    const Editor& editor = w.editor();
    const bool fresh = !holding && (editor.changing() || editor.needsDrawing() || editor.loading());
    const Texture* picture = session->advance(seconds, !holding);
    if (const Texture* shown = holding ? &slowPicture : picture) {
      ImGui::GetBackgroundDrawList()->AddImage(textureId(*shown), toGui(view.min), toGui(view.max));
    }
    gui.endFrame();
    glfwSwapBuffers(window);
    if (fresh) noteFreshPicture(picture, glfwGetTime() - lastFrame);
  }

  // Where pictures are slow to draw, menus, typing and a backlog of input do not wait for them.
  bool holdsPicture() const {
    const bool inMenu =
        ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && !ImGui::IsAnyMouseDown();
    return slowPicture.id() != 0 && session->output().take() == nullptr &&
           (gui.inputWaiting() || inMenu || ImGui::GetIO().WantTextInput);
  }

  void noteFreshPicture(const Texture* picture, double seconds) {
    constexpr double kSlow = 0.1;  // s
    times.add(seconds);
    slowPicture = {};
    if (picture == nullptr || seconds < kSlow) return;
    slowPicture = Texture(GL_RGBA8, picture->size());
    copyPicture(*picture, slowPicture, {0, 0}, picture->size());
  }

  void showTitle() {
    const std::string wanted =
        fmt::format("{}{} - Pelage", session->name(), session->editor().unsaved() ? "*" : "");
    if (std::exchange(title, wanted) != wanted) glfwSetWindowTitle(window, title.c_str());
  }
};

Window::Window(const WindowOptions& options) : options_(options) {
  Loader loader;
  loader.start(loadingOf(options.input, options.assignments));
  state_ = std::make_unique<State>(options);
  State& s = *state_;
  glfwShowWindow(s.window);
  session_ = std::make_unique<Session>(s.awaitFirstScene(loader, options.input), options.input,
                                       options.actionLog);
  workspace_ = std::make_unique<Workspace>(Workspace{*session_});
  s.session = session_.get();
  s.lastFrame = glfwGetTime();
}

Window::~Window() = default;

bool Window::frame() {
  State& s = *state_;
  try {
    s.takeEvents();
    const double now = glfwGetTime();
    const double seconds = now - std::exchange(s.lastFrame, now);
    if (s.minimised()) {
      session_->advance(seconds, false);
    } else {
      s.draw(*workspace_, seconds);
    }
    s.showTitle();
    throwIfGpuLost();
  } catch (const GpuLost&) {
    if (!session_->finished()) session_->surviveReset([this] { reopen(); });
  }
  return !session_->finished();
}

// A lost context stays lost, and GLFW ties one to its window.
void Window::reopen() {
  // A scene that resets the GPU at every quality would otherwise take the desktop with it.
  constexpr std::size_t kMostResetsPerMinute = 2;
  const auto now = std::chrono::steady_clock::now();
  std::erase_if(resets_, [&](auto then) { return now - then > std::chrono::minutes(1); });
  resets_.push_back(now);
  if (resets_.size() > kMostResetsPerMinute) fail("it is reset again and again");

  glm::ivec2 corner(0);
  glm::ivec2 size(0);
  glfwGetWindowPos(state_->window, &corner.x, &corner.y);
  glfwGetWindowSize(state_->window, &size.x, &size.y);
  const bool placed = !state_->minimised();
  state_.reset();
  state_ = std::make_unique<State>(options_);
  State& s = *state_;
  if (placed) glfwSetWindowMonitor(s.window, nullptr, corner.x, corner.y, size.x, size.y, 0);
  glfwShowWindow(s.window);
  s.session = session_.get();
  s.lastFrame = glfwGetTime();
}

bool Window::settled() const {
  return state_->settled();
}

Session& Window::session() {
  return *session_;
}

void runWindow(const WindowOptions& options) {
  Window window(options);
  // Ending by unwinding removes a job's partial files, and leaves the copy of unsaved work.
  catchInterrupts();
  while (window.frame()) throwIfInterrupted();
}

}  // namespace pelage
