#include "output/export/groups.h"

#include <algorithm>

#include "settings/layers.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "stage/stage.h"

namespace pelage {
namespace {

// Keyframes never overshoot, so the extreme is at one of them or at an end.
template <class Type>
Type mostOf(const Scene& scene, std::size_t layer, std::string_view name, TimeSpan span) {
  const std::string key = layerKey(scene.objects[kSubject], layer, settingNamed(name));
  span.to += Stage::kStep;  // a moment between two steps has the later one's strands
  Type most = std::max(std::get<Type>(valueAt(scene, key, span.from)),
                       std::get<Type>(valueAt(scene, key, span.to)));
  if (const std::vector<Keyframe>* track = keyframesOf(scene, key)) {
    for (const auto& [time, value] : *track) {
      if (time > span.from && time < span.to) most = std::max(most, std::get<Type>(value));
    }
  }
  return most;
}

// Shaved ones included.
std::uint32_t mostStrands(const Stage& stage, std::size_t layer, TimeSpan span) {
  const std::shared_ptr<Groom>& groom = stage.assets()[kSubject].grooms[layer];
  if (!groom || !mostOf<bool>(stage.scene(), layer, "fur.visible", span)) return 0;
  return std::min<std::uint32_t>(
      groom->strandsOf(mostOf<int>(stage.scene(), layer, "fur.count", span)), groom->limit());
}

struct IdPrefix {
  std::uint32_t ids = 0;
  std::uint32_t grown = 0;  // among them
};

// The group's first ids, up to where `most` of them grow.
IdPrefix firstGrown(const Stage& stage, const ExportGroup& group, std::uint32_t most) {
  const Groom& groom = *stage.assets()[kSubject].grooms[group.layer];
  const std::uint32_t end = std::min(group.strands, groom.pageCount() * kPageSlots);
  IdPrefix prefix;
  while (prefix.ids < end && prefix.grown < most)
    prefix.grown += groom.root(prefix.ids++).length > 0 ? 1 : 0;
  return prefix;
}

// Each group is assured of a small equal share, so that whiskers survive, and the rest goes by
// size. Only strands that grow are counted: a layer that was painted on has few among its ids.
void shareCount(const Stage& stage, std::uint32_t count, std::vector<ExportGroup>& groups) {
  constexpr std::uint32_t kAssuredPart = 4;  // a quarter of the count is shared equally
  const auto assured =
      std::max(count / kAssuredPart / static_cast<std::uint32_t>(groups.size()), 1U);
  std::vector<std::uint32_t> grown;
  std::uint64_t budget = count;
  std::uint64_t wanted = 0;  // beyond what is assured
  for (const ExportGroup& group : groups) {
    const std::uint32_t own = grown.emplace_back(firstGrown(stage, group, group.strands).grown);
    budget -= std::min<std::uint64_t>(budget, std::min(own, assured));
    wanted += own - std::min(own, assured);
  }
  if (wanted <= budget) return;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const std::uint32_t first = std::min(grown[i], assured);
    const std::uint64_t rest = grown[i] - first;
    const std::uint64_t more = rest == 0 ? 0 : rest * budget / wanted;
    groups[i].strands = firstGrown(stage, groups[i], first + static_cast<std::uint32_t>(more)).ids;
    budget -= more;
    wanted -= rest;
  }
}

}  // namespace

std::vector<ExportGroup> planGroups(const Stage& stage, TimeSpan job, TimeSpan file) {
  const ExportSettings& settings = stage.scene().settings.exports;
  const SceneObject& subject = stage.scene().objects[kSubject];
  const bool loneCoat = layerCount(subject) == 1;
  std::vector<ExportGroup> groups;
  for (std::size_t layer = 0; layer < layerCount(subject); ++layer) {
    const std::string name(layerName(subject, layer));
    if (!settings.layer.empty() && settings.layer != name) continue;
    const std::uint32_t strands = mostStrands(stage, layer, job);
    if (strands > 0) groups.push_back({layer, loneCoat ? "" : name, strands});
  }
  if (settings.count > 0 && !groups.empty()) {
    const auto count = static_cast<std::uint32_t>(settings.count);
    if (loneCoat) {
      groups[0].strands = std::min(groups[0].strands, count);
    } else {
      shareCount(stage, count, groups);
    }
  }
  for (ExportGroup& group : groups)
    group.strands = std::min(group.strands, mostStrands(stage, group.layer, file));
  return groups;
}

void sampleForGame(const Stage& stage, std::vector<ExportGroup>& groups) {
  constexpr int kLeastSample = 200'000;
  const int sample = std::max(kLeastSample, stage.scene().settings.exports.triangles);
  for (ExportGroup& group : groups) {
    const std::uint32_t ids = firstGrown(stage, group, sample).ids;
    group.sampleWeight = static_cast<float>(group.strands) / static_cast<float>(ids);
    group.strands = ids;
    const auto& cover = stage.assets()[kSubject].grooms[group.layer]->vertexCover();
    group.cover.assign(cover.begin(), cover.end());
  }
}

}  // namespace pelage
