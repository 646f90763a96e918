#pragma once

#include <span>
#include <vector>

#include "groom/rest_surface.h"
#include "settings/paint.h"

namespace pelage {

// The coat at one place on the skin, or its mean over several, with maps, fur.fit and paint.
struct CoatSample {
  float density = 0;     // 0 to 1
  float length = 0;      // times fur.length, less what is cut off
  glm::vec3 comb{0};     // in the model's axes, at most 1 long
  float clumpMap = 0;    // share of fur.clump and fur.tuft, before paint
  glm::vec3 shape{0};    // painted puff, clump and curl, each from -1 to 1
  glm::vec3 surface{0};  // the skin's colour, in sRGB
  glm::vec4 painted{0};  // the colour over that, in sRGB and premultiplied
};

// At each of some bare roots, which should lie close together. Only the dabs `nearby` are tried.
std::vector<CoatSample> sampleCoat(const RestSurface& surface, std::span<const Root> roots,
                                   std::span<const Dab> paint,
                                   const std::vector<std::uint32_t>& nearby);

// Over the strands among these roots that a dab would touch, by how much. Its density is 0 if none.
CoatSample meanCoat(const RestSurface& surface, std::span<const Root> roots,
                    std::span<const Dab> paint, const Dab& dab);

}  // namespace pelage
