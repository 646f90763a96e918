#include "output/export/usd_materials.h"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/files.h"
#include "output/export/materials.h"
#include "output/export/names.h"

namespace pelage {
namespace {

std::string usdTriple(glm::vec3 v) {
  return fmt::format("({}, {}, {})", v.x, v.y, v.z);
}

// Each line is an attribute.
std::string usdShader(std::string_view name, std::string_view id,
                      const std::vector<std::string>& lines) {
  std::string text = fmt::format(
      "      def Shader \"{}\"\n      {{\n        uniform token info:id = \"{}\"\n", name, id);
  for (const std::string& line : lines) text += fmt::format("        {}\n", line);
  return text + "      }\n";
}

std::string primvarReader(std::string_view name, std::string_view type, std::string_view primvar) {
  return usdShader(name, fmt::format("UsdPrimvarReader_{}", type),
                   {fmt::format("string inputs:varname = \"{}\"", primvar),
                    fmt::format("{} outputs:result", type)});
}

// The shader maps each texel to `scale` times it, plus `bias`.
std::string textureShader(const std::string& material, std::string_view name,
                          const std::string& file, const TextureUse& use, glm::vec4 scale,
                          float bias) {
  constexpr std::array kWraps = {"repeat", "clamp", "mirror"};  // by Wrap
  return usdShader(
      name, "UsdUVTexture",
      {fmt::format("asset inputs:file = @./{}@", file),
       fmt::format("float2 inputs:st.connect = <{}/Uv.outputs:result>", material),
       fmt::format("token inputs:wrapS = \"{}\"", kWraps.at(static_cast<int>(use.wrapU))),
       fmt::format("token inputs:wrapT = \"{}\"", kWraps.at(static_cast<int>(use.wrapV))),
       fmt::format("token inputs:sourceColorSpace = \"{}\"", bias == 0 ? "sRGB" : "raw"),
       fmt::format("float4 inputs:scale = ({}, {}, {}, {})", scale.r, scale.g, scale.b, scale.a),
       fmt::format("float4 inputs:bias = ({0}, {0}, {0}, 0)", bias), "float3 outputs:rgb",
       "float outputs:a"});
}

// The mesh has only the UVs of its colour.
bool placedByUvs(const TextureUse& use) {
  return use.image >= 0 && !use.secondUvs && use.imageFromUv == glm::mat3x2(1);
}

}  // namespace

UsdMaterials::UsdMaterials(const ExportContents& contents, FileBatch& files)
    : contents_(contents), files_(files) {
  if (!contents.body) return;
  std::set<std::string> taken{"Fur"};
  for (const Part& part : contents.model->parts) {
    if (names_.contains(part.material)) continue;
    const std::string& own = contents.model->materials[part.material].name;
    names_[part.material] = uniqueName(usdIdentifier(own.empty() ? "Skin" : own), taken);
  }
}

std::string UsdMaterials::pathOf(std::uint32_t material) const {
  return "/Pelage/Materials/" + names_.at(material);
}

// It is named by its pixels, so it never replaces anything, and the frames of a sequence share it.
std::string UsdMaterials::fileFor(int index) {
  if (textures_.contains(index)) return textures_[index];
  const Image& image = *exportedImages(contents_)[index];
  const std::uint32_t crc =
      libdeflate_crc32(image.size.x, image.pixels.data(), 4 * image.pixels.size());
  const std::string name = fmt::format("texture_{:08x}.{}", crc, isJpeg(image) ? "jpg" : "png");
  const std::string path = pathBeside(contents_.path, name);
  const bool written =
      std::ranges::any_of(textures_, [&](const auto& other) { return other.second == name; });
  if (!written && !isFile(path)) files_.add(path).write(textureFile(image));
  return textures_[index] = name;
}

void UsdMaterials::writeMaterial(const std::string& path, const Material& material, bool byVertex,
                                 UsdText& text) {
  std::string shaders;
  std::vector<std::string> inputs = {
      fmt::format("float inputs:roughness = {}", material.roughness),
      fmt::format("float inputs:metallic = {}",
                  material.metallicRoughnessMap.image < 0 ? material.metallic : 0)};
  const auto connect = [&](std::string_view input, std::string_view output) {
    inputs.push_back(fmt::format("{}.connect = <{}/{}>", input, path, output));
  };
  const auto addTexture = [&](std::string_view name, const TextureUse& use, glm::vec4 scale,
                              float bias) {
    if (shaders.find("\"Uv\"") == std::string::npos) shaders += primvarReader("Uv", "float2", "st");
    shaders += textureShader(path, name, fileFor(use.image), use, scale, bias);
  };
  const bool seeThrough = material.blended || material.alphaCutoff > 0;
  if (placedByUvs(material.baseColourMap)) {
    addTexture("Colour", material.baseColourMap, material.baseColour, 0);
    connect("color3f inputs:diffuseColor", "Colour.outputs:rgb");
    if (seeThrough) connect("float inputs:opacity", "Colour.outputs:a");
  } else {
    if (byVertex) {
      shaders += primvarReader("Colour", "float3", "displayColor");
      connect("color3f inputs:diffuseColor", "Colour.outputs:result");
    } else {
      inputs.push_back("color3f inputs:diffuseColor = " + usdTriple(material.baseColour));
    }
    const float opacity = (seeThrough ? material.baseColour.a : 1) * (1 - material.transmission);
    inputs.push_back(fmt::format("float inputs:opacity = {}", opacity));
  }
  if (material.alphaCutoff > 0) {
    inputs.push_back(fmt::format("float inputs:opacityThreshold = {}", material.alphaCutoff));
  }
  if (placedByUvs(material.normalMap)) {
    addTexture("Normal", material.normalMap, {2, 2, 2, 1}, -1);
    connect("normal3f inputs:normal", "Normal.outputs:rgb");
  }
  if (placedByUvs(material.emissionMap)) {
    addTexture("Emission", material.emissionMap, {material.emission, 1}, 0);
    connect("color3f inputs:emissiveColor", "Emission.outputs:rgb");
  } else if (material.emissionMap.image < 0 && material.emission != glm::vec3(0)) {
    inputs.push_back("color3f inputs:emissiveColor = " + usdTriple(material.emission));
  }
  inputs.emplace_back("token outputs:surface");
  text.print(
      "    def Material \"{}\"\n    {{\n"
      "      token outputs:surface.connect = <{}/Surface.outputs:surface>\n{}{}    }}\n",
      path.substr(path.rfind('/') + 1), path, usdShader("Surface", "UsdPreviewSurface", inputs),
      shaders);
}

void UsdMaterials::write(UsdText& text) {
  constexpr float kFurRoughness = 0.5f;
  const Model& model = *contents_.model;
  text.print("  def Scope \"Materials\"\n  {{\n");
  if (!contents_.groups.empty())
    writeMaterial(std::string(kFur), {.roughness = kFurRoughness}, true, text);
  const bool coloured = std::ranges::any_of(
      model.vertices, [](const Vertex& v) { return glm::vec3(v.colour) != glm::vec3(1); });
  for (const auto& [material, name] : names_) {
    writeMaterial(pathOf(material), exportedMaterial(contents_, model.materials[material]),
                  coloured, text);
  }
  text.print("  }}\n");
}

}  // namespace pelage
