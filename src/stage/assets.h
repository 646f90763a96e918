#pragma once

#include <climits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "groom/groom.h"
#include "model/analysis/analysis.h"
#include "model/sway/sway_rig.h"
#include "settings/scene.h"

namespace pelage {

struct Environment;

// A path, which may be empty, and when that file was last written.
struct StampedFile {
  std::string path;
  std::int64_t stamp = 0;

  bool operator==(const StampedFile&) const = default;
};

struct GroomRecipe {
  GroomSettings settings;
  std::vector<std::int64_t> stamps;  // when the maps were last written

  bool operator==(const GroomRecipe&) const = default;
};

// What an object's slow work depends on. While it stays equal, the work is reused.
struct AssetRecipe {
  StampedFile model;
  int subdivisions = 0;
  BodyChoices body;
  SwayChoices sway;
  StampedFile image;
  StampedFile swayTexture;
  StampedFile environment;
  std::vector<std::optional<GroomRecipe>> grooms;  // one a layer; none if it never has strands

  bool operator==(const AssetRecipe&) const = default;
};

struct ObjectAssets {
  AssetRecipe recipe;
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Image> image;              // surface.image, or null
  std::shared_ptr<const Image> swayTexture;        // or null
  std::shared_ptr<const Environment> environment;  // or null; all objects share the scene's
  // One a layer, or null. Layers with the same roots and paint share one, across objects too.
  std::vector<std::shared_ptr<Groom>> grooms;
};

// The slow part of a scene, which needs no GL: files read and roots scattered. One an object.
using SceneAssets = std::vector<ObjectAssets>;

// May run on any thread. Takes from `reuse` whatever still serves, and does not change it.
// A layer's roots past the first `rootsAhead` are left for the stage that needs them to scatter.
SceneAssets loadAssets(const Scene& scene, const SceneAssets& reuse = {}, int rootsAhead = INT_MAX);

// Whether they are for as many objects and layers, so that a stage can show the scene with them.
bool assetsFit(const SceneAssets& assets, const Scene& scene);

// False once the scene needs loadAssets again: another model, map or seed, or a file has changed.
bool assetsServe(const SceneAssets& assets, const Scene& scene);

}  // namespace pelage
