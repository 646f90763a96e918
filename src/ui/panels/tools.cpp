#include "ui/panels/tools.h"

#include <algorithm>

namespace pelage {
namespace {

// Strands on a strip of skin.
void drawFur(const Pen& pen, std::initializer_list<float> roots, float top) {
  for (const float x : roots) pen.curve({x, 7}, {x - 0.5f, top + 3}, {x + 2, top});
  pen.line({{-7, 7}, {7, 7}});
}

constexpr Tool brushTool(Brush brush, const char* name, const char* help, Icon icon) {
  return {name, help, icon, Tool::Kind::Paint, brush};
}

constexpr Tool otherTool(Tool::Kind kind, const char* name, const char* help, Icon icon) {
  return {name, help, icon, kind};
}

constexpr Tool kTools[] = {
    otherTool(Tool::Kind::Orbit, "Orbit",
              "Drag to circle the scene. Click an object to select and place it",
              [](const Pen& pen) {
                pen.arc({0, 0}, 6, -40, 255);
                pen.arrowhead({2, -6}, {1, 0});
                pen.arc({0, 0}, 1.2f, 0, 360);
              }),
    brushTool(Brush::Grow, "Grow", "Grow fur where it is shaved or bald",
              [](const Pen& pen) {
                drawFur(pen, {-6, -2.5f, 1, 4.5f}, -5);
              }),
    brushTool(Brush::Shave, "Shave", "Thin the fur, down to bare skin",
              [](const Pen& pen) {
                drawFur(pen, {-6}, -5);
                pen.line({{-1, -3}, {6, 4}});
                pen.line({{6, -3}, {-1, 4}});
              }),
    brushTool(Brush::Lengthen, "Lengthen", "Make the fur longer",
              [](const Pen& pen) {
                drawFur(pen, {-6, -2.5f}, -7);
                pen.line({{4.5f, -4}, {4.5f, 2}});
                pen.arrowhead({4.5f, -7}, {0, -1});
              }),
    brushTool(Brush::Shorten, "Shorten", "Make the fur shorter",
              [](const Pen& pen) {
                drawFur(pen, {-6, -2.5f}, 1);
                pen.line({{4.5f, -4}, {4.5f, 2}});
                pen.arrowhead({4.5f, 5}, {0, 1});
              }),
    brushTool(Brush::Comb, "Comb", "Lay the fur along the stroke",
              [](const Pen& pen) {
                pen.box({-7, -5}, {7, -2});
                for (const float x : {-6.3f, -3.15f, 0.f, 3.15f, 6.3f}) pen.line({{x, -2}, {x, 5}});
              }),
    otherTool(Tool::Kind::Drag, "Drag", "Pull the model about; it glides home when let go",
              [](const Pen& pen) {
                for (const glm::vec2 way : {glm::vec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
                  pen.line({{0, 0}, 5.f * way});
                  pen.arrowhead(8.f * way, way);
                }
              }),
    otherTool(Tool::Kind::Blow, "Blow", "Hold the button to blow at the pointer",
              [](const Pen& pen) {
                pen.line({{-7, -2.5f}, {1, -2.5f}});
                pen.arc({1, -4.8f}, 2.3f, 90, -160);
                pen.line({{-7, 0.7f}, {7, 0.7f}});
                pen.line({{-7, 3.8f}, {-1, 3.8f}});
                pen.arc({-1, 5.6f}, 1.8f, -90, 160);
              }),
    brushTool(
        Brush::Colour, "Colour", "Dye the fur. Ctrl washes it out; Shift+X picks a colour",
        [](const Pen& pen) {
          pen.fill({{0, -7}, {4, 0}, {4.5f, 3}, {3, 6}, {0, 7}, {-3, 6}, {-4.5f, 3}, {-4, 0}});
        }),
    brushTool(Brush::Puff, "Puff", "Stand the fur up. Ctrl lays it flat",
              [](const Pen& pen) {
                for (const float x : {-1.f, -0.5f, 0.f, 0.5f, 1.f}) {
                  pen.curve({2.5f * x, 7}, {3 * x, 0}, {7 * x, -7 + 6 * x * x});
                }
              }),
    brushTool(Brush::Clump, "Clump", "Gather the fur into locks. Ctrl loosens it",
              [](const Pen& pen) {
                for (const float x : {-6.f, -2.f, 2.f, 6.f})
                  pen.curve({x, 7}, {0.2f * x, 2}, {0, -7});
              }),
    brushTool(Brush::Curl, "Curl", "Curl the fur. Ctrl straightens it",
              [](const Pen& pen) {
                pen.arc({0, 0}, 6.5f, 90, 270);
                pen.arc({0, -1.5f}, 5, -90, 90);
                pen.arc({0, 0.5f}, 3, 90, 270);
                pen.arc({0, -1}, 1.5f, -90, 90);
              }),
    brushTool(Brush::Cut, "Cut", "Trim the fur to one length. Ctrl lets it grow out",
              [](const Pen& pen) {
                for (const float side : {-1.f, 1.f}) {
                  pen.arc({3.8f * side, 4.8f}, 2.2f, 0, 360);
                  pen.line({{2.6f * side, 3}, {-3.5f * side, -7}});
                }
              }),
    brushTool(Brush::Smooth, "Smooth", "Even out length, comb and style. Ctrl sharpens them",
              [](const Pen& pen) {
                pen.line({{-7, -2}, {-4.2f, -6}, {-1.4f, -2}, {1.4f, -6}, {4.2f, -2}, {7, -6}});
                pen.curve({-7, 5.5f}, {0, 0.5f}, {7, 5.5f});
              }),
    brushTool(Brush::Erase, "Erase", "Take all paint off the fur",
              [](const Pen& pen) {
                pen.fill({{2, -7}, {7, -2}, {2, 3}, {-3, -2}});
                pen.line({{-3, -2}, {-7, 2}, {-3, 6}, {-1, 6}, {2, 3}});
                pen.line({{-1, 6}, {7, 6}});
              }),
    brushTool(Brush::Pin, "Pin", "Hold the surface still in the wind. Ctrl frees it",
              [](const Pen& pen) {
                pen.box({-2.5f, -7}, {2.5f, -1});
                pen.box({-5, -1}, {5, 1.2f});
                pen.line({{0, 1}, {0, 7.5f}});
              }),
};

}  // namespace

std::span<const Tool> tools() {
  return kTools;
}

const Tool& toolFor(Brush brush) {
  return *std::ranges::find_if(kTools, [&](const Tool& tool) { return tool.paints(brush); });
}

}  // namespace pelage
