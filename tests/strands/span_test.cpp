// The passes with no stage: each is given all that it reads.
#include "body/deformed_mesh.h"
#include "fur/solver.h"
#include "fur/spans.h"
#include "gpu/commands.h"
#include "gpu/program.h"
#include "render/shadow_map.h"
#include "render/views.h"
#include "strands/rasteriser.h"
#include "support/staging.h"

namespace pelage {
namespace {

using Spans = GpuTest;

// The share of the picture that a sparse layer covers, when its strands end in this share of their
// width.
float coverOf(float tip) {
  const Scene scene = coated({"fur.count=400", "fur.length=0.3", "fur.width=0.004",
                              "fur.collide=false", "render.transparent=true"});
  const ObjectAssets assets = loadAssets(scene)[0];
  DeformedMesh mesh(std::make_shared<GpuMesh>(assets.model));
  mesh.reserveMotion();
  mesh.setPose(restPose(*assets.model), glm::mat4(1));
  mesh.uploadPose();
  mesh.capture();
  FurLayer layer(std::make_shared<RootStore>(assets.grooms[0]));
  layer.configure(scene.settings.fur, {}, 1);
  layer.wakeFor(1e6f);
  Wind wind;
  wind.reset(scene.settings.wind, 0);
  settleFur(std::array{SolverJob{layer, mesh.buffers()}}, wind, Stage::kStep);

  const ShadowMap unused;
  Lighting light{describeLight(scene.settings, mesh.bounds()), &unused, &unused};
  light.block.samples = 1;
  const ViewContext context{cameraView({{0, 0, 5}}, {128, 128}, {0, 0}, 0), light};
  RenderTargets targets;
  targets.begin({128, 128}, {}, 1, false);
  targets.resolve(context);

  SpanList spans;
  spans.begin({});
  spans.cover({{0, 0}, context.view.size});
  glsl::SpanStyle style = spanStyleOf(layer, spans.style());
  style.tip = tip;
  useProgram("fur/emit.comp");
  layer.forChunks(mesh.buffers(), 0, layer.strands(), {}, [&](const auto& pass) {
    style.slots = threadsFor(pass);
    spans.add(style, pass.end, layer.settings().length);
    dispatch(style.slots, glsl::kLineGroup);
  });
  Rasteriser().draw(context, spans, targets, {"cull", "front", "density", "weigh", "colour"});
  return meanColour(targets.picture().readFloat()).a;
}

TEST_F(Spans, TaperAsTheirStyleSays) {
  const float whole = coverOf(0);
  EXPECT_GT(whole, 0.005);
  EXPECT_NEAR(coverOf(0.5f) / whole, 1.5, 0.06);
}

}  // namespace
}  // namespace pelage
