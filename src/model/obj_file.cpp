// tinyobjloader's callback interface takes polygons of any size and names with spaces, but reads a
// malformed number as zero and knows no line numbers. So it is fed one checked line at a time.

#include "model/obj_file.h"

#include <tiny_obj_loader.h>

#include <array>
#include <charconv>
#include <istream>
#include <map>

#include "core/text.h"
#include "core/vectors.h"
#include "model/limits.h"

namespace pelage {

namespace {

bool isBlank(char c) {
  return c == ' ' || c == '\t';
}

// Each of these moves `at` past what it names. This one returns how many digits there were.
int skipDigits(const char*& at) {
  const char* start = at;
  while (*at >= '0' && *at <= '9') ++at;
  return static_cast<int>(at - start);
}

int skipInteger(const char*& at) {
  if (*at == '-' || *at == '+') ++at;
  return skipDigits(at);
}

bool skipNumber(const char*& at) {
  int digits = skipInteger(at);
  if (*at == '.') digits += skipDigits(++at);
  if (*at != 'e' && *at != 'E') return digits > 0;
  const int exponent = skipInteger(++at);
  return digits > 0 && exponent > 0 && exponent <= 3;
}

// "1", "1/2", "1//3" or "1/2/3".
bool skipCorner(const char*& at) {
  constexpr int kMostDigits = 9;  // that always fit an int
  const int digits = skipInteger(at);
  bool valid = digits > 0 && digits <= kMostDigits;
  for (int i = 0; i < 2 && *at == '/'; ++i) valid = skipInteger(++at) <= kMostDigits && valid;
  return valid;
}

class ObjParser : public std::streambuf {
 public:
  explicit ObjParser(std::string_view text) : rest_(text) {}

  ObjFile parse() {
    using Real = tinyobj::real_t;
    tinyobj::callback_t calls;
    calls.vertex_cb = [](void* p, Real x, Real y, Real z, Real) { of(p).addPosition({x, y, z}); };
    calls.normal_cb = [](void* p, Real x, Real y, Real z) {
      of(p).file_.normals.emplace_back(x, y, z);
    };
    calls.texcoord_cb = [](void* p, Real u, Real v, Real) { of(p).addUv({u, v}); };
    calls.index_cb = [](void* p, tinyobj::index_t* corners, int count) {
      of(p).addFace({corners, static_cast<std::size_t>(count)});
    };
    std::istream stream(this);
    stream.exceptions(std::ios::badbit);  // lets errors out of underflow()
    tinyobj::LoadObjWithCallback(stream, calls, this);
    for (int kind = 0; kind < 3; ++kind) {
      const bool leftOut = kind != 0 && counts()[kind] == 0;
      if (highest_[kind] > counts()[kind] && !leftOut) {
        failIndex(highestLine_[kind], kind, highest_[kind]);
      }
    }
    return std::move(file_);
  }

 protected:
  int_type underflow() override {
    while (!rest_.empty()) {
      readLine();
      if (!takeLine()) continue;
      line_ += '\n';
      setg(line_.data(), line_.data(), line_.data() + line_.size());
      return traits_type::to_int_type(line_[0]);
    }
    return traits_type::eof();
  }

 private:
  static ObjParser& of(void* parser) { return *static_cast<ObjParser*>(parser); }

  // A backslash at the end continues a line.
  void readLine() {
    line_.clear();
    while (true) {
      std::size_t end = 0;
      while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') ++end;
      line_ += trimmed(rest_.substr(0, end));
      rest_.remove_prefix(
          std::min(end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1), rest_.size()));
      ++lineNumber_;
      if (!line_.ends_with('\\') || line_.starts_with('#')) return;
      line_.back() = ' ';
    }
  }

