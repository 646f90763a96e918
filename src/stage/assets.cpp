#include "stage/assets.h"

#include <algorithm>
#include <functional>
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

bool groomServes(const ObjectAssets& old, const ObjectAssets& wanted) {
  const AssetRecipe& a = old.recipe;
  const AssetRecipe& b = wanted.recipe;
  return old.groom && old.model == wanted.model && old.image == wanted.image && a.up == b.up &&
         a.groom == b.groom &&
         std::equal(a.stamps.begin() + kMapStamps, a.stamps.end(), b.stamps.begin() + kMapStamps);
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

  // A groom holds one object's paint, so only the object in the same place may take it over.
  const auto growCoat = [&](std::size_t i) {
    ObjectAssets& object = assets[i];
    if (!object.recipe.furred) return;
    if (i < reuse.size() && groomServes(reuse[i], object)) {
      object.groom = reuse[i].groom;
      return;
    }
    object.groom =
        std::make_shared<Groom>(object.model, object.recipe.groom, object.recipe.up, object.image);
    object.groom->reserve(mostStrands(scene, i, objectSettings(scene, i)));
    object.groom->setPaint(scene.objects[i].paint);
  };
  parallelFor(assets.size(), growCoat, 1);
  return assets;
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
