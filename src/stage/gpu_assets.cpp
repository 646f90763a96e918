#include "stage/gpu_assets.h"

namespace pelage {

std::shared_ptr<const GpuMesh> GpuAssets::mesh(const ModelPointer& model) {
  return meshes_.get({model}, model);
}

std::shared_ptr<const MeshMaterials> GpuAssets::materials(
    const ModelPointer& model, const std::shared_ptr<const Image>& image) {
  return materials_.get({model, image}, *model, image.get());
}

std::shared_ptr<RootStore> GpuAssets::roots(const std::shared_ptr<Groom>& groom) {
  return roots_.get({groom}, groom);
}

std::shared_ptr<const Surfels> GpuAssets::surfels(const ModelPointer& model,
                                                  const std::vector<bool>& furredParts, int side) {
  return surfels_.get({model, furredParts, side}, *model, furredParts, side);
}

std::shared_ptr<const ObstacleShape> GpuAssets::obstacleShape(const ModelPointer& model) {
  return obstacleShapes_.get({model}, *model);
}

void GpuAssets::forgetUnused() {
  meshes_.forgetUnused();
  materials_.forgetUnused();
  roots_.forgetUnused();
  surfels_.forgetUnused();
  obstacleShapes_.forgetUnused();
}

}  // namespace pelage
