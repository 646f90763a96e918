#include "geometry.h"

#include <algorithm>
#include <limits>

namespace pelage {
namespace {

constexpr unsigned kStrandsId = 1;  // they are attached after the skin

struct LeavingSpan {
  RTCIntersectContext embree{};
  std::span<const unsigned> segments;
  unsigned pointsEach = 0;
  int span = -1;
};

void skipOwnSpan(const RTCFilterFunctionNArguments* arguments) {
  const auto* leaving = reinterpret_cast<const LeavingSpan*>(arguments->context);
  const auto* hit = reinterpret_cast<const RTCHit*>(arguments->hit);
  if (hit->geomID == kStrandsId &&
      static_cast<int>(leaving->segments[hit->primID] / leaving->pointsEach) == leaving->span) {
    *arguments->valid = 0;
  }
}

LeavingSpan leaving(std::span<const unsigned> segments, unsigned pointsEach, int span) {
  LeavingSpan context{.segments = segments, .pointsEach = pointsEach, .span = span};
  rtcInitIntersectContext(&context.embree);
  context.embree.filter = skipOwnSpan;
  return context;
}

RTCRay rayFrom(const RayHit& from, glm::vec3 direction) {
  constexpr float kOffSkin = 2e-5f;  // m
  const glm::vec3 origin = from.position + kOffSkin * from.normal;
  return {.org_x = origin.x,
          .org_y = origin.y,
          .org_z = origin.z,
          .dir_x = direction.x,
          .dir_y = direction.y,
          .dir_z = direction.z,
          .tfar = std::numeric_limits<float>::infinity(),
          .mask = ~0U};
}

}  // namespace

template <class Vertex, class Index>
void RayGeometry::attach(RTCGeometryType type, RTCFormat vertexFormat,
                         std::span<const Vertex> vertices, RTCFormat indexFormat,
                         std::span<const Index> indices) {
  RTCGeometry geometry = rtcNewGeometry(device_, type);
  std::ranges::copy(vertices, static_cast<Vertex*>(rtcSetNewGeometryBuffer(
                                  geometry, RTC_BUFFER_TYPE_VERTEX, 0, vertexFormat, sizeof(Vertex),
                                  vertices.size())));
  std::ranges::copy(indices, static_cast<Index*>(rtcSetNewGeometryBuffer(
                                 geometry, RTC_BUFFER_TYPE_INDEX, 0, indexFormat, sizeof(Index),
                                 indices.size())));
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene_, geometry);
  rtcReleaseGeometry(geometry);
}

RayGeometry::RayGeometry(std::span<const glm::vec3> vertices, std::span<const glm::uvec3> triangles,
                         std::vector<glm::vec4> points, unsigned pointsEach)
    : points_(std::move(points)),
      pointsEach_(pointsEach),
      device_(rtcNewDevice(nullptr)),
      scene_(rtcNewScene(device_)) {
  for (unsigned i = 0; i + 1 < points_.size(); ++i) {
    if ((i + 1) % pointsEach != 0 && points_[i].w > 0) segments_.push_back(i);
  }
  rtcSetSceneFlags(scene_, RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
  attach(RTC_GEOMETRY_TYPE_TRIANGLE, RTC_FORMAT_FLOAT3, vertices, RTC_FORMAT_UINT3, triangles);
  attach<glm::vec4, unsigned>(RTC_GEOMETRY_TYPE_FLAT_LINEAR_CURVE, RTC_FORMAT_FLOAT4, points_,
                              RTC_FORMAT_UINT, segments_);
  rtcCommitScene(scene_);
}

RayGeometry::~RayGeometry() {
  rtcReleaseScene(scene_);
  rtcReleaseDevice(device_);
}

std::optional<RayHit> RayGeometry::intersect(const RayHit& from, glm::vec3 direction) const {
  LeavingSpan context = leaving(segments_, pointsEach_, from.span);
  RTCRayHit query{rayFrom(from, direction), {.geomID = RTC_INVALID_GEOMETRY_ID}};
  rtcIntersect1(scene_, &context.embree, &query);
  const RTCHit& met = query.hit;
  if (met.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  RayHit hit{glm::vec3(query.ray.org_x, query.ray.org_y, query.ray.org_z) +
             query.ray.tfar * direction};
  if (met.geomID == kStrandsId) {
    const unsigned first = segments_[met.primID];
    hit.span = static_cast<int>(first / pointsEach_);
    hit.t = (static_cast<float>(first % pointsEach_) + met.u) / static_cast<float>(pointsEach_ - 1);
    hit.tangent = glm::normalize(glm::vec3(points_[first + 1] - points_[first]));
  } else {
    const glm::vec3 normal = glm::normalize(glm::vec3(met.Ng_x, met.Ng_y, met.Ng_z));
    hit.triangle = met.primID;
    hit.weights = {1 - met.u - met.v, met.u, met.v};
    hit.normal = glm::faceforward(normal, direction, normal);
  }
  return hit;
}

bool RayGeometry::occluded(const RayHit& from, glm::vec3 direction) const {
  LeavingSpan context = leaving(segments_, pointsEach_, from.span);
  RTCRay ray = rayFrom(from, direction);
  rtcOccluded1(scene_, &context.embree, &ray);
  return ray.tfar < 0;
}

}  // namespace pelage
