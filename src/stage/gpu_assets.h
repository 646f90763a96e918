#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "body/field_builder.h"
#include "body/mesh_materials.h"
#include "fur/root_store.h"

namespace pelage {

// What instances share on the GPU. Each thing is made on first use, and lives while one holds it.
class GpuAssets {
 public:
  using ModelPointer = std::shared_ptr<const Model>;

  std::shared_ptr<const GpuMesh> mesh(const ModelPointer& model);
  std::shared_ptr<const MeshMaterials> materials(const ModelPointer& model,
                                                 const std::shared_ptr<const Image>& image);
  std::shared_ptr<RootStore> roots(const std::shared_ptr<Groom>& groom);
  std::shared_ptr<const Surfels> surfels(const ModelPointer& model,
                                         const std::vector<bool>& furredParts, int side);
  std::shared_ptr<const ObstacleShape> obstacleShape(const ModelPointer& model);

  // Lets go of the models, images and grooms that no instance uses.
  void forgetUnused();

 private:
  // Keys hold their assets, so that no address is taken for that of one which has been freed.
  template <class Item, class... Key>
  class Shared {
   public:
    template <class... Arguments>
    std::shared_ptr<Item> get(const std::tuple<Key...>& key, const Arguments&... arguments) {
      const auto found = items_.find(key);
      if (found != items_.end() && !found->second.expired()) return found->second.lock();
      const auto item = std::make_shared<Item>(arguments...);
      items_[key] = item;
      return item;
    }
    void forgetUnused() {
      std::erase_if(items_, [](const auto& entry) { return entry.second.expired(); });
    }

   private:
    std::map<std::tuple<Key...>, std::weak_ptr<Item>> items_;
  };

  Shared<GpuMesh, ModelPointer> meshes_;
  Shared<MeshMaterials, ModelPointer, std::shared_ptr<const Image>> materials_;
  Shared<RootStore, std::shared_ptr<Groom>> roots_;
  Shared<Surfels, ModelPointer, std::vector<bool>, int> surfels_;
  Shared<ObstacleShape, ModelPointer> obstacleShapes_;
};

}  // namespace pelage
