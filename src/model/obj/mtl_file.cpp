#include "model/obj/mtl_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.h"
#include "model/obj/obj_text.h"

namespace pelage {

namespace {

class MtlParser {
 public:
  explicit MtlParser(std::string_view text) : text_(text) {}

  MtlFile parse() {
    MtlMaterial unused;  // takes what precedes any name, and the second material of one name
    MtlMaterial* material = &unused;
    while (text_.next()) {
      if (text_.keyword() == "newmtl") {
        const auto [entry, added] = file_.materials.try_emplace(std::string(text_.rest()));
        material = added ? &entry->second : &unused;
      } else {
        readValue(*material);
        readMap(*material);
      }
    }
    return std::move(file_);
  }

 private:
  void readValue(MtlMaterial& material) {
    const std::string_view keyword = text_.keyword();
    if (keyword == "kd") material.diffuse = colour().value_or(material.diffuse);
    if (keyword == "ke") material.emission = colour();
    if (keyword == "ns") material.shininess = number().value_or(material.shininess);
    if (keyword == "pr") material.roughness = number().value_or(0);
    if (keyword == "pm") material.metallic = number().value_or(0);
    if (keyword == "tr") material.transparency = number();
    if (keyword == "d") {
      if (text_.peekWord() == "-halo") text_.word();
      material.dissolve = number();
    }
  }

  void readMap(MtlMaterial& material) {
    const std::string_view keyword = text_.keyword();
    constexpr std::array kOtherMaps{"norm", "bump", "disp", "decal", "refl"};
    if (!keyword.starts_with("map_") && std::ranges::count(kOtherMaps, keyword) == 0) return;
    if (keyword == "map_aat") return;  // a switch
    const MtlTexture map = texture();
    if (map.name.empty()) return;
    file_.textures.push_back(map.name);
    if (keyword == "map_kd") material.diffuseMap = map;
    if (keyword == "map_d") material.alphaMap = map;
    if (keyword == "map_ke") material.emissionMap = map;
    if (keyword == "norm" || keyword == "map_kn") material.normalMap = map;
    if (keyword == "bump" || keyword == "map_bump") material.bumpMap = map;
  }

  std::optional<float> optionalNumber() {
    text_.checkNoComma();
    const std::optional<float> value = text_.number();
    return value && std::isfinite(*value) ? value : std::nullopt;
  }

  std::optional<float> number() {
    const std::optional<float> value = optionalNumber();
    if (!value) {
      file_.warnings.push_back(fmt::format(
          "line {} has something that is not a usable number, and is ignored.", text_.line()));
    }
    return value;
  }

  // One number is a grey.
  std::optional<glm::vec3> colour() {
    const std::optional<float> red = number();
    if (!red) return {};
    if (!text_.hasWord()) return glm::vec3(*red);
    const std::optional<float> green = number();
    const std::optional<float> blue = green ? number() : std::nullopt;
    if (!green || !blue) return {};
    return glm::vec3(*red, *green, *blue);
  }

  // Of the one to three numbers, the third is for solid textures.
  glm::vec2 uv(float fallback) {
    const float u = optionalNumber().value_or(fallback);
    const float v = optionalNumber().value_or(fallback);
    optionalNumber();
    return {u, v};
  }

  MtlTexture texture() {
    constexpr std::array kWithOneWord{"-blendu",     "-blendv",  "-boost",  "-cc",
                                      "-colorspace", "-imfchan", "-texres", "-type"};
    MtlTexture map;
    while (true) {
      const std::string option = lowerCase(text_.peekWord());
      const auto is = [&](std::string_view name) {
        return option == name && !text_.word().empty();
      };
      if (is("-s")) {
        map.scale = uv(1);
      } else if (is("-o")) {
        map.offset = uv(0);
      } else if (is("-t") || is("-mm")) {
        uv(0);
      } else if (is("-bm")) {
        map.bump = optionalNumber().value_or(1);
      } else if (is("-clamp")) {
        map.clamp = lowerCase(text_.word()) == "on";
      } else if (std::ranges::any_of(kWithOneWord, is)) {
        text_.word();
      } else {
        break;
      }
    }
    // Exporters write a scale of 0 for one that is not set.
    map.scale = glm::mix(map.scale, glm::vec2(1), glm::equal(map.scale, glm::vec2(0)));
    std::string_view name = text_.rest();
    name = trimmed(name.substr(0, name.find(" # ")));
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) {
      name = name.substr(1, name.size() - 2);
    }
    map.name = name;
    return map;
  }

  ObjText text_;
  MtlFile file_;
};

}  // namespace

MtlFile parseMtl(std::string_view text) {
  return MtlParser(text).parse();
}

}  // namespace pelage
