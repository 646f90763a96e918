#include "grass/meadow.h"

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

// The trample map's clock starts here, so that a cleared texel was pressed long ago.
constexpr double kFirstTrampleTick = 1 << 20;

SwaySettings bladeSway(const Settings& settings) {
  SwaySettings sway = settings.sway;
  sway.amplitude *= settings.grass.sway;
  return sway;
}

}  // namespace

Meadow::Meadow(const Settings& settings, double time)
    : trampled_(GL_R32UI, glm::ivec2(kTrampleSide)) {
  reset(settings, time);
}

void Meadow::reset(const Settings& settings, double time) {
  trampled_.clearIntegers();
  sinceReset_ = 0;
  sway_.reset(bladeSway(settings), time);
}

void Meadow::step(const Settings& settings, float detail, double seconds) {
  spread_ = spreadGrass(std::max(settings.grass.count * static_cast<double>(detail), 1.0));
  grass_ = settings.grass;
  ground_ = settings.ground;
  advanceClock(settings, seconds);
  sinceReset_ += seconds;
}

void Meadow::advanceClock(const Settings& settings, double seconds) {
  sway_.step(bladeSway(settings), seconds);
}

void Meadow::bindBlock() const {
  const auto ticks = std::llround(kFirstTrampleTick + sinceReset_ * glsl::kTrampleTicks);
  setUniforms(glsl::kObjectBlock,
              glsl::MeadowBlock{.lush = grass_.colour.linear(),
                                .height = grass_.height,
                                .dry = grass_.dryColour.linear(),
                                .width = grass_.width,
                                .seeds = grass_.seeds,
                                .flowers = grass_.flowers,
                                .hills = ground_.hills,
                                .level = ground_.level,
                                .thinning = spread_.thinning,
                                .reach = spread_.reach,
                                .now = static_cast<std::uint32_t>(ticks),
                                .recovery = grass_.recovery * glsl::kTrampleTicks});
}

void Meadow::bind(const Wind& wind, double lagSeconds) const {
  bindBlock();
  sway_.bind(wind, SwayPlace{}, lagSeconds);
  trampled_.bind(glsl::kTrampleUnit);
}

void Meadow::trample(const PosedBuffers& mesh) {
  const Pass pass("grass trample");
  useProgram("grass/trample.comp");
  bindBlock();
  mesh.bind();
  trampled_.bindImage(0);
  dispatch(mesh.triangles.size(), glsl::kLineGroup);
}

}  // namespace pelage
