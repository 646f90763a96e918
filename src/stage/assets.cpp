#include "stage/assets.h"

#include <algorithm>
#include <tuple>

#include "core/error.h"
#include "core/files.h"
#include "core/parallel.h"
#include "model/curves/stand_in.h"
#include "render/environment/environment.h"
#include "settings/layers.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "stage/grooms.h"

namespace pelage {
namespace {

StampedFile stamped(const std::string& path) {
  return {path, path.empty() ? 0 : modificationStamp(path)};
}

GroomRecipe recipeFor(const GroomSettings& groom) {
  GroomRecipe recipe{groom};
  for (const std::string& map : {groom.mask.path, groom.densityMap.path, groom.lengthMap.path,
                                 groom.clumpMap.path, groom.combMap, groom.file}) {
    recipe.stamps.push_back(stamped(map).stamp);
  }
  return recipe;
}

// What the scene says of all that sways is not for an object that does not.
bool takesSwayRig(const Scene& scene, std::size_t object) {
  const auto own = [&](const char* key) { return scene.objects[object].overrides.contains(key); };
  const Setting& amplitude = settingNamed("sway.amplitude");
  return own("sway.fit") || own("sway.parts") || own("sway.rigid") ||
         reaches(scene, amplitude, object) ||
         scene.keyframes.contains(objectKey(scene.objects[object], amplitude));
}

AssetRecipe recipeFor(const Scene& scene, std::size_t object) {
  const auto [settings, layers] = layeredSettings(scene, object);
  AssetRecipe recipe{.model = stamped(scene.objects[object].model),
                     .body = BodyChoices::of(settings.model),
                     .image = stamped(settings.surface.image),
                     .environment = stamped(scene.settings.sky.environment)};
  if (!isFile(recipe.model.path)) recipe.subdivisions = settings.model.subdivisions;
  const SwayChoices sway = SwayChoices::of(settings.sway, settings.model);
  if (sway != SwayChoices() && takesSwayRig(scene, object)) recipe.sway = sway;
  if (settings.sway.mask == SwayMask::Texture) recipe.swayTexture = stamped(settings.sway.texture);
  const std::vector<int> strands = mostStrands(scene, object);
  recipe.grooms.resize(layers.size());
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const bool ofCurves = !layers[layer].groom.file.empty();
    if (strands[layer] > 0 || ofCurves) recipe.grooms[layer] = recipeFor(layers[layer].groom);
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
    if (std::get<0>(keyOf(object.recipe)).path.empty() || &*firstLike(assets, object) != &object)
      return;
    const auto earlier = firstLike(reuse, object);
    object.*item = earlier != reuse.end() ? (*earlier).*item
                                          : std::make_shared<const Item>(load(object.recipe));
  };
  parallelFor(assets.size(), loadFirst, 1);
  for (ObjectAssets& object : assets) object.*item = (*firstLike(assets, object)).*item;
}

Image loadImageFor(std::string_view key, const std::string& path) {
  return withErrorPrefix(key, [&] { return loadImage(path); });
}

bool modelIsStale(const ObjectAssets& object) {
  return object.model && linksChanged(*object.model);
}

}  // namespace

SceneAssets loadAssets(const Scene& scene, const SceneAssets& reuse, int rootsAhead) {
  SceneAssets assets(scene.objects.size());
  for (std::size_t i = 0; i < assets.size(); ++i) assets[i].recipe = recipeFor(scene, i);

  using Recipe = const AssetRecipe&;
  SceneAssets fresh = reuse;
  std::erase_if(fresh, modelIsStale);
  shareOrLoad(
      assets, fresh, &ObjectAssets::model,
      [](Recipe r) { return std::tie(r.model, r.subdivisions, r.body, r.sway); },
      [](Recipe r) {
        return rigForSway(readBody(loadModelOrGroom(r.model.path, r.subdivisions), r.body), r.sway,
                          r.body.up);
      });
  shareOrLoad(
      assets, reuse, &ObjectAssets::image, [](Recipe r) { return std::tie(r.image); },
      [](Recipe r) { return loadImageFor("surface.image", r.image.path); });
  shareOrLoad(
      assets, reuse, &ObjectAssets::swayTexture, [](Recipe r) { return std::tie(r.swayTexture); },
      [](Recipe r) { return loadImageFor("sway.texture", r.swayTexture.path); });
  shareOrLoad(
      assets, reuse, &ObjectAssets::environment, [](Recipe r) { return std::tie(r.environment); },
      [](Recipe r) { return loadEnvironment(r.environment.path); });

  growGrooms(assets, scene, reuse, rootsAhead);
  return assets;
}

bool assetsFit(const SceneAssets& assets, const Scene& scene) {
  return std::ranges::equal(
      assets, scene.objects, {}, [](const ObjectAssets& object) { return object.grooms.size(); },
      layerCount);
}

bool assetsServe(const SceneAssets& assets, const Scene& scene) {
  if (assets.size() != scene.objects.size()) return false;
  for (std::size_t i = 0; i < assets.size(); ++i) {
    if (assets[i].recipe != recipeFor(scene, i) || modelIsStale(assets[i])) return false;
  }
  return true;
}

}  // namespace pelage
