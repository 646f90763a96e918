#pragma once

#include <fmt/format.h>

#include <functional>
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <string>

namespace pelage {

// Writes flags, pots and the like as OBJ text, with no names unless they are asked for.
class ObjShapes {
 public:
  explicit ObjShapes(const glm::mat4& placing = glm::mat4(1)) : placing_(placing) {}

  ObjShapes& part(const std::string& name) {
    text += "o " + name + "\n";
    return *this;
  }
  // `at` takes U and V from 0 to 1.
  ObjShapes& grid(glm::ivec2 cells, const std::function<glm::vec3(glm::vec2)>& at) {
    for (int y = 0; y < cells.y; ++y) {
      for (int x = 0; x < cells.x; ++x) {
        for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
          const glm::vec2 uv = glm::vec2(glm::ivec2(x, y) + corner) / glm::vec2(cells);
          const glm::vec3 p = placing_ * glm::vec4(at(uv), 1);
          text += fmt::format("v {} {} {}\nvt {} {}\n", p.x, p.y, p.z, uv.x, uv.y);
        }
        text += "f -4/-4 -3/-3 -2/-2 -1/-1\n";
      }
    }
    return *this;
  }
  ObjShapes& quad(glm::vec3 corner, glm::vec3 right, glm::vec3 up) {
    return grid({1, 1}, [&](glm::vec2 uv) { return corner + uv.x * right + uv.y * up; });
  }
  ObjShapes& box(glm::vec3 min, glm::vec3 max) {
    const glm::vec3 size = max - min;
    const glm::mat3 sides(size.x, 0, 0, 0, size.y, 0, 0, 0, size.z);
    for (int i = 0; i < 3; ++i) {
      quad(min, sides[(i + 1) % 3], sides[i]);
      quad(min + sides[(i + 2) % 3], sides[i], sides[(i + 1) % 3]);
    }
    return *this;
  }
  // Turns a profile of radius and height round an upright axis.
  ObjShapes& lathe(const std::vector<glm::vec2>& profile, glm::vec3 foot = {}) {
    const int rows = static_cast<int>(profile.size()) - 1;
    return grid({12, rows}, [&](glm::vec2 uv) {
      const glm::vec2 p = profile[std::lround(uv.y * static_cast<float>(rows))];
      const float angle = glm::two_pi<float>() * glm::fract(uv.x);
      return foot + glm::vec3(p.x * std::cos(angle), p.y, -p.x * std::sin(angle));
    });
  }

  std::string text;

 private:
  glm::mat4 placing_;
};

}  // namespace pelage
