#include "desktop.h"

#include <thread>

#include "core/files.h"
#include "core/platform.h"
#include "core/text.h"
#include "support/test_files.h"

// Last, as its macros take ordinary words.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#undef Bool
#undef None

namespace pelage {

bool eventually(const std::function<bool()>& done) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!done()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

struct Desktop::State {
  TempFolder folder;
  std::string numberFile = folder.write("display", "");
  // It ends with its last client, so it never outlives a test that crashes.
  Child server{{"sh", "-c",
                R"(exec Xvfb -displayfd 1 -terminate -nolisten tcp -screen 0 1400x1200x24 >"$0")",
                numberFile}};
  Display* display = nullptr;

  Atom atom(const char* name) const { return XInternAtom(display, name, False); }

  std::string titleOf(::Window window) const {
    // WM_NAME cannot hold every title.
    XTextProperty name{};
    XGetTextProperty(display, window, &name, atom("_NET_WM_NAME"));
    std::string title = name.value != nullptr ? reinterpret_cast<const char*>(name.value) : "";
    XFree(name.value);
    return title;
  }

  ::Window window() const {
    ::Window root = 0;
    ::Window parent = 0;
    ::Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    ::Window found = 0;
    for (const ::Window child : std::span(children, count)) {
      if (titleOf(child).ends_with("Pelage")) found = child;
    }
    XFree(children);
    return found;
  }

  void setText(::Window window, Atom property, Atom type, const std::string& text) const {
    XChangeProperty(display, window, property, type, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(text.data()),
                    static_cast<int>(text.size()));
  }

  void send(const char* message, const std::array<unsigned long, 5>& words) const {
    XEvent event{};
    event.xclient = {
        .type = ClientMessage, .window = window(), .message_type = atom(message), .format = 32};
    std::ranges::copy(words, event.xclient.data.l);
    XSendEvent(display, event.xclient.window, False, 0, &event);
  }
};

Desktop::Desktop(int scale) : state_(std::make_unique<State>()) {
  State& s = *state_;
  if (!eventually([&] { return readFile(s.numberFile).ends_with('\n'); })) {
    fail("Xvfb did not start: {}", s.server.finish().errors);
  }
  setenv("DISPLAY", fmt::format(":{}", trimmed(readFile(s.numberFile))).c_str(), 1);
  unsetenv("WAYLAND_DISPLAY");
  s.display = XOpenDisplay(nullptr);
  if (s.display == nullptr) fail("Xvfb takes no connection");
  // A window may go between being listed and being asked its name.
  XSetErrorHandler([](Display* /*display*/, XErrorEvent* /*error*/) { return 0; });
  s.setText(DefaultRootWindow(s.display), XA_RESOURCE_MANAGER, XA_STRING,
            fmt::format("Xft.dpi: {}\n", 96 * scale));
  XAutoRepeatOff(s.display);
  XSync(s.display, False);
}

Desktop::~Desktop() {
  XCloseDisplay(state_->display);
  state_->server.finish();
  unsetenv("DISPLAY");
}

void Desktop::xdotool(std::vector<std::string> words) {
  words.insert(words.begin(), "xdotool");
  const Child::Result result = Child(words).finish();
  EXPECT_EQ(result.status, 0) << result.errors;
}

void Desktop::point(glm::vec2 at) const {
  xdotool({"mousemove", "--window", std::to_string(state_->window()), fmt::format("{:.0f}", at.x),
           fmt::format("{:.0f}", at.y)});
}

std::string Desktop::title() const {
  const ::Window window = state_->window();
  return window != 0 ? state_->titleOf(window) : "";
}

void Desktop::resize(glm::ivec2 size) const {
  XResizeWindow(state_->display, state_->window(), size.x, size.y);
  XSync(state_->display, False);
}

void Desktop::setMinimised(bool minimised) const {
  const State& s = *state_;
  const std::array<long, 2> status = {minimised ? IconicState : NormalState, 0};
  XChangeProperty(s.display, s.window(), s.atom("WM_STATE"), s.atom("WM_STATE"), 32,
                  PropModeReplace, reinterpret_cast<const unsigned char*>(status.data()), 2);
  (minimised ? XUnmapWindow : XMapWindow)(s.display, s.window());
  XSync(s.display, False);
}

// Version 5 of the XDND protocol.
void Desktop::drop(const std::string& path, const std::function<void()>& frame) const {
  const State& s = *state_;
  const ::Window source =
      XCreateSimpleWindow(s.display, DefaultRootWindow(s.display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(s.display, s.atom("XdndSelection"), source, CurrentTime);
  s.send("XdndEnter", {source, 5UL << 24U, s.atom("text/uri-list")});
  s.send("XdndDrop", {source});
  XEvent event{};
  ASSERT_TRUE(eventually([&] {
    frame();
    return XCheckTypedEvent(s.display, SelectionRequest, &event) != 0;
  }));
  const XSelectionRequestEvent asked = event.xselectionrequest;
  s.setText(asked.requestor, asked.property, asked.target, "file://" + path + "\r\n");
  event.xselection = {.type = SelectionNotify,
                      .requestor = asked.requestor,
                      .selection = asked.selection,
                      .target = asked.target,
                      .property = asked.property};
  XSendEvent(s.display, asked.requestor, False, 0, &event);
  XSync(s.display, False);
}

unsigned Desktop::colourAt(glm::ivec2 at) const {
  XImage* image =
      XGetImage(state_->display, state_->window(), at.x, at.y, 1, 1, AllPlanes, ZPixmap);
  if (image == nullptr) fail("the window does not show {}, {}", at.x, at.y);
  const auto colour = static_cast<unsigned>(XGetPixel(image, 0, 0));
  XDestroyImage(image);
  return colour & 0xffffffU;
}

}  // namespace pelage
