// The fibre of Chiang et al.: fur/fibre.glsl, integrated over every direction of the light.
#include "fur/fibre.h"

#include <fmt/format.h>

#include "fur/fibre_model.h"
#include "gpu/buffer.h"
#include "gpu/commands.h"
#include "gpu/shader_source.h"
#include "gpu/texture.h"
#include "support/gpu_test.h"

namespace pelage {
namespace {

using Fibre = GpuTest;

// Each case is the sine of the eye's angle, the R lobe's variance and the radial roughness. It is
// replaced by the energy that a white, a grey and a black fibre return, and the white's peak.
constexpr std::string_view kFurnace = R"(
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Cases { vec4 cases[]; };
void main() {
  const int kAlong = 200;
  const int kRound = 64;
  vec4 given = cases[gl_GlobalInvocationID.x];
  vec3 toEye = vec3(sqrt(1.0 - given.x * given.x), 0.0, given.x);
  vec4 found = vec4(0.0);
  for (int i = 0; i < kAlong * kRound; ++i) {
    float sine = 2.0 * (float(i / kRound) + 0.5) / float(kAlong) - 1.0;
    float angle = 2.0 * kPi * (float(i % kRound) + 0.5) / float(kRound);
    vec3 toLight = vec3(sqrt(1.0 - sine * sine) * vec2(cos(angle), sin(angle)), sine);
    vec4 lobes = fibreLobes(vec3(0.0, 0.0, 1.0), toLight, toEye, given.y * kLobeVariances, given.z);
    vec3 radiance = absorbLobes(lobes, vec3(0.0, 1.0, 100.0), given.x);
    found = vec4(found.rgb + radiance * (4.0 * kPi / float(kAlong * kRound)), max(found.a, radiance.r));
  }
  cases[gl_GlobalInvocationID.x] = found;
}
)";

std::vector<glm::vec4> inTheFurnace(const std::vector<glm::vec4>& cases) {
  const std::string source = expandShader("fur/fibre.glsl", device()).text + std::string(kFurnace);
  const char* text = source.c_str();
  const Handle program(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text),
                       [](GLuint id) { glDeleteProgram(id); });
  const Texture table = Texture::volume(GL_RGBA16F, glsl::kFibreTableSize);
  table.write(0, GL_RGBA, GL_FLOAT, fibre::azimuthalTable().data());
  table.bind(glsl::kFibreTableUnit);
  const Buffer<glm::vec4> buffer(cases);
  buffer.bind(0);
  glUseProgram(program.id());
  dispatch(cases.size(), 1);
  return buffer.read();
}

TEST_F(Fibre, AWhiteFibreReturnsAllTheLightAndABlackOneOnlyItsReflection) {
  std::vector<glm::vec4> cases;
  for (const float sine : {-0.8f, -0.5f, 0.f, 0.3f, 0.7f}) {
    for (const float roughness : {0.1f, 0.35f, 1.f}) {
      for (const float radial : {0.3f, 0.7f, 1.f}) {
        cases.emplace_back(sine, fibre::longitudinalVariance(roughness), radial, roughness);
      }
    }
  }
  const std::vector<glm::vec4> found = inTheFurnace(cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(fmt::format("sine {}, roughness {}, {}", cases[i].x, cases[i].w, cases[i].z));
    EXPECT_NEAR(found[i].r, 1, 0.05);
    EXPECT_NEAR(found[i].g, 0.5, 0.06);
    EXPECT_NEAR(found[i].b, cases[i].x == 0 ? 0.075 : 0.11, cases[i].x == 0 ? 0.01 : 0.06);
    EXPECT_LT(found[i].a, fibre::peakRadiance(cases[i].w, cases[i].z));
  }
}

// Blender's manual: half melanin with no redness absorbs ln 2 times (0.506, 0.841, 1.653), and at a
// radial roughness of 0.7 that is the colour exp(-4.758 sqrt(absorption)).
TEST(Melanin, MeansWhatItDoesInPrincipledHair) {
  EXPECT_EQ(fibre::melaninColour(0, 0.5f, 0.7f), glm::vec3(1));
  EXPECT_LT(glm::distance(fibre::melaninColour(0.5f, 0, 0.7f), {0.0597f, 0.0264f, 0.0061f}), 3e-4);
}

}  // namespace
}  // namespace pelage
