// Path-traces points of one furred model, and writes them beside what Pelage's shaders know there.
//   sample_light JOB OUTPUT BLOCKS RAYS PATHS
// A line of the job is a model and its settings, separated by tabs, or a view of the last model:
// its width in pixels, and settings of the camera and the light. A view gets that many square
// blocks of rays. model.py reads OUTPUT.
#include <fmt/format.h>

#include <fstream>

#include "core/error.h"
#include "core/files.h"
#include "core/parallel.h"
#include "core/text.h"
#include "core/words.h"
#include "fur/fit.h"
#include "fur/strand_light.h"
#include "gpu/context.h"
#include "gpu/program.h"
#include "render/environment/builtin.h"
#include "render/views.h"
#include "stage/scene_light.h"
#include "tracer.h"

namespace pelage {
namespace {

struct Effort {
  int blocks = 0, rays = 0, paths = 0;
};

struct EyeRay {
  glm::vec3 direction{0};
  std::optional<RayHit> hit;
};

HdrImage environmentOf(const SkySettings& sky) {
  if (sky.environment.empty()) return {};
  std::optional<HdrImage> builtin = builtinEnvironment(sky.environment);
  return builtin ? std::move(*builtin) : loadHdrImage(sky.environment);
}

// Blocks are a 24th of the picture wide, and lie where there is something to see.
std::vector<EyeRay> blocksOfRays(const RayGeometry& geometry, const glsl::View& view, Effort effort,
                                 RandomBits& bits) {
  const auto rayNear = [&](glm::vec2 centre, float width) {
    const glm::vec2 pixel = centre + width * (glm::vec2{uniform(bits), uniform(bits)} - 0.5f);
    const glm::vec2 slope = (pixel - view.centre) / view.focal;
    const glm::vec3 way = glm::normalize(view.ahead + slope.x * view.right + slope.y * view.down);
    return std::pair(pixel, EyeRay{way, geometry.intersect({view.eye}, way)});
  };
  constexpr int kTriesABlock = 200;
  std::vector<EyeRay> rays;
  for (int tries = 0; std::ssize(rays) < std::int64_t{effort.blocks} * effort.rays; ++tries) {
    const auto [centre, middle] = rayNear(view.centre, view.size.x);
    if (!middle.hit && tries < kTriesABlock * effort.blocks) continue;
    for (int i = 0; i < effort.rays; ++i) rays.push_back(rayNear(centre, view.size.x / 24).second);
  }
  return rays;
}

class Sampler {
 public:
  explicit Sampler(Effort effort) : effort_(effort) {}

  void open(Scene scene) {
    scene_ = std::move(scene);
    geometry_.reset();
  }

  void sampleView(int pixels, const std::vector<std::string>& assignments, std::ostream& out) {
    assignAll(scene_, assignments);
    world_.edit(scene_, loadAssets(scene_, world_.assets()), 1, 0);
    if (!geometry_) world_.seek(0);
    world_.interpolate(0, 0);
    const CameraSettings& wanted = scene_.settings.camera;
    const FrameContext frame{world_,
                             {wanted.position.value_or(glm::vec3(0, 1, 4)),
                              wanted.target.value_or(glm::vec3(0, 1, 0)), wanted.fov}};
    const glsl::View view = cameraView(frame.camera, glm::ivec2(pixels), {0, 0}, 0);
    const std::vector<BoundedLayer> fur = frame.fur(view);
    light_.prepare({frame, view, fur, spans_, rasteriser_});
    const ViewContext context{view, light_.onObjects()[kSubject]};
    spans_.begin({.rasterised = false, .cull = false, .mayThin = false});
    if (poseFur(context, fur, spans_).size() != 1) fail("the fur must fill just one batch.");
    strandLight_.bind(context, fur.front().layer);
    if (!geometry_) readGeometry(fur.front().layer.settings());

    const std::vector<EyeRay> rays = blocksOfRays(*geometry_, view, effort_, bits_);
    const glsl::Light& light = context.light.block;
    write(out, std::span(light.fillDirections));
    write(out, std::span(light.fillIrradiances));
    write(out, std::span(&light.sunColour, 1));
    std::vector<float> kinds;
    for (const EyeRay& ray : rays) kinds.push_back(!ray.hit ? 0.f : ray.hit->span < 0 ? 1.f : 2.f);
    write(out, kinds);
    write(out, trace(rays));
    write(out, describe(rays));
  }

 private:
  static void write(std::ostream& out, const auto& items) {
    const std::span bytes = std::as_bytes(std::span(items));
    out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  }

