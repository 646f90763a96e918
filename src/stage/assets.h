#pragma once

#include <memory>
#include <string>
#include <vector>

#include "groom/groom.h"
#include "model/model.h"
#include "settings/scene.h"

namespace pelage {

// What an object's slow work depends on. While it stays equal, the work is reused.
struct AssetRecipe {
  std::string model;
  int subdivisions = 0;
  UpAxis up = UpAxis::Y;
  std::string image;
  std::string swayTexture;
  bool furred = false;
  GroomSettings groom;
  std::vector<std::int64_t> stamps;  // when the model, the image and the maps were last written

  bool operator==(const AssetRecipe&) const = default;
};

struct ObjectAssets {
  AssetRecipe recipe;
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Image> image;        // surface.image, or null
  std::shared_ptr<const Image> swayTexture;  // or null
  std::shared_ptr<Groom> groom;              // null without fur; shared while paint is equal
};

// The slow part of a scene, which needs no GL: files read and roots scattered. One an object.
using SceneAssets = std::vector<ObjectAssets>;

// May run on any thread. Takes from `reuse` whatever still serves, and does not change it.
SceneAssets loadAssets(const Scene& scene, const SceneAssets& reuse = {});

// Throws if writing one of `files` would replace a model, texture or map that the assets came from.
void refuseToReplaceSources(const SceneAssets& assets, const std::vector<std::string>& files);

// Objects with the same roots share one groom. This gives a copy to those whose paint now differs.
void separatePaint(SceneAssets& assets, const Scene& scene);

// False once the scene needs loadAssets again: another model, map or seed, or a file has changed.
bool assetsServe(const SceneAssets& assets, const Scene& scene);

}  // namespace pelage
