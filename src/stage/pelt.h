#pragma once

#include <memory>

#include "body/mesh_materials.h"
#include "fur/fur_layer.h"

namespace pelage {

// All the layers of fur on one object, and what they do to the skin beneath them.
class Pelt {
 public:
  // One for each of the object's layers; null for one that has no roots.
  using Layers = std::vector<std::shared_ptr<FurLayer>>;

  // The layers that these roots need, with room for these settings. Those that it has already keep
  // their motion. This can fail, and changes nothing that shows.
  Layers prepare(std::span<const std::shared_ptr<RootStore>> roots,
                 std::span<const FurSettings> wanted, float detail) const;
  void commit(Layers layers, std::size_t vertices);
  // Takes settings, one a layer, and any change of paint.
  void configure(std::span<const FurSettings> wanted, const CoatSite& site, float detail);

  // See FurLayer::wakeFor. They wake in steps and a little early, and sleep again later than that.
  // After a step, those of the last stay awake: a frame may lie between the two, before a cut.
  void wakeFor(float pixelsPerMetre, bool stepped);

  // The layers that have strands.
  std::span<FurLayer* const> grown() const { return grown_; }
  // Null if it has none.
  FurLayer* layer(std::size_t index) const;

  // How far, in metres, a strand can reach from its root: as the settings say, and with paint.
  float unpaintedReach() const { return unpaintedReach_; }
  float reach() const { return reach_; }
  Undercoat undercoat() const;

 private:
  // A layer's part in the cover of the skin.
  struct CoverShare {
    std::shared_ptr<const RootStore> roots;
    std::uint64_t revision = 0;
    float share = 0;  // of all layers' optical depth

    bool operator==(const CoverShare&) const = default;
  };

  void updateCover();

  Layers layers_;
  std::vector<FurLayer*> grown_;
  float unpaintedReach_ = 0;
  float reach_ = 0;
  float wokenFor_ = 0, lastSeenAt_ = 0;  // pixels a metre
  float depth_ = 0;                      // optical, of all layers at their fullest
  std::vector<CoverShare> shares_;       // that cover_ was made from
  Buffer<float> cover_;
};

}  // namespace pelage
