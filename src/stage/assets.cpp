#include "stage/assets.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "core/error.h"
#include "core/files.h"
#include "core/parallel.h"

namespace pelage {

namespace {

// Indices into AssetRecipe::stamps. The maps' follow.
constexpr std::size_t kModelStamp = 0;
constexpr std::size_t kImageStamp = 1;
constexpr std::size_t kSwayStamp = 2;
constexpr std::size_t kMapStamps = 3;

// The most strands that the object has at any time.
int mostStrands(const Scene& scene, std::size_t object, ObjectSettings settings) {
  int most = settings.fur.count;
  for (const auto& [key, frames] : scene.keyframes) {
    if (!key.ends_with("fur.count")) continue;
    for (const Keyframe& frame : frames) {
      applyKeyframes(scene, object, frame.time, settings);
      most = std::max(most, settings.fur.count);
    }
  }
  return most;
}

// In the order of the stamps. Some are empty.
std::vector<std::string> pathsOf(const AssetRecipe& recipe) {
  const GroomSettings& groom = recipe.groom;
  return {recipe.model,          recipe.image,         recipe.swayTexture,  groom.mask.path,
          groom.densityMap.path, groom.lengthMap.path, groom.clumpMap.path, groom.combMap};
}

AssetRecipe recipeFor(const Scene& scene, std::size_t object) {
  const ObjectSettings settings = objectSettings(scene, object);
  AssetRecipe recipe{.model = scene.objects[object].model, .image = settings.surface.image};
  if (!isFile(recipe.model)) recipe.subdivisions = settings.model.subdivisions;
  if (settings.sway.mask == SwayMask::Texture) recipe.swayTexture = settings.sway.texture;
  recipe.furred = mostStrands(scene, object, settings) > 0;
  recipe.up = settings.model.up;
  if (recipe.furred) recipe.groom = settings.fur.groom;
  for (const std::string& path : pathsOf(recipe)) {
    recipe.stamps.push_back(path.empty() ? 0 : modificationStamp(path));
  }
  return recipe;
}

// Gives each object the item of `reuse`, or of an earlier object, that has the same key, and loads
// the others side by side.
template <class Item, class Key, class Load>
void shareOrLoad(SceneAssets& assets, const SceneAssets& reuse,
                 std::shared_ptr<const Item> ObjectAssets::*item, const Key& keyOf,
                 const Load& load) {
  const auto firstLike = [&](const SceneAssets& among, const ObjectAssets& object) {
    return std::ranges::find_if(among, [&](const ObjectAssets& other) {
      return keyOf(other.recipe) == keyOf(object.recipe);
    });
  };
  const auto loadFirst = [&](std::size_t i) {
    ObjectAssets& object = assets[i];
    if (std::get<0>(keyOf(object.recipe)).empty() || &*firstLike(assets, object) != &object) return;
    const auto earlier = firstLike(reuse, object);
    object.*item = earlier != reuse.end() ? (*earlier).*item
                                          : std::make_shared<const Item>(load(object.recipe));
  };
  parallelFor(assets.size(), loadFirst, 1);
  for (ObjectAssets& object : assets) object.*item = (*firstLike(assets, object)).*item;
}

Image loadImageFor(std::string_view key, const std::string& path) {
  try {
    return loadImage(path);
  } catch (const Error& error) {
    fail("{}: {}", key, error.what());
  }
}

bool modelIsStale(const ObjectAssets& object) {
  return object.model && linksChanged(*object.model);
}

bool sameRoots(const ObjectAssets& one, const ObjectAssets& other) {
  const AssetRecipe& a = one.recipe;
  const AssetRecipe& b = other.recipe;
  return a.furred && b.furred && one.model == other.model && one.image == other.image &&
         a.up == b.up && a.groom == b.groom &&
         std::equal(a.stamps.begin() + kMapStamps, a.stamps.end(), b.stamps.begin() + kMapStamps);
}

void growGrooms(SceneAssets& assets, const Scene& scene, const SceneAssets& reuse) {
  // The first object with the same roots and paint grows them for all.
  std::vector<std::size_t> grower(assets.size());
  std::vector<int> strands(assets.size());
  for (std::size_t i = 0; i < assets.size(); ++i) {
    const auto twin = [&](std::size_t j) {
      return sameRoots(assets[j], assets[i]) && scene.objects[j].paint == scene.objects[i].paint;
    };
    while (grower[i] < i && !twin(grower[i])) ++grower[i];
    strands[grower[i]] =
        std::max(strands[grower[i]], mostStrands(scene, i, objectSettings(scene, i)));
  }
  const auto grow = [&](std::size_t i) {
    ObjectAssets& object = assets[i];
    if (grower[i] != i || !object.recipe.furred) return;
    // The groom that was in the same place probably has this paint already.
    const auto serves = [&](const ObjectAssets& old) { return sameRoots(old, object); };
    const auto old = i < reuse.size() && serves(reuse[i])
                         ? reuse.begin() + static_cast<std::ptrdiff_t>(i)
                         : std::ranges::find_if(reuse, serves);
    if (old != reuse.end()) {
      object.groom = old->groom;
      return;
    }
    object.groom =
        std::make_shared<Groom>(object.model, object.recipe.groom, object.recipe.up, object.image);
    object.groom->reserve(strands[i]);
    object.groom->setPaint(scene.objects[i].paint);
  };
  parallelFor(assets.size(), grow, 1);
  for (std::size_t i = 0; i < assets.size(); ++i) assets[i].groom = assets[grower[i]].groom;
}

}  // namespace

SceneAssets loadAssets(const Scene& scene, const SceneAssets& reuse) {
  SceneAssets assets(scene.objects.size());
  for (std::size_t i = 0; i < assets.size(); ++i) assets[i].recipe = recipeFor(scene, i);

  using Recipe = const AssetRecipe&;
  SceneAssets fresh = reuse;
  std::erase_if(fresh, modelIsStale);
  shareOrLoad(
      assets, fresh, &ObjectAssets::model,
      [](Recipe r) { return std::tie(r.model, r.subdivisions, r.stamps[kModelStamp]); },
      [](Recipe r) { return loadModel(r.model, r.subdivisions); });
  shareOrLoad(
      assets, reuse, &ObjectAssets::image,
      [](Recipe r) { return std::tie(r.image, r.stamps[kImageStamp]); },
      [](Recipe r) { return loadImageFor("surface.image", r.image); });
  shareOrLoad(
      assets, reuse, &ObjectAssets::swayTexture,
      [](Recipe r) { return std::tie(r.swayTexture, r.stamps[kSwayStamp]); },
      [](Recipe r) { return loadImageFor("sway.texture", r.swayTexture); });

  growGrooms(assets, scene, reuse);
  return assets;
}

void separatePaint(SceneAssets& assets, const Scene& scene) {
  std::map<std::shared_ptr<Groom>, std::vector<std::size_t>> users;
  for (std::size_t i = 0; i < assets.size(); ++i) {
    if (assets[i].groom != nullptr) users[assets[i].groom].push_back(i);
  }
  for (auto& [groom, sharing] : users) {
    if (sharing.size() == 1) continue;
    // It stays with those whose paint it has, which then keep their motion.
    std::ranges::stable_partition(sharing, [&, &own = groom](std::size_t i) {
      return std::ranges::equal(scene.objects[i].paint, own->paint());
    });
    for (const std::size_t i : sharing) {
      const std::size_t first = *std::ranges::find_if(
          sharing, [&](std::size_t j) { return scene.objects[j].paint == scene.objects[i].paint; });
      const bool copies = first == i && i != sharing.front();
      assets[i].groom = copies ? std::make_shared<Groom>(*groom) : assets[first].groom;
    }
  }
}

void refuseToReplaceSources(const SceneAssets& assets, const std::vector<std::string>& files) {
  std::set<std::string> sources;
  for (const ObjectAssets& object : assets) {
    for (const std::string& path : pathsOf(object.recipe)) sources.insert(path);
    for (const LinkedFile& link : object.model->links) sources.insert(link.path);
  }
  for (const std::string& file : files) {
    if (!isFile(file)) continue;
    for (const std::string& source : sources) {
      std::error_code missing;
      if (!std::filesystem::equivalent(pathFromUtf8(file), pathFromUtf8(source), missing)) continue;
      fail("{}: is a model or image that the scene reads, and would be lost. Choose another name.",
           file);
    }
  }
}

bool assetsServe(const SceneAssets& assets, const Scene& scene) {
  if (assets.size() != scene.objects.size()) return false;
  for (std::size_t i = 0; i < assets.size(); ++i) {
    if (assets[i].recipe != recipeFor(scene, i) || modelIsStale(assets[i])) return false;
  }
  return true;
}

}  // namespace pelage
