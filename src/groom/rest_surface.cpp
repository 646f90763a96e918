#include "groom/rest_surface.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/vectors.h"
#include "groom/fit/body_fit.h"
#include "groom/parts.h"
#include "model/analysis/analysis.h"
#include "model/geometry.h"

namespace pelage {

namespace {

// Less than half a step of an 8-bit image is black.
constexpr float kLeastShare = 0.5f / 255;

// By a table, in place of three calls of pow() a root. It is indexed by the square root, which
// gives the dark values the steps that they need.
std::uint8_t srgbByte(float linear) {
  constexpr int kSteps = 255 * 8;
  static const auto table = [] {
    std::array<std::uint8_t, kSteps + 1> bytes{};
    for (int i = 0; i <= kSteps; ++i) {
      const glm::vec3 root(static_cast<float>(i) / kSteps);
      bytes[i] = roundPositive(glm::convertLinearToSRGB(root * root).x * 255);
    }
    return bytes;
  }();
  return table[roundPositive(std::sqrt(std::clamp(linear, 0.f, 1.f)) * kSteps)];
}

std::uint8_t byteOf(float share, float unit) {
  return roundPositive(std::clamp(share, 0.f, 1.f) * unit);
}

glm::vec4 channelWeights(MapChannel channel) {
  if (channel == MapChannel::Grey) return kGreyWeights;
  return {channel == MapChannel::Red, channel == MapChannel::Green, channel == MapChannel::Blue,
          channel == MapChannel::Alpha};
}

std::shared_ptr<const MapImage> loadMapImage(const std::string& path, std::string_view key,
                                             bool hasUvs) {
  auto image = withErrorPrefix(key, [&] { return std::make_shared<const MapImage>(path); });
  // An image of one colour means the same wherever it is read.
  if (!hasUvs && !image->isOneColour()) {
    fail("{}: the model has no UVs to lay {} on. Unwrap it, or paint the fur with the brushes.",
         key, path);
  }
  return image;
}

}  // namespace

RestSurface::RestSurface(std::shared_ptr<const Model> model, const GroomSettings& settings,
                         UpAxis up, std::shared_ptr<const Image> image)
    : model_(std::move(model)),
      image_(std::move(image)),
      furredParts_(chooseFurredParts(*model_, settings)),
      partOf_(model_->triangles.size()),
      rest_(poseMesh(*model_, restPose(*model_))) {
  for (std::uint32_t i = 0; i < model_->parts.size(); ++i) fillPart(partOf_, model_->parts[i], i);
  loadMaps(settings);
  startsBald_ = settings.startBald;
  mapsArePaint_ = settings.regrow && densityMapped();
  fit_ = std::make_unique<BodyFit>(*this, settings, up, lengthMapped());
}

RestSurface::~RestSurface() = default;

float RestSurface::fittedLength(SurfacePoint point) const {
  return fit_->shapeAt(point).length;
}

bool RestSurface::onBody(std::uint32_t triangle) const {
  return !model_->analysis || model_->analysis->parts[partOf_[triangle]].role == Role::Body;
}

float RestSurface::area(std::uint32_t triangle) const {
  const glm::uvec3 t = model_->triangles[triangle];
  const std::vector<glm::vec3>& p = rest_.positions;
  return static_cast<float>(glm::length(glm::dvec3(glm::cross(p[t.y] - p[t.x], p[t.z] - p[t.x]))) /
                            2);
}

void RestSurface::loadMaps(const GroomSettings& settings) {
  std::map<std::string, std::shared_ptr<const MapImage>> images;  // channels of one may serve all
  // An image whose channels are picked apart holds several maps, and its alpha is not opacity.
  const auto isPacked = [&](const std::string& path) {
    return std::ranges::any_of(
        std::array{&settings.mask, &settings.densityMap, &settings.lengthMap, &settings.clumpMap},
        [&](const MapSource* s) { return s->path == path && s->channel != MapChannel::Grey; });
  };
  const auto load = [&](const MapSource& source, std::string_view key) {
    Map map{.fromVertices = source.path == "vertex", .channels = channelWeights(source.channel)};
    if (source.path.empty() || map.fromVertices) return map;
    std::shared_ptr<const MapImage>& image = images[source.path];
    if (!image) image = loadMapImage(source.path, key, model_->hasUvs);
    map.image = image;
    if (!isPacked(source.path)) map.backing = image->backing();
    return map;
  };
  mask_ = load(settings.mask, "fur.mask");
  densityMap_ = load(settings.densityMap, "fur.density_map");
  lengthMap_ = load(settings.lengthMap, "fur.length_map");
  clumpMap_ = load(settings.clumpMap, "fur.clump_map");
  combMap_ = load({.path = settings.combMap}, "fur.comb_map");
  if (combMap_.backing) combMap_.backing = 0.5f;  // no direction
  if (combMap_.used() && !model_->hasUvs) {
    fail(
        "fur.comb_map: the model has no UVs to give it directions. Unwrap it, or use the comb "
        "brush.");
  }
}

template <class T>
T RestSurface::blend(T Vertex::*member, SurfacePoint point) const {
  const glm::uvec3 t = model_->triangles[point.triangle];
  const std::vector<Vertex>& vertices = model_->vertices;
  const T first = vertices[t.x].*member;
  return first + (vertices[t.y].*member - first) * point.weights.x +
         (vertices[t.z].*member - first) * point.weights.y;
}

const Material& RestSurface::material(std::uint32_t triangle) const {
  return model_->materials[model_->parts[partOf_[triangle]].material];
}

glm::vec4 RestSurface::read(const Map& map, SurfacePoint point) const {
  if (map.fromVertices) return blend(&Vertex::colour, point);
  constexpr float kRounding = 1e-5f;
  // A map repeats, but its opposite edges do not bleed into each other, even by rounding error.
  const auto tiled = [](float t) {
    return t > -kRounding && t < 1 + kRounding ? t : t - std::floor(t);
  };
  const glm::vec2 uv = blend(&Vertex::uv, point);
  return map.image->sample({tiled(uv.x), tiled(uv.y)}, map.backing);
}

float RestSurface::share(const Map& map, SurfacePoint point) const {
  if (!map.used()) return 1;
  const float value = glm::dot(read(map, point), map.channels);
  return value < kLeastShare ? 0 : std::min(value, 1.f);
}

MaterialPoint RestSurface::materialAt(SurfacePoint point) const {
  return {*model_, material(point.triangle), model_->triangles[point.triangle], point.weights,
          image_.get()};
}

glm::vec4 RestSurface::baseColour(SurfacePoint point) const {
  return surfaceColour(materialAt(point));
}

TangentFrame RestSurface::frame(SurfacePoint point) const {
  const glm::uvec3 t = model_->triangles[point.triangle];
  const glm::vec3 normal = unitOr(blend(rest_.smoothNormals, point), {0, 1, 0});
  const glm::vec3 edge = rest_.positions[t.y] - rest_.positions[t.x];
  return {normal, unitOr(edge - normal * glm::dot(edge, normal), glm::vec3(0))};
}

bool RestSurface::densityVaries(std::uint32_t triangle) const {
  return (densityMapped() && !mapsArePaint_) || mayHaveHoles(material(triangle));
}

float RestSurface::density(SurfacePoint point) const {
  if (isHole(materialAt(point))) return 0;
  return mapsArePaint_ ? 1 : mappedDensity(point);
}

float RestSurface::mappedDensity(SurfacePoint point) const {
  return share(lengthMap_, point) == 0 ? 0 : share(mask_, point) * share(densityMap_, point);
}

float RestSurface::mappedLength(SurfacePoint point) const {
  const float length = share(lengthMap_, point);
  if (!mapsArePaint_) return length * share(mask_, point);
  return length == 0 ? 1 : length;
}

RootPaint RestSurface::unpainted(const Root& root) const {
  RootPaint coat{.length = static_cast<float>(root.length),
                 .comb = glm::vec2(root.combX, root.combY) / 127.f};
  if (mapsArePaint_) {
    const SurfacePoint point = SurfacePoint::of(root);
    coat.cover = mappedDensity(point);
    coat.grown = share(mask_, point);
  }
  if (startsBald_) coat.cover = coat.grown = 0;
  return coat;
}

// The directions in which U grows and V falls, which a mirrored island reverses.
glm::mat2x3 RestSurface::flowAxes(std::uint32_t triangle) const {
  const glm::uvec3 t = model_->triangles[triangle];
  const glm::vec3 edge1 = rest_.positions[t.y] - rest_.positions[t.x];
  const glm::vec3 edge2 = rest_.positions[t.z] - rest_.positions[t.x];
  const glm::vec2 uv1 = model_->vertices[t.y].uv - model_->vertices[t.x].uv;
  const glm::vec2 uv2 = model_->vertices[t.z].uv - model_->vertices[t.x].uv;
  const float sign = glm::sign(uv1.x * uv2.y - uv2.x * uv1.y);
  const glm::vec3 alongU = unitOr((edge1 * uv2.y - edge2 * uv1.y) * sign, glm::vec3(0));
  const glm::vec3 alongV = unitOr((edge2 * uv1.x - edge1 * uv2.x) * sign, glm::vec3(0));
  return {alongU, -alongV};
}

glm::vec2 RestSurface::flowOf(SurfacePoint point, glm::vec3 comb) const {
  const TangentFrame axes = frame(point);
  const glm::mat2x3 ways = flowAxes(point.triangle);
  const glm::mat2 combFromFlow(axes.flatten(ways[0]), axes.flatten(ways[1]));
  if (!std::isnormal(glm::determinant(combFromFlow))) return glm::vec2(0);
  const glm::vec2 flow = glm::inverse(combFromFlow) * axes.flatten(comb);
  return flow / std::max({std::abs(flow.x), std::abs(flow.y), 1.f});
}

glm::vec2 RestSurface::mappedComb(SurfacePoint point) const {
  const glm::vec2 flow = glm::vec2(read(combMap_, point)) * 2.f - 1.f;
  const glm::vec2 flat = frame(point).flatten(flowAxes(point.triangle) * flow);
  return flat / std::max(glm::length(flat), 1.f);
}

void RestSurface::describe(Root& root, float density) const {
  const SurfacePoint point = SurfacePoint::of(root);
  const BodyFit::Shape shape = fit_->shapeAt(point);
  const float length = mappedLength(point) * shape.length;
  root.length = std::max<std::uint8_t>(byteOf(length, kUnitRootLength), 1);
  // Without a map, fur that the fit shortens also clumps less.
  root.clump = byteOf(clumpMap_.used() ? share(clumpMap_, point) : shape.length, 255);
  root.density = byteOf(density, 255);
  setComb(root, combMap_.used() ? mappedComb(point) : fit_->combAt(point, shape));
  const glm::vec4 colour = baseColour(point);
  root.red = srgbByte(colour.r);
  root.green = srgbByte(colour.g);
  root.blue = srgbByte(colour.b);
}

void setComb(Root& root, glm::vec2 comb) {
  // Truncating keeps it within the unit circle. The extra thousandth lets a value that was n / 127
  // come back as n.
  root.combX = static_cast<std::int8_t>(comb.x * 127.001f);
  root.combY = static_cast<std::int8_t>(comb.y * 127.001f);
}

}  // namespace pelage