  void readGeometry(const FurSettings& fur) {
    const glsl::FitPass fit{.points = fur.curl > 0 ? evenSegments(fur) + 1 : 7};
    const SpanBatch& batch = spans_.batches().front();
    const Buffer<glm::vec4> points(std::size_t{fit.points} * batch.style().slots);
    useProgram("fur/fit_points.comp");
    setUniforms(glsl::kFitBlock, fit);
    points.bind(glsl::kFitOutputBuffer);
    batch.dispatchSlots(fit.points);
    skin_ = world_.subject().mesh().read();
    geometry_.emplace(skin_.positions, world_.subject().mesh().model().triangles, points.read(),
                      fit.points);
  }

  std::vector<ForGreys> trace(const std::vector<EyeRay>& rays) {
    const Settings& settings = scene_.settings;
    Settings traced = settings;
    traced.fur = world_.subject().pelt().grown().front()->settings();
    const PathTracer tracer(*geometry_, traced, environmentOf(settings.sky));
    std::vector<ForGreys> radiance(rays.size());
    const auto seed = static_cast<unsigned>(bits_());
    const auto traceRay = [&](std::size_t i) {
      std::seed_seq seeds{seed, static_cast<unsigned>(i)};
      RandomBits bits(seeds);
      for (int path = 0; rays[i].hit && path < effort_.paths; ++path) {
        const ForGreys one = tracer.radiance(*rays[i].hit, -rays[i].direction, bits);
        for (std::size_t grey = 0; grey < one.size(); ++grey) {
          radiance[i][grey] += one[grey] / static_cast<float>(effort_.paths);
        }
      }
    };
    parallelFor(rays.size(), traceRay, 64);
    return radiance;
  }

  std::vector<glm::vec4> describe(const std::vector<EyeRay>& rays) {
    const Undercoat undercoat = world_.subject().pelt().undercoat();
    const std::vector<float> cover = undercoat.cover.read();
    std::vector<glsl::FitSample> samples;
    for (const EyeRay& ray : rays) {
      const RayHit hit = ray.hit.value_or(RayHit());
      glsl::FitSample& sample = samples.emplace_back(glsl::FitSample{
          .position = hit.position, .slot = hit.span, .t = hit.t, .random = uniform(bits_)});
      for (int i = 0; i < 3; ++i) {
        const unsigned vertex = world_.subject().mesh().model().triangles[hit.triangle][i];
        sample.coatDepth += undercoat.depth * hit.weights[i] * cover[vertex];
        sample.normal += hit.weights[i] * skin_.normals[vertex];
      }
      sample.normal =
          glm::normalize(glm::faceforward(sample.normal, -hit.normal, sample.normal) + 1e-9f);
    }
    const Buffer<glsl::FitSample> input(samples);
    Buffer<glm::vec4> rows(glsl::kFitRow * samples.size());
    rows.fill(0);
    useProgram("fur/fit_samples.comp");
    setUniforms(glsl::kFitBlock, glsl::FitPass{.samples = static_cast<unsigned>(samples.size()),
                                               .colour = kGreys[3]});
    spans_.batches().front().bind();
    input.bind(glsl::kFitInputBuffer);
    rows.bind(glsl::kFitOutputBuffer);
    dispatch(samples.size(), glsl::kLineGroup);
    return rows.read();
  }

  Scene scene_;
  Effort effort_;
  World world_{1.0 / 60};
  SceneLight light_;
  StrandLight strandLight_;
  SpanList spans_;
  Rasteriser rasteriser_;
  SurfaceData skin_;
  std::optional<RayGeometry> geometry_;
  RandomBits bits_{1};
};

void runJob(const std::vector<std::string>& arguments) {
  if (arguments.size() != 5) fail("usage: sample_light JOB OUTPUT BLOCKS RAYS PATHS");
  const Effort effort{std::stoi(arguments[2]), std::stoi(arguments[3]), std::stoi(arguments[4])};
  const Context context;
  Sampler sampler(effort);
  std::ofstream out(arguments[1], std::ios::binary);
  for (const std::string& line : splitList(readFile(arguments[0]), '\n')) {
    const std::vector<std::string> words = splitList(line, '\t');
    const std::vector<std::string> assignments(words.begin() + 1, words.end());
    if (const std::optional<double> pixels = parseNumber(words.front())) {
      sampler.sampleView(static_cast<int>(*pixels), assignments, out);
    } else {
      sampler.open(openScene(words.front(), assignments));
    }
  }
  if (!out.flush()) fail("{}: cannot be written.", arguments[1]);
}

}  // namespace
}  // namespace pelage

int main(int count, char** words) {
  try {
    pelage::runJob({words + 1, words + count});
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "sample_light: {}\n", error.what());
    return 1;
  }
}
