#include "output/label.h"

#include <stb_truetype.h>

#include <cmath>
#include <vector>

#include "core/embedded.h"
#include "core/error.h"
#include "core/utf8.h"

namespace pelage {
namespace {

const stbtt_fontinfo& labelFont() {
  static const stbtt_fontinfo font = [] {
    stbtt_fontinfo info{};
    const std::string_view bytes = findEmbedded("font.otf")->bytes;
    stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(bytes.data()), 0);
    return info;
  }();
  return font;
}

// Control characters are drawn as spaces.
bool canDraw(char32_t point) {
  return point < U' ' || stbtt_FindGlyphIndex(&labelFont(), static_cast<int>(point)) != 0;
}

// What the font lacks is spelled out, as a scene file may spell it. A path or a part's name can get
// here unchecked.
std::u32string codePointsOf(std::string_view text) {
  constexpr std::size_t kMaxLength = 400;
  std::u32string points;
  while (!text.empty() && points.size() < kMaxLength) {
    const char32_t point = takeCharacter(text).value_or(U'?');
    if (canDraw(point)) {
      points += std::max(point, U' ');
    } else {
      const std::string escape = fmt::format("\\u{:04X}", static_cast<std::uint32_t>(point));
      points.append(escape.begin(), escape.end());
    }
  }
  return points;
}

// In ems.
float advanceOf(char32_t point) {
  int advance = 0;
  stbtt_GetCodepointHMetrics(&labelFont(), static_cast<int>(point), &advance, nullptr);
  return static_cast<float>(advance) * stbtt_ScaleForMappingEmToPixels(&labelFont(), 1);
}

struct TextLine {
  std::u32string points;
  float em = 0;        // pixels
  float baseline = 0;  // pixels from the label's top

  float width() const {
    float ems = 0;
    for (const char32_t point : points) ems += advanceOf(point);
    return ems * em;
  }
};

TextLine fitLine(const std::string& text, float em, float width) {
  constexpr float kSmallest = 0.6f;
  TextLine line{codePointsOf(text), em};
  if (line.width() <= width) return line;
  line.em *= std::max(kSmallest, 0.999f * width / line.width());
  while (line.points.size() > 1 && line.width() > width) {
    line.points.pop_back();
    line.points.back() = U'…';
  }
  return line;
}

// Adds the line's coverage to `coverage`.
void rasteriseLine(const TextLine& line, float left, glm::ivec2 size,
                   std::vector<float>& coverage) {
  const float scale = stbtt_ScaleForMappingEmToPixels(&labelFont(), line.em);
  for (const char32_t point : line.points) {
    glm::ivec2 extent{0};
    glm::ivec2 offset{0};
    unsigned char* glyph = stbtt_GetCodepointBitmapSubpixel(
        &labelFont(), scale, scale, glm::fract(left), 0, static_cast<int>(point), &extent.x,
        &extent.y, &offset.x, &offset.y);
    offset += glm::ivec2(left, line.baseline);
    const glm::ivec2 from = glm::max(offset, 0);
    const glm::ivec2 to = glm::min(offset + extent, size);
    for (int y = from.y; y < to.y && glyph != nullptr; ++y) {
      for (int x = from.x; x < to.x; ++x) {
        coverage[y * size.x + x] +=
            static_cast<float>(glyph[(y - offset.y) * extent.x + x - offset.x]) / 255;
      }
    }
    stbtt_FreeBitmap(glyph, nullptr);
    left += advanceOf(point) * line.em;
  }
}

Image onBackground(const std::vector<float>& coverage, glm::ivec2 size, float cornerRadius) {
  constexpr float kBackgroundOpacity = 0.6f;
  Image image{size};
  const glm::vec2 half = 0.5f * glm::vec2(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::vec2 beyond = glm::abs(glm::vec2(x, y) + 0.5f - half) - half + cornerRadius;
      const float inside = cornerRadius + 0.5f - glm::length(glm::max(beyond, 0.f));
      const float white = std::min(coverage[y * size.x + x], 1.f);
      const float alpha = glm::mix(kBackgroundOpacity * glm::clamp(inside, 0.f, 1.f), 1.f, white);
      const glm::vec4 pixel(glm::vec3(white / std::max(alpha, 1e-3f)), alpha);
      image.pixels.emplace_back(glm::round(255.f * pixel));
    }
  }
  return image;
}

}  // namespace

void checkLabel(std::string_view text) {
  while (!text.empty()) {
    const std::string_view before = text;
    const std::optional<char32_t> point = takeCharacter(text);
    if (!point) fail("is not UTF-8 text. Type it in a UTF-8 terminal, or in a scene file.");
    if (canDraw(*point)) continue;
    fail(
        "the font has no \"{}\" (U+{:04X}). Use Latin or Japanese text, or set "
        "record.labels=false.",
        before.substr(0, before.size() - text.size()), static_cast<std::uint32_t>(*point));
  }
}

Image drawLabel(std::span<const std::string> lines, float height, glm::ivec2 room) {
  constexpr float kSmallPrint = 0.7f;
  constexpr float kLeading = 1.3f;  // ems a line
  constexpr float kAscent = 1.01f;  // ems from a line's top to its baseline
  const glm::vec2 padding = height * glm::vec2(0.55f, 0.2f);
  const glm::vec2 inner = glm::vec2(room) - 2.f * padding;

  std::vector<TextLine> fitted;
  glm::vec2 used{0};
  for (const std::string& text : lines) {
    TextLine line = fitLine(text, fitted.empty() ? height : kSmallPrint * height, inner.x);
    if (used.y + kLeading * line.em > inner.y || line.width() > inner.x) break;
    line.baseline = std::round(padding.y + used.y + kAscent * line.em);
    used = {std::max(used.x, line.width()), used.y + kLeading * line.em};
    fitted.push_back(std::move(line));
  }
  if (fitted.empty()) return {{1, 1}, {glm::u8vec4(0)}};

  const glm::ivec2 size = glm::round(used + 2.f * padding);
  std::vector<float> coverage(static_cast<std::size_t>(size.x) * size.y);
  for (const TextLine& line : fitted) rasteriseLine(line, padding.x, size, coverage);
  return onBackground(coverage, size, 0.3f * height);
}

}  // namespace pelage
