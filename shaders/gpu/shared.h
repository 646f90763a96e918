// Compiles as both C++ and GLSL, as does every .h under shaders/. Structs follow std140: a vec3
// starts on 16 bytes and a scalar fills the rest.
#pragma once

#ifdef __cplusplus
#include <glm/glm.hpp>
namespace pelage::glsl {
using glm::ivec2, glm::ivec3, glm::ivec4, glm::uvec2, glm::uvec3, glm::uvec4;
using glm::mat4, glm::uint, glm::vec2, glm::vec3, glm::vec4;
}  // namespace pelage::glsl
#define SHARED_BEGIN namespace pelage::glsl {
#define SHARED_END }
#else
#define SHARED_BEGIN
#define SHARED_END
#endif

SHARED_BEGIN

const uint kMaxGroups = 65535;  // along one axis of a dispatch: the least that GL promises
const uint kLineGroup = 128;    // threads in a group over a list
const uint kPixelGroup = 8;     // threads along each side of a group over a picture
const int kSlabs = 16;          // of depth, in which strands are summed: see render/slabs.glsl

// Uniform blocks.
const uint kViewBlock = 0;
const uint kLightBlock = 1;
const uint kWindBlock = 2;
const uint kSwayBlock = 3;
const uint kObjectBlock = 4;  // a body, a coat or the meadow
const uint kPassBlock = 5;    // whatever one pass alone needs
const uint kSpanStyleBlock = 6;
const uint kColliderBlock = 7;
const uint kVolumeBlock = 8;
const uint kUniformBindings = 9;

// Texture units of the contexts that many passes share. Those below kSkyUnit are each pass's own.
const uint kSkyUnit = 7;
const uint kNearShadowUnit = 8;
const uint kFarShadowUnit = 9;
const uint kCoatFrontUnit = 10;
const uint kCoatDepthUnit = 11;
const uint kPyramidUnit = 12;
const uint kVolumeUnit = 13;
const uint kTracedUnit = 14;

SHARED_END
