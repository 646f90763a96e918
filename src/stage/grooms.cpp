#include "stage/grooms.h"

#include <algorithm>
#include <map>

#include "core/parallel.h"
#include "settings/layers.h"

namespace pelage {
namespace {

struct LayerIndex {
  std::size_t object = 0;
  std::size_t layer = 0;

  bool operator==(const LayerIndex&) const = default;
};

std::vector<LayerIndex> layersWithRoots(const SceneAssets& assets) {
  std::vector<LayerIndex> all;
  for (std::size_t object = 0; object < assets.size(); ++object) {
    for (std::size_t layer = 0; layer < assets[object].recipe.grooms.size(); ++layer) {
      if (assets[object].recipe.grooms[layer]) all.push_back({object, layer});
    }
  }
  return all;
}

const std::vector<Dab>& paintAt(const Scene& scene, LayerIndex at) {
  return paintOf(scene.objects[at.object], at.layer);
}

bool sameRoots(const SceneAssets& some, LayerIndex i, const SceneAssets& others, LayerIndex j) {
  const ObjectAssets& a = some[i.object];
  const ObjectAssets& b = others[j.object];
  return a.model == b.model && a.image == b.image &&
         a.recipe.grooms[i.layer] == b.recipe.grooms[j.layer];
}

// The one that was in the same place comes first, as it probably has the right paint already.
std::shared_ptr<Groom> groomToReuse(const SceneAssets& assets, LayerIndex at,
                                    const SceneAssets& reuse) {
  std::shared_ptr<Groom> found;
  for (const LayerIndex old : layersWithRoots(reuse)) {
    if ((!found || old == at) && sameRoots(assets, at, reuse, old)) {
      found = reuse[old.object].grooms[old.layer];
    }
  }
  return found;
}

}  // namespace

std::vector<int> mostStrands(const Scene& scene, std::size_t object) {
  LayeredSettings settings = layeredSettings(scene, object);
  std::vector<int> most;
  for (const FurSettings& fur : settings.layers) most.push_back(fur.count);
  for (const auto& [key, frames] : scene.keyframes) {
    if (!key.ends_with("fur.count")) continue;
    for (const Keyframe& frame : frames) {
      applyKeyframes(scene, object, frame.time, settings);
      for (std::size_t i = 0; i < most.size(); ++i) {
        most[i] = std::max(most[i], settings.layers[i].count);
      }
    }
  }
  return most;
}

void growGrooms(SceneAssets& assets, const Scene& scene, const SceneAssets& reuse, int rootsAhead) {
  for (ObjectAssets& object : assets) object.grooms.resize(object.recipe.grooms.size());
  std::vector<std::vector<LayerIndex>> alike;
  for (const LayerIndex at : layersWithRoots(assets)) {
    const auto group = std::ranges::find_if(alike, [&](const std::vector<LayerIndex>& layers) {
      return sameRoots(assets, at, assets, layers[0]) &&
             paintAt(scene, at) == paintAt(scene, layers[0]);
    });
    (group != alike.end() ? *group : alike.emplace_back()).push_back(at);
  }
  const auto grow = [&](std::size_t group) {
    const LayerIndex first = alike[group][0];
    std::shared_ptr<Groom> groom = groomToReuse(assets, first, reuse);
    if (groom == nullptr) {
      const ObjectAssets& object = assets[first.object];
      groom = std::make_shared<Groom>(object.model, object.recipe.grooms[first.layer]->settings,
                                      object.recipe.body.up, object.image);
      for (const LayerIndex at : alike[group]) {
        const int most = groom->strandsOf(mostStrands(scene, at.object)[at.layer]);
        groom->reserve(std::min(most, rootsAhead));
      }
      groom->setPaint(paintAt(scene, first));
    }
    for (const LayerIndex at : alike[group]) assets[at.object].grooms[at.layer] = groom;
  };
  parallelFor(alike.size(), grow, 1);
}

void separatePaint(SceneAssets& assets, const Scene& scene) {
  const auto groomAt = [&](LayerIndex at) -> auto& {
    return assets[at.object].grooms[at.layer];
  };
  std::map<std::shared_ptr<Groom>, std::vector<LayerIndex>> users;
  for (const LayerIndex at : layersWithRoots(assets)) users[groomAt(at)].push_back(at);
  for (auto& [groom, sharing] : users) {
    if (sharing.size() == 1) continue;
    // It stays with those whose paint it has, which then keep their motion.
    const std::span<const Dab> own = groom->paint();
    std::stable_partition(sharing.begin(), sharing.end(), [&](LayerIndex at) {
      return std::ranges::equal(paintAt(scene, at), own);
    });
    for (const LayerIndex at : sharing) {
      const LayerIndex first = *std::ranges::find_if(
          sharing, [&](LayerIndex other) { return paintAt(scene, other) == paintAt(scene, at); });
      const bool copies = first == at && at != sharing.front();
      groomAt(at) = copies ? std::make_shared<Groom>(*groom) : groomAt(first);
    }
  }
}

}  // namespace pelage
