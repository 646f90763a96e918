#include "groom/paint_sample.h"

#include "groom/paint_tile.h"
#include "settings/dab_fade.h"

namespace pelage {
namespace {

Bounds boundsOfRoots(const RestSurface& surface, std::span<const Root> roots) {
  Bounds bounds;
  for (const Root& root : roots) bounds.add(surface.position(SurfacePoint::of(root)));
  return bounds;
}

}  // namespace

std::vector<CoatSample> sampleCoat(const RestSurface& surface, std::span<const Root> roots,
                                   std::span<const Dab> paint,
                                   const std::vector<std::uint32_t>& nearby) {
  PaintTile tile(boundsOfRoots(surface, roots));
  tile.follow(paint, 0, nearby);
  tile.add(surface, roots, paint);
  std::vector<CoatSample> samples;
  samples.reserve(roots.size());
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const Root& root = roots[i];
    const RootPaint coat = tile.coat(i);
    const StylePaint style = tile.style(i);
    const TangentFrame frame = surface.frame(SurfacePoint::of(root));
    samples.push_back(
        {.density = coat.cover * static_cast<float>(root.density) / 255,
         .length = coat.length * coat.grown * std::min(kUncut - style.trim, 1.f) / kUnitRootLength,
         .comb = coat.comb.x * frame.x + coat.comb.y * glm::cross(frame.normal, frame.x),
         .clumpMap = static_cast<float>(root.clump) / 255,
         .shape = style.shape,
         .surface = glm::vec3(root.red, root.green, root.blue) / 255.f,
         .painted = style.colour});
  }
  return samples;
}

CoatSample meanCoat(const RestSurface& surface, std::span<const Root> roots,
                    std::span<const Dab> paint, const Dab& dab) {
  std::vector<Root> touched;
  std::vector<float> fades;
  for (const Root& root : roots) {
    const SurfacePoint point = SurfacePoint::of(root);
    const float fade = dabFade(dab, glm::distance(surface.position(point), dab.centre));
    if (fade == 0 || glm::dot(surface.frame(point).normal, dab.normal) < 0) continue;
    touched.push_back(root);
    fades.push_back(fade);
  }
  const std::vector<CoatSample> samples =
      sampleCoat(surface, touched, paint, dabsReaching(boundsOfRoots(surface, touched), paint));
  CoatSample mean;
  float weights = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float weight = fades[i] * samples[i].density;
    if (weight == 0) continue;
    weights += weight;
    const auto blend = [&](auto CoatSample::*member) {
      mean.*member += (samples[i].*member - mean.*member) * (weight / weights);
    };
    for (const auto number : {&CoatSample::density, &CoatSample::length, &CoatSample::clumpMap}) {
      blend(number);
    }
    for (const auto vector : {&CoatSample::comb, &CoatSample::shape, &CoatSample::surface}) {
      blend(vector);
    }
    blend(&CoatSample::painted);
  }
  return mean;
}

}  // namespace pelage
