// The white furnace: fur/fibre.glsl, integrated over every direction of the light.
#include <fmt/format.h>

#include "gpu/buffer.h"
#include "gpu/commands.h"
#include "gpu/shader_source.h"
#include "support/gpu_test.h"

namespace pelage {
namespace {

using Fibre = GpuTest;

// Each case is the sine of the eye's angle, the roughness and the shine. It is replaced by the
// energy that fibres of albedo 1, 0.5 and 0 return, and the least radiance in any direction.
constexpr std::string_view kFurnace = R"(
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Cases { vec4 cases[]; };
void main() {
  const int kAlong = 200;
  const int kRound = 64;
  vec4 given = cases[gl_GlobalInvocationID.x];
  vec3 toEye = vec3(sqrt(1.0 - given.x * given.x), 0.0, given.x);
  vec4 found = vec4(0.0, 0.0, 0.0, 1.0);
  for (int i = 0; i < kAlong * kRound; ++i) {
    float sine = 2.0 * (float(i / kRound) + 0.5) / float(kAlong) - 1.0;
    float angle = 2.0 * kPi * (float(i % kRound) + 0.5) / float(kRound);
    vec3 toLight = vec3(sqrt(1.0 - sine * sine) * vec2(cos(angle), sin(angle)), sine);
    FibreAngles angles = fibreAngles(vec3(0.0, 0.0, 1.0), toLight, toEye);
    vec3 radiance = scatter(angles, vec3(1.0, 0.5, 0.0), given.y, given.z);
    found.rgb += radiance * (4.0 * kPi / float(kAlong * kRound));
    found.a = min(found.a, min(radiance.r, min(radiance.g, radiance.b)));
  }
  cases[gl_GlobalInvocationID.x] = found;
}
)";

std::vector<glm::vec4> inTheFurnace(const std::vector<glm::vec4>& cases) {
  const std::string source = expandShader("fur/fibre.glsl", device()).text + std::string(kFurnace);
  const char* text = source.c_str();
  const Handle program(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text),
                       [](GLuint id) { glDeleteProgram(id); });
  const Buffer<glm::vec4> buffer(cases);
  buffer.bind(0);
  glUseProgram(program.id());
  dispatch(cases.size(), 1);
  return buffer.read();
}

TEST_F(Fibre, AWhiteFibreReturnsAllTheLightAndOthersLess) {
  std::vector<glm::vec4> cases;
  for (const float sine : {-0.99f, -0.6f, 0.f, 0.3f, 0.9f}) {
    for (const float roughness : {0.05f, 0.35f, 1.f}) {
      for (const float shine : {0.f, 1.f, 4.f}) cases.emplace_back(sine, roughness, shine, 0);
    }
  }
  const std::vector<glm::vec4> found = inTheFurnace(cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(
        fmt::format("sine {}, roughness {}, shine {}", cases[i].x, cases[i].y, cases[i].z));
    EXPECT_NEAR(found[i].r, 1, 0.01);
    EXPECT_LT(found[i].g, found[i].r);
    EXPECT_LT(found[i].b, found[i].g);
    EXPECT_GE(found[i].a, 0);
  }
}

}  // namespace
}  // namespace pelage
