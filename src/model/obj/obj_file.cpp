#include "model/obj/obj_file.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/colour.h"
#include "core/text.h"
#include "core/vectors.h"
#include "model/finish.h"
#include "model/limits.h"
#include "model/obj/obj_text.h"

namespace pelage {

namespace {

class ObjParser {
 public:
  ObjParser(std::string_view text, ObjLines lines) : text_(text), lines_(lines) {}

  ObjFile parse() {
    while (text_.next()) {
      const std::string_view keyword = text_.keyword();
      if (keyword == "v") {
        readPosition();
      } else if (keyword == "f") {
        readFace();
      } else if (keyword == "l" && lines_ == ObjLines::Read) {
        readLine();
      } else if (keyword == "vt") {
        const glm::vec2 uv = readNumbers(1);
        file_.uvs.push_back(isFinite(uv) ? uv : glm::vec2(0));
      } else if (keyword == "vn") {
        file_.normals.push_back(readNumbers(3));
      } else {
        readName(keyword, text_.rest());
      }
    }
    for (int kind = 0; kind < 3; ++kind) {
      const bool leftOut = kind != 0 && counts()[kind] == 0;
      if (highest_[kind] > counts()[kind] && !leftOut) {
        failIndex(highestLine_[kind], kind, highest_[kind]);
      }
    }
    lineariseColours();
    return std::move(file_);
  }

 private:
  // They are sRGB, from 0 to 1 or from 0 to 255.
  void lineariseColours() {
    const bool bytes = std::ranges::any_of(file_.colours, [](glm::vec3 c) {
      return std::max({c.r, c.g, c.b}) >= 2;
    });
    const float scale = bytes ? 1.f / 255 : 1;
    for (glm::vec3& colour : file_.colours) {
      colour =
          isFinite(colour) ? Colour{glm::clamp(colour * scale, 0.f, 1.f)}.linear() : glm::vec3(1);
    }
  }

  void readName(std::string_view keyword, std::string_view argument) {
    if (keyword == "mtllib") file_.libraries.emplace_back(argument);
    if (keyword == "usemtl") material_ = argument;
    if (keyword == "o") object_ = argument;
    if (keyword == "o" || (keyword == "g" && !argument.empty())) name_ = argument;
    if (keyword == "usemtl" || keyword == "o" || keyword == "g") group_ = nullptr;
    if (keyword == "s" && text_.hasWord()) {
      const std::string name = lowerCase(text_.word());
      const auto next = static_cast<std::uint32_t>(kFirstSmoothingGroup + smoothings_.size());
      smoothing_ =
          name == "off" || name == "0" ? kFlat : smoothings_.try_emplace(name, next).first->second;
    }
  }

  [[noreturn]] void failWord() {
    text_.checkNoComma();
    failDamaged("line {} has something that is not a usable number", text_.line());
  }

  // Returns the first three, and keeps the first six.
  glm::vec3 readNumbers(std::size_t least) {
    numbers_ = {};
    for (numberCount_ = 0; text_.hasWord(); ++numberCount_) {
      const std::optional<float> number = text_.number();
      if (!number) failWord();
      if (numberCount_ < numbers_.size()) numbers_[numberCount_] = *number;
    }
    if (numberCount_ < least) failDamaged("line {} is cut short", text_.line());
    return {numbers_[0], numbers_[1], numbers_[2]};
  }

  void readPosition() {
    const glm::vec3 position = readNumbers(3);
    if (!isFinite(position)) failDamaged("line {} has a number that is too large", text_.line());
    file_.positions.push_back(position);
    checkLimit(file_.positions.size(), kMaxVertices, "vertices");
    if (numberCount_ < numbers_.size()) return;
    file_.colours.resize(file_.positions.size(), glm::vec3(1));
    file_.colours.back() = {numbers_[3], numbers_[4], numbers_[5]};
  }

  void findGroup() {
    if (group_ != nullptr) return;
    const auto [entry, added] = groupIndex_.try_emplace({name_, material_}, file_.groups.size());
    if (added) file_.groups.push_back({.name = name_, .material = material_, .object = object_});
    group_ = &file_.groups[entry->second];
  }

  void readLine() {
    findGroup();
    for (group_->lineSizes.push_back(0); text_.hasWord(); ++group_->lineSizes.back()) {
      const std::optional<glm::ivec3> corner = text_.corner();
      if (!corner) failWord();
      group_->lineVertices.push_back(resolve(0, corner->x));
    }
  }

  void readFace() {
    findGroup();
    ObjFace face{.smoothing = smoothing_};
    while (text_.hasWord()) {
      const std::optional<glm::ivec3> corner = text_.corner();
      if (!corner) failWord();
      checkLimit(++face.corners, kMaxPolygonCorners, "corners in one face");
      group_->corners.emplace_back(resolve(0, corner->x), resolve(1, corner->y),
                                   resolve(2, corner->z));
    }
    if (face.corners < 3) failDamaged("line {} is cut short", text_.line());
    triangles_ += face.corners - 2;
    checkLimit(triangles_, kMaxTriangles, "triangles");
    group_->faces.push_back(face);
  }

  // A negative index counts back from here. A positive one may point ahead, so it is checked last.
  int resolve(int kind, int index) {
    if (index > highest_[kind]) {
      highest_[kind] = index;
      highestLine_[kind] = text_.line();
    }
    if (index > 0 || (index == 0 && kind != 0)) return index - 1;
    if (index == 0 || index < -counts()[kind]) failIndex(text_.line(), kind, index);
    return counts()[kind] + index;
  }

  glm::ivec3 counts() const {
    return {file_.positions.size(), file_.uvs.size(), file_.normals.size()};
  }

  [[noreturn]] void failIndex(int line, int kind, int index) const {
    constexpr std::array kKinds{"vertex", "UV", "normal"};
    failDamaged("line {} uses {} {}, which is out of range: there are {}", line, kKinds.at(kind),
                index, counts()[kind]);
  }

  ObjText text_;
  ObjLines lines_;
  std::array<float, 6> numbers_{};  // a position and a colour
  std::size_t numberCount_ = 0;
  std::uint32_t smoothing_ = kCreased;
  std::map<std::string, std::uint32_t> smoothings_;
  ObjFile file_;
  std::string name_;
  std::string object_;
  std::string material_;
  std::map<std::pair<std::string, std::string>, std::size_t> groupIndex_;
  ObjGroup* group_ = nullptr;
  std::uint64_t triangles_ = 0;
  glm::ivec3 highest_{0};
  glm::ivec3 highestLine_{0};
};

}  // namespace

ObjFile parseObj(std::string_view text, ObjLines lines) {
  return ObjParser(text, lines).parse();
}

}  // namespace pelage
