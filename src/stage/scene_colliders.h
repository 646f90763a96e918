#pragma once

#include "stage/actor.h"

namespace pelage {

// The distance fields of a scene. Each object whose fur collides has one of its own body, which all
// its layers share, and one of the other objects within reach of its fur while there are any.
class SceneColliders {
 public:
  // From the actors' bounds at the last step.
  void findContacts(std::span<const Actor> actors);
  // Whether some fur can reach this actor, so that it must be deformed before build().
  bool isObstacle(std::size_t actor) const { return entries_[actor].obstacle; }
  // Brings the fields up to date. Those that nothing has changed cost nothing.
  void build(std::span<const Actor> actors, GpuAssets& gpu, float detail);

  Colliders of(std::size_t actor) const;
  // Whether the last build found this actor's obstacles moved, or others in their place.
  bool obstaclesChanged(std::size_t actor) const { return entries_[actor].obstaclesChanged; }

  // Voxels along the longest side of the fields of a body that has so many strands.
  static int sideFor(std::uint64_t strands, float detail);

 private:
  // An actor, and its Actor::moves().
  using Seen = std::pair<std::size_t, std::uint64_t>;

  struct Entry {
    std::shared_ptr<const Surfels> surfels;  // null if it has no fur that collides
    DistanceField body;
    std::uint64_t builtReshapes = 0;
    glm::mat4 builtFromObject{1};

    std::vector<std::size_t> neighbours;
    std::vector<Seen> builtFrom;  // itself and its neighbours; empty if it has none
    float builtReach = 0;         // m
    std::vector<std::shared_ptr<const ObstacleShape>> shapes;
    DistanceField obstacles;
    bool obstaclesChanged = false;

    bool obstacle = false;  // to another actor
  };

  // These lay out a field that is out of date, and add the jobs that fill it. Each round of
  // obstacles has one job for each field.
  static void planBody(Entry& entry, const Actor& actor, GpuAssets& gpu, int side,
                       std::vector<FieldJob>& jobs);
  void planObstacles(std::size_t index, std::span<const Actor> actors, GpuAssets& gpu, int side,
                     std::vector<std::vector<FieldJob>>& rounds);

  std::vector<Entry> entries_;
  FieldBuilder builder_;
};

}  // namespace pelage
