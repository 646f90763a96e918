// Times the CPU's work on one model: groom_bench MODEL [MASK]. tools/bench-matrix runs it.

#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <span>

#include "core/error.h"
#include "groom/groom.h"
#include "model/pose.h"
#include "settings/scene_file.h"

namespace pelage {
namespace {

template <class Work>
void report(std::string_view what, const Work& work, int repeats = 1) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < repeats; ++i) work();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  fmt::print("{}\t{:.2f}\n", what, time.count() / repeats);
}

// Strokes of 50 dabs, each dab a twentieth of the model's size in radius.
std::vector<Dab> strokes(const Model& model, std::size_t count) {
  const PosedMesh mesh = poseMesh(model, restPose(model));
  const float radius = posedBounds(model, restPose(model)).longestSide() / 20;
  std::vector<Dab> dabs;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t v = (i / 50 * 1'000'003 + i % 50 * 3) % mesh.positions.size();
    dabs.push_back({static_cast<Brush>(i / 50 % 5),
                    mesh.positions[v],
                    mesh.smoothNormals[v],
                    {1, 0, 0},
                    radius,
                    0.3f});
  }
  return dabs;
}

// Not getrusage's, which a process inherits from the one that started it.
long peakKib() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) continue;
  long kib = 0;
  status >> kib;
  return kib;
}

void run(const std::string& path, const std::string& mask) {
  std::shared_ptr<const Model> model;
  report("load, ms", [&] { model = std::make_shared<const Model>(loadModel(path)); });
  std::unique_ptr<Groom> groom;
  report("weigh the skin, ms",
         [&] { groom = std::make_unique<Groom>(model, GroomSettings{.mask = {mask}}, UpAxis::Y); });
  report("scatter 1,000,000 roots, ms", [&] { groom->reserve(1'000'000); });
  fmt::print("peak memory so far, MiB\t{}\n", peakKib() / 1024);

  const std::vector<Dab> dabs = strokes(*model, 5500);
  std::size_t count = 5000;
  const auto paint = [&] { groom->setPaint(std::span(dabs).first(count)); };
  report("reopen 5,000 dabs, ms", paint);
  report(
      "add a dab, ms",
      [&] {
        ++count;
        paint();
      },
      500);
  report(
      "undo 50 dabs, ms",
      [&] {
        count -= 50;
        paint();
      },
      10);

  Scene scene = openScene(path);
  scene.objects[0].paint.assign(dabs.begin(), dabs.begin() + 5000);
  const std::string saved = path + ".toml";
  report("save a scene with 5,000 dabs, ms", [&] { saveScene(scene, saved); });
  std::remove(saved.c_str());

  groom->setPaint({});
  report("raise the count to 4,000,000, ms", [&] { groom->reserve(4'000'000); });
}

}  // namespace
}  // namespace pelage

int main(int argc, char** argv) try {
  if (argc < 2) pelage::fail("usage: groom_bench MODEL [MASK]");
  pelage::run(argv[1], argc > 2 ? argv[2] : "");
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
