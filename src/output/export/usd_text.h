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

// Readers before USD 24.03 take only ASCII identifiers.
std::string usdIdentifier(std::string name);

// Items of arrays, beside numbers and vectors.
struct UsdColour {
  glm::vec3 linear;
};
struct UsdJoints {  // these two are four elements each
  glm::u16vec4 indices;
};
struct UsdWeights {
  glm::vec4 values;
};

// Array attributes in USD's text syntax. Unless it is `animated`, the one sample of a sampled
// attribute is written as a plain value.
class UsdText : public TextFile {
 public:
  UsdText(AtomicFile& file, bool animated) : TextFile(file), animated_(animated) {}

  template <class ItemAt>
  void array(std::string_view declaration, std::string_view interpolation, std::size_t count,
             const ItemAt& itemAt, int elementSize = 1) {
    print("    {} = [", declaration);
    first_ = true;
    items(count, itemAt);
    print("]");
    const std::string size = elementSize > 1 ? fmt::format("; elementSize = {}", elementSize) : "";
    if (!interpolation.empty()) print(" (interpolation = \"{}\"{})", interpolation, size);
    print("\n");
  }

  // An array with a value for each frame.
  template <class FrameAt>
  void sampled(std::string_view declaration, std::size_t frames, const FrameAt& frameAt) {
    beginSampled(declaration);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      beginSample(frame);
      const std::vector<glm::vec3> values = frameAt(frame);
      items(values.size(), [&](std::size_t i) { return values[i]; });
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
    first_ = true;
  }
  void endSample() { print("]{}\n", animated_ ? "," : ""); }
  void endSampled() { print("{}", animated_ ? "    }\n" : ""); }

  template <class ItemAt>
  void items(std::size_t count, const ItemAt& itemAt) {
    constexpr std::size_t kMostNumbers = 4;
    printEach(count, kMostNumbers, [&](TextCursor& out, std::size_t i) {
      if (i > 0 || !first_) out << ',' << ' ';
      put(out, itemAt(i));
    });
    first_ = first_ && count == 0;
  }

 private:
  static void put(TextCursor& out, glm::vec3 v) {
    out << '(' << v.x << ',' << ' ' << v.y << ',' << ' ' << v.z << ')';
  }
  static void put(TextCursor& out, glm::vec2 v) { out << '(' << v.x << ',' << ' ' << v.y << ')'; }
  static void put(TextCursor& out, UsdColour colour) {
    for (int i = 0; i < 3; ++i)
      (i == 0 ? out << '(' : out << ',' << ' ').fraction(colour.linear[i]);
    out << ')';
  }
  static void put(TextCursor& out, UsdJoints joints) {
    for (int i = 0; i < 4; ++i) (i == 0 ? out : out << ',' << ' ') << joints.indices[i];
  }
  static void put(TextCursor& out, UsdWeights weights) {
    for (int i = 0; i < 4; ++i) (i == 0 ? out : out << ',' << ' ').fraction(weights.values[i]);
  }
  template <class Number>
  static void put(TextCursor& out, Number number) {
    out << number;
  }

  bool animated_;
  bool first_ = true;  // the array has no item yet
};

}  // namespace pelage
