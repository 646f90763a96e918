#include "stage/pelt.h"

#include "fur/detail.h"

namespace pelage {

Pelt::Layers Pelt::prepare(std::span<const std::shared_ptr<RootStore>> roots,
                           std::span<const FurSettings> settings, float detail) const {
  Layers unclaimed = layers_;
  Layers layers(roots.size());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (roots[i] == nullptr) continue;
    const auto kept = std::ranges::find_if(
        unclaimed, [&](const auto& layer) { return layer && layer->roots() == roots[i]; });
    layers[i] = kept != unclaimed.end() ? std::move(*kept) : std::make_shared<FurLayer>(roots[i]);
    layers[i]->reserve(settings[i], detailOfLayer(settings, i, detail));
  }
  return layers;
}

void Pelt::commit(Layers layers, std::size_t vertices) {
  layers_ = std::move(layers);
  grown_.clear();
  if (cover_.size() == vertices) return;
  cover_ = Buffer<float>(vertices);
  cover_.fill(0);
  shares_.clear();
}

void Pelt::configure(std::span<const FurSettings> settings, const CoatSite& site, float detail) {
  grown_.clear();
  unpaintedReach_ = reach_ = depth_ = 0;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    FurLayer* layer = layers_[i].get();
    if (layer == nullptr) continue;
    layer->configure(settings[i], site, detailOfLayer(settings, i, detail));
    if (layer->strands() == 0) continue;
    grown_.push_back(layer);
    unpaintedReach_ = glm::max(unpaintedReach_, furReach(settings[i]));
    reach_ =
        glm::max(reach_, (furReach(settings[i]) + settings[i].length * layer->roots()->mostCurl()) *
                             layer->roots()->mostLengthening());
    depth_ += layer->params().depth;
  }
  updateCover();
}

void Pelt::updateCover() {
  std::vector<CoverShare> shares;
  for (const FurLayer* layer : grown_) {
    shares.push_back({layer->roots(), layer->roots()->revision(),
                      depth_ > 0 ? layer->params().depth / depth_ : 0});
  }
  if (shares == shares_) return;
  shares_ = std::move(shares);
  std::vector<float> cover(cover_.size());
  for (const CoverShare& layer : shares_) {
    const std::span<const float> own = layer.roots->vertexCover();
    for (std::size_t v = 0; v < cover.size(); ++v) cover[v] += layer.share * own[v];
  }
  cover_.write(cover);
}

FurLayer* Pelt::layer(std::size_t index) const {
  FurLayer* found = layers_.at(index).get();
  return found != nullptr && found->strands() > 0 ? found : nullptr;
}

Undercoat Pelt::undercoat() const {
  if (grown_.empty()) return {cover_};
  // The skin takes the colour of the first layer, which is the coat if there is one.
  const glsl::CoatParams& first = grown_.front()->params();
  return {cover_, depth_, first.rootColour,
          first.colouring != glsl::kColourFromSurface ? 1.f : 0.f};
}

}  // namespace pelage