  // Notes a name, or checks a line of geometry and returns true.
  bool takeLine() {
    std::size_t end = 0;
    while (end < line_.size() && !isBlank(line_[end])) ++end;
    const std::string_view keyword(line_.data(), end);
    if (keyword == "v" || keyword == "vn" || keyword == "vt" || keyword == "f") {
      checkNumbers(end, keyword == "vt" ? 1 : 3);
      return true;
    }
    const std::string_view argument = trimmed(std::string_view(line_).substr(end));
    if (keyword == "mtllib") file_.libraries.emplace_back(argument);
    if (keyword == "usemtl") material_ = argument;
    if (keyword == "o") object_ = argument;
    if (keyword == "o" || (keyword == "g" && !argument.empty())) name_ = argument;
    if (keyword == "usemtl" || keyword == "o" || keyword == "g") group_ = nullptr;
    return false;
  }

  void checkNumbers(std::size_t start, int least) {
    const char* at = line_.c_str() + start;
    for (words_ = 0;; ++words_) {
      while (isBlank(*at)) ++at;
      if (*at == '\0' || *at == '#') break;
      const bool valid = line_[0] == 'f' ? skipCorner(at) : skipNumber(at);
      if (*at == ',') {
        fail("line {} has a comma. Write numbers with a decimal point, and spaces between.",
             lineNumber_);
      }
      if (!valid || !(isBlank(*at) || *at == '\0')) {
        failDamaged("line {} has something that is not a usable number", lineNumber_);
      }
    }
    if (words_ < least) failDamaged("line {} is cut short", lineNumber_);
    line_.resize(at - line_.c_str());
  }

  void addPosition(glm::vec3 position) {
    if (!isFinite(position)) failDamaged("line {} has a number that is too large", lineNumber_);
    file_.positions.push_back(position);
    checkLimit(file_.positions.size(), kMaxVertices, "vertices");
    if (words_ < 6) return;
    std::array<float, 6> numbers{};
    const char* at = line_.data() + 1;
    for (float& number : numbers) {
      while (isBlank(*at) || *at == '+') ++at;
      at = std::from_chars(at, line_.data() + line_.size(), number).ptr;
    }
    file_.colours.resize(file_.positions.size(), glm::vec3(1));
    file_.colours.back() = {numbers[3], numbers[4], numbers[5]};
  }

  void addUv(glm::vec2 uv) { file_.uvs.push_back(isFinite(uv) ? uv : glm::vec2(0)); }

  void addFace(std::span<const tinyobj::index_t> corners) {
    checkLimit(corners.size(), kMaxPolygonCorners, "corners in one face");
    triangles_ += corners.size() - 2;
    checkLimit(triangles_, kMaxTriangles, "triangles");
    if (group_ == nullptr) {
      const auto [entry, added] = groupIndex_.try_emplace({name_, material_}, file_.groups.size());
      if (added) file_.groups.push_back({.name = name_, .material = material_, .object = object_});
      group_ = &file_.groups[entry->second];
    }
    group_->faceSizes.push_back(static_cast<std::uint32_t>(corners.size()));
    for (const tinyobj::index_t& corner : corners) {
      group_->corners.emplace_back(resolve(0, corner.vertex_index),
                                   resolve(1, corner.texcoord_index),
                                   resolve(2, corner.normal_index));
    }
  }

  // A negative index counts back from here. A positive one may point ahead, so it is checked last.
  int resolve(int kind, int index) {
    if (index > highest_[kind]) {
      highest_[kind] = index;
      highestLine_[kind] = lineNumber_;
    }
    if (index > 0 || (index == 0 && kind != 0)) return index - 1;
    if (index == 0 || index < -counts()[kind]) failIndex(lineNumber_, kind, index);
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

  std::string_view rest_;
  std::string line_;
  int lineNumber_ = 0;
  int words_ = 0;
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

ObjFile parseObj(std::string_view text) {
  if (text.substr(0, 256).find('\0') != std::string_view::npos) {
    fail("is not UTF-8 text, as an OBJ file is. Save it as UTF-8, or export the model again.");
  }
  return ObjParser(text).parse();
}

}  // namespace pelage
