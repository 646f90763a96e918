#include "stage/pelt.h"

#include "body/dyed_cover.h"
#include "fur/detail.h"

namespace pelage {
namespace {

// A layer of curves has as many strands as they make.
template <class GroomOf>
std::vector<FurSettings> withCounts(std::span<const FurSettings> settings, const GroomOf& groomOf) {
  std::vector<FurSettings> counted(settings.begin(), settings.end());
  for (std::size_t i = 0; i < counted.size(); ++i) {
    if (const Groom* groom = groomOf(i)) counted[i].count = groom->strandsOf(counted[i].count);
  }
  return counted;
}

// The detail was chosen for fur.count, so a layer with fewer curves than that keeps more of them.
float detailOf(std::span<const FurSettings> wanted, std::span<const FurSettings> counted,
               std::size_t layer, float detail) {
  const float own = detailOfLayer(counted, layer, detail);
  if (wanted[layer].count <= counted[layer].count) return own;
  const auto budget = detail * static_cast<float>(wanted[layer].count);
  return glm::clamp(budget / static_cast<float>(counted[layer].count), own, 1.f);
}

}  // namespace

Pelt::Layers Pelt::prepare(std::span<const std::shared_ptr<RootStore>> roots,
                           std::span<const FurSettings> wanted, float detail) const {
  const std::vector<FurSettings> settings =
      withCounts(wanted, [&](std::size_t i) { return roots[i] ? &roots[i]->groom() : nullptr; });
  Layers unclaimed = layers_;
  Layers layers(roots.size());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (roots[i] == nullptr) continue;
    const auto kept = std::ranges::find_if(
        unclaimed, [&](const auto& layer) { return layer && layer->roots() == roots[i]; });
    layers[i] = kept != unclaimed.end() ? std::move(*kept) : std::make_shared<FurLayer>(roots[i]);
    layers[i]->reserve(settings[i], detailOf(wanted, settings, i, detail));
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

void Pelt::configure(std::span<const FurSettings> wanted, const CoatSite& site, float detail) {
  const std::vector<FurSettings> settings = withCounts(
      wanted, [&](std::size_t i) { return layers_[i] ? &layers_[i]->roots()->groom() : nullptr; });
  grown_.clear();
  unpaintedReach_ = reach_ = depth_ = 0;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    FurLayer* layer = layers_[i].get();
    if (layer == nullptr) continue;
    layer->configure(settings[i], site, detailOf(wanted, settings, i, detail));
    if (layer->strands() == 0) continue;
    grown_.push_back(layer);
    unpaintedReach_ = glm::max(unpaintedReach_, layer->unpaintedReach());
    reach_ = glm::max(reach_, layer->reach());
    depth_ += layer->params().depth;
  }
  updateCover();
}

void Pelt::wakeFor(float pixelsPerMetre, bool stepped) {
  constexpr float kStepsAnOctave = 6;
  constexpr float kSleepsAt = 0.75f;  // of what they were woken for
  constexpr float kEveryStrand = 1e30f;
  const float before = std::exchange(lastSeenAt_, pixelsPerMetre);
  pixelsPerMetre =
      glm::clamp(glm::max(pixelsPerMetre, stepped ? before : 0), 1 / kEveryStrand, kEveryStrand);
  if (pixelsPerMetre > wokenFor_ || pixelsPerMetre < kSleepsAt * wokenFor_) {
    wokenFor_ = std::exp2(std::ceil(kStepsAnOctave * std::log2(pixelsPerMetre)) / kStepsAnOctave);
  }
  for (FurLayer* layer : grown_) layer->wakeFor(wokenFor_);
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
  // The skin takes its dye, as its colour, from the first layer.
  const std::span<const glm::vec4> dye =
      shares_.empty() ? std::span<const glm::vec4>() : shares_[0].roots->vertexDye();
  for (std::size_t v = 0; v < dye.size(); ++v) cover[v] = dyedCover(cover[v], dye[v]);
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
