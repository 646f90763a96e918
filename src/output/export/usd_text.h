#pragma once

#include <span>
#include <string>
#include <utility>

#include "core/bounds.h"
#include "output/export/text_file.h"

namespace pelage {

// USD's V runs up the image.
inline glm::vec2 usdUv(glm::vec2 uv) {
  return {uv.x, 1 - uv.y};
}

// Array attributes in USD's text syntax. Unless it is `animated`, the one sample of a sampled
// attribute is written as a plain value.
class UsdText : public TextFile {
 public:
  UsdText(AtomicFile& file, bool animated) : TextFile(file), animated_(animated) {}

  template <class ItemAt>
  void array(std::string_view declaration, std::string_view interpolation, std::size_t count,
             const ItemAt& itemAt) {
    print("    {} = [", declaration);
    separator_ = "";
    for (std::size_t i = 0; i < count; ++i) item(itemAt(i));
    print("]");
    if (!interpolation.empty()) print(" (interpolation = \"{}\")", interpolation);
    print("\n");
  }

  // An array with a value for each frame.
  template <class FrameAt>
  void sampled(std::string_view declaration, std::size_t frames, const FrameAt& frameAt) {
    beginSampled(declaration);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      beginSample(frame);
      for (const glm::vec3& value : frameAt(frame)) item(value);
      endSample();
    }
    endSampled();
  }
  void extent(std::span<const Bounds> frames) {
    sampled("float3[] extent", frames.size(), [&](std::size_t f) {
      return std::vector{frames[f].min, frames[f].max};
    });
  }

  // The same a part at a time.
  void beginSampled(std::string_view declaration) {
    print("    {}{}", declaration, animated_ ? ".timeSamples = {\n" : " = ");
  }
  void beginSample(std::size_t frame) {
    if (animated_) print("      {}: ", frame);
    print("[");
    separator_ = "";
  }
  void endSample() { print("]{}\n", animated_ ? "," : ""); }
  void endSampled() { print("{}", animated_ ? "    }\n" : ""); }

  void item(glm::vec3 v) { print("{}({}, {}, {})", separator(), v.x, v.y, v.z); }
  void item(glm::vec2 v) { print("{}({}, {})", separator(), v.x, v.y); }
  template <class Number>
  void item(Number number) {
    print("{}{}", separator(), number);
  }

 private:
  std::string_view separator() { return std::exchange(separator_, ", "); }

  bool animated_;
  std::string_view separator_;
};

}  // namespace pelage
