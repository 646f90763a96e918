#include "fur/hair_solver.h"

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

template <class Work>
void withGuides(const SolverJob& job, const Work& work) {
  LongHair& hair = *job.layer.hair();
  if (hair.params().guides == 0) return;
  job.colliders.bind();
  hair.bindGuides();
  job.layer.forChunks(job.mesh, 0, 1, {}, [&](const glsl::CoatPass&) { work(hair); });
}

void dispatchLinks(const LongHair& hair) {
  const unsigned guidesAGroup = glsl::kGuideGroup / hair.params().links;
  dispatch(hair.params().guides, guidesAGroup);
}

void placeGuides(const LongHair& hair, const glsl::GuidePass& pass) {
  setUniforms(glsl::kGuidePassBlock, pass);
  useProgram("fur/hair/place.comp");
  dispatchLinks(hair);
}

constexpr int kSubsteps = 2;

// With no substeps, it only leaves them as they are for the frames between steps.
void solveGuides(LongHair& hair, glsl::GuidePass pass, int substeps = kSubsteps) {
  pass.substeps = substeps;
  pass.lookouts = 24;
  pass.stencil = 3;
  setUniforms(glsl::kGuidePassBlock, pass);
  hair.clearVolume();
  useProgram("fur/hair/splat.comp");
  dispatch(std::size_t{hair.params().guides} * hair.params().links, glsl::kGuideGroup);
  useProgram("fur/hair/solve.comp");
  dispatchLinks(hair);
}

glsl::GuidePass relaxingPass(const LongHair& hair) {
  constexpr float kRadiansAStep = 0.36f;
  return {kRadiansAStep / hair.params().frequency, 1};
}

}  // namespace

void settleHair(const SolverJob& job) {
  // Nearly two swings, damped almost critically, in steps that suit the hair and not the clock.
  constexpr int kGrownSteps = 32;
  constexpr int kCurveSteps = 12;  // they start nearer to rest
  withGuides(job, [&](LongHair& hair) {
    // Guides that paint or the count has added fall into place among the others.
    if (job.layer.unsettled().from > 0) {
      if (hair.hasNewGuides()) placeGuides(hair, {});
      return;
    }
    const glsl::GuidePass relaxing = relaxingPass(hair);
    const bool grown = hair.params().firstCurve == 0;
    if (!grown) {
      placeGuides(hair, {.unloaded = 1, .all = 1});
      solveGuides(hair, relaxing);  // for the room that each node has
    }
    placeGuides(hair, {.all = 1});
    for (int i = 0; i < (grown ? kGrownSteps : kCurveSteps); ++i) solveGuides(hair, relaxing);
  });
  job.layer.hair()->markPlaced();
  job.layer.hair()->wake();
}

void relaxHair(const SolverJob& job, const Wind& wind) {
  constexpr int kSteps = 4;
  const Pass pass("fur settle");
  wind.bind(0);
  withGuides(job, [](LongHair& hair) {
    for (int i = 0; i < kSteps; ++i) solveGuides(hair, relaxingPass(hair));
  });
}

void stepHair(const SolverJob& job, const Wind& wind, float stepSeconds) {
  LongHair& hair = *job.layer.hair();
  if (job.moving || (wind.speedRange().y > 0 && job.layer.params().drag > 0)) hair.wake();
  if (hair.asleep()) return;
  hair.passTime(stepSeconds);
  withGuides(job,
             [&](LongHair&) { solveGuides(hair, {stepSeconds}, hair.asleep() ? 0 : kSubsteps); });
}

}  // namespace pelage
