#pragma once

#include <cstdint>
#include <deque>
#include <glm/glm.hpp>
#include <string>
#include <variant>
#include <vector>

#include "model/model.h"
#include "support/test_files.h"

namespace pelage {

// A record of an FBX file.
struct FbxEntry {
  struct Raw {
    std::string bytes;
  };
  using Value = std::variant<int, std::int64_t, double, std::string, Raw, std::vector<int>,
                             std::vector<std::int64_t>, std::vector<float>, std::vector<double>>;

  std::string name;
  std::vector<Value> values;
  std::vector<FbxEntry> children;

  FbxEntry& operator[](const std::string& childName);  // makes it if need be
  // Adds to its Properties70.
  FbxEntry& set(const std::string& property, glm::dvec3 value);
  FbxEntry& set(const std::string& property, double value);
  FbxEntry& set(const std::string& property, int value);
};

// Builds an FBX file, which starts as one node, "Skin", with a square from (0, 0, 0) to (2, 2, 0).
class FbxBuilder {
 public:
  using Id = std::int64_t;
  static constexpr Id kRoot = 0;

  FbxBuilder();

  FbxEntry& operator[](Id id) { return objects_.at(id - 1); }
  Id add(const std::string& type, const std::string& name, const std::string& kind, Id parent,
         const std::string& property = "");
  void connect(Id child, Id parent, const std::string& property = "");
  Id addSquare(Id node);
  // `bind` is where the bone was when it was bound.
  Id addBone(const std::string& name, Id parent, glm::dvec3 bind, const std::vector<int>& vertices,
             const std::vector<double>& weights);
  // Returns the channel. Each has a deformer of its own.
  Id addBlendShape(const std::string& name, int vertex, glm::dvec3 offset);
  // Returns its layer.
  Id addClip(const std::string& name);
  // `component` is X, Y, Z or DeformPercent.
  void animate(Id layer, Id target, const std::string& property, const std::string& component,
               const std::vector<double>& seconds, const std::vector<float>& values);
  // With no `bytes`, it is linked.
  Id addTexture(Id material, const std::string& property, const std::string& file,
                const std::string& bytes = "");

  std::string bytes(bool binary) const;
  Model load(bool binary) const { return loadModel(folder.write("model.fbx", bytes(binary))); }

  TempFolder folder;
  int version = 7400;
  FbxEntry settings{"GlobalSettings"};
  Id node = 0, mesh = 0;

 private:
  std::deque<FbxEntry> objects_;
  FbxEntry connections_{"Connections"};
  Id skin_ = 0;
};

}  // namespace pelage
