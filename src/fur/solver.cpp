#include "fur/solver.h"

#include "fur/hair_solver.h"
#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

void runOver(const SolverJob& job, std::uint32_t first, const glsl::CoatPass& pass) {
  job.colliders.bind();
  job.layer.forChunks(job.mesh, first, job.layer.awake(), pass, [](const glsl::CoatPass& chunk) {
    dispatch(threadsFor(chunk), glsl::kLineGroup);
  });
}

}  // namespace

void settleFur(std::span<const SolverJob> jobs, const Wind& wind, float stepSeconds) {
  if (std::ranges::none_of(jobs, [](const SolverJob& job) { return job.layer.needsSettling(); })) {
    return;
  }
  const Pass pass("fur settle");
  wind.bind(0);
  for (const SolverJob& job : jobs) {
    if (job.layer.hair() == nullptr || !job.layer.needsSettling()) continue;
    settleHair(job);
    job.layer.markSettled();
  }
  const Overlap overlap;
  for (const SolverJob& job : jobs) {
    if (!job.layer.needsSettling()) continue;
    useProgram("fur/settle.comp");
    const Unsettled& which = job.layer.unsettled();
    runOver(job, which.repainted || which.snapped ? 0 : which.from,
            {.stepSeconds = stepSeconds,
             .firstUnsettled = which.from,
             .snapped = which.snapped ? 1U : 0U});
    job.layer.markSettled();
  }
}

void stepFur(std::span<const SolverJob> jobs, const Wind& wind, float stepSeconds) {
  // A layer that is about to be settled whole is then already where this step leaves it.
  std::vector<const SolverJob*> moving;
  for (const SolverJob& job : jobs) {
    if (job.layer.unsettled().from > 0) moving.push_back(&job);
  }
  settleFur(jobs, wind, stepSeconds);
  if (moving.empty()) return;
  const Pass pass("fur solve");
  wind.bind(0);
  for (const SolverJob* job : moving) {
    if (job->layer.hair() != nullptr) stepHair(*job, wind, stepSeconds);
  }
  const Overlap overlap;
  for (const SolverJob* job : moving) {
    if (job->layer.hair() != nullptr) continue;
    useProgram(job->colliders.obstacles != nullptr ? "fur/solve_contact.comp" : "fur/solve.comp");
    runOver(*job, 0, {.stepSeconds = stepSeconds});
  }
}

}  // namespace pelage
