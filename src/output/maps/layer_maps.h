#pragma once

#include <array>
#include <atomic>
#include <string>

#include "output/maps/uv_grid.h"
#include "stage/coat_colour.h"

namespace pelage {

enum class FurMap { Colour, Density, Length, Comb, Clump, Puff, Curl };
inline constexpr std::array<std::string_view, 7> kFurMapWords = {
    "colour", "density", "length", "comb", "clump", "puff", "curl"};

using MapPixels = std::vector<glm::u8vec4>;

// One layer of the subject's fur, with its maps, fur.fit and paint, as maps in the model's UVs.
class LayerMaps {
 public:
  // The scene and its assets must outlive this. Once `cancelled` is set, the sampling is skipped.
  LayerMaps(const Scene& scene, const SceneAssets& assets, std::size_t layer, double time,
            const std::atomic<bool>& cancelled);

  MapPixels pixels(FurMap map) const;
  // The settings under which the maps give the same coat, as lines of a scene file.
  std::string scaleSettings() const;

 private:
  struct Texel {
    glm::u8vec3 colour{0};
    std::uint8_t density = 0;
    glm::u8vec2 comb{128}, puffAndCurl{128};
    float length = 0;  // times fur.length
    float clump = 0;   // as fur.clump is
  };

  void sampleTile(glm::ivec2 corner);

  const RestSurface& surface_;
  std::span<const Dab> paint_;
  FurSettings fur_;
  CoatColour colour_;
  int side_;
  UvGrid grid_;
  std::vector<Texel> texels_;
  float maxLength_ = 1;
  float maxClump_;
};

// The subject's sway mask before its falloff, with its rigid parts and pins.
MapPixels swayMap(const Scene& scene, const SceneAssets& assets);

}  // namespace pelage
