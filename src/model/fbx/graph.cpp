#include "model/fbx/graph.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/memory.h"
#include "model/limits.h"

namespace pelage {

namespace {

// A property's record has its name, two types and flags before its value.
constexpr std::size_t kPropertyValue = 4;

const FbxRecord* propertyOf(const FbxObject& object, std::string_view name) {
  for (const FbxRecord& property : (*object.record)["Properties70"].children) {
    if (property.value().text == name) return &property;
  }
  return nullptr;
}

double finiteValue(const FbxRecord& property, std::size_t index) {
  const double value = property.value(kPropertyValue + index).number;
  if (std::abs(value) <= std::numeric_limits<float>::max()) return value;
  failDamaged("has a {} that is not a number", property.value().text);
}

// Binary files spell a name as "Name\0\1Class", and ASCII ones as "Class::Name".
std::string_view plainName(std::string_view name) {
  if (const std::size_t end = name.find('\0'); end != std::string_view::npos) {
    return name.substr(0, end);
  }
  const std::size_t colons = name.find("::");
  return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

// `number` in letters, or as much of it as fits.
std::string aliasFor(std::size_t number, std::size_t length) {
  constexpr std::size_t kLetters = 26;
  constexpr std::size_t kLongestName = 1023;  // that Assimp keeps
  if (length > kLongestName) failDamaged("has a name of over {} bytes", kLongestName);
  std::string alias;
  for (; alias.size() < length; number /= kLetters) {
    alias += static_cast<char>('a' + number % kLetters);
  }
  return alias;
}

// Assimp adds keys between two until they are under 180° apart, which for these would never end.
void checkCurve(const FbxRecord& curve) {
  constexpr double kLargestKey = 1e9;
  const std::vector<double> times = curve["KeyTime"].value().numbers();
  const std::vector<double> values = curve["KeyValueFloat"].value().numbers();
  if (times.size() != values.size()) failDamaged("has a curve with more or fewer values than keys");
  if (std::ranges::adjacent_find(times, std::greater_equal()) != times.end()) {
    failDamaged("has key times that are out of order");
  }
  if (!std::ranges::all_of(values, [](double value) { return std::abs(value) <= kLargestKey; })) {
    failDamaged("has a key that is not a number, or is over 1e9");
  }
}

// The last corner of each polygon is stored negative.
std::uint64_t countTriangles(const FbxValue& corners) {
  std::uint64_t triangles = 0;
  std::uint64_t run = 0;
  for (const double corner : corners.numbers()) {
    checkLimit(++run, kMaxPolygonCorners, "corners in a face");
    triangles += run > 2 ? 1 : 0;
    if (corner < 0) run = 0;
  }
  if (run > 0) failDamaged("has a face that never ends");
  return triangles;
}

// Assimp crashes on a layer with no number, and on a weight for a vertex that is not there.
void checkMeshParts(const FbxObject& mesh) {
  for (const FbxRecord& part : mesh.record->children) {
    if (part.name.starts_with("Layer") && part.values.empty())
      failDamaged("has a layer with no number");
  }
  const std::uint64_t vertices = (*mesh.record)["Vertices"].value().length / 3;
  for (const FbxObject* skin : mesh.childrenThatAre("Skin")) {
    for (const FbxObject* cluster : skin->childrenThatAre("Cluster")) {
      for (const double index : (*cluster->record)["Indexes"].value().numbers()) {
        if (index >= 0 && index < static_cast<double>(vertices)) continue;
        failDamaged("has a weight for vertex {}, and its mesh has {}", index, vertices);
      }
    }
  }
}

// Assimp frees an ASCII file's image twice if it cannot decode it.
void checkBase64(const FbxObject& video) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (const FbxValue& part : (*video.record)["Content"].values) {
    const std::string_view padding =
        part.text.substr(std::min(part.text.find_first_not_of(kDigits), part.text.size()));
    if (part.text.size() % 4 != 0 || !std::string_view("==").starts_with(padding)) {
      failDamaged("has a damaged image in {}", video.name);
    }
  }
}

// Assimp drops the keys outside a take, but for a rotation's first, and aborts if none is left.
bool hasNoKeyToPlay(const FbxObject& curve, const FbxObject& keyed) {
  const std::vector<double> times = (*curve.record)["KeyTime"].value().numbers();
  if (times.empty()) return true;
  if (keyed.keys == "Lcl Rotation") return false;
  for (const FbxObject* layer : keyed.parents) {
    for (const FbxObject* stack : layer->parents) {
      if (!stack->is("AnimationStack")) continue;
      const double start = stack->number("LocalStart", 0);
      const double stop = stack->number("LocalStop", 0);
      const auto first = std::ranges::lower_bound(times, start);
      if ((start != 0 || stop != 0) && (first == times.end() || *first > stop)) return true;
    }
  }
  return false;
}

// Assimp follows nodes by recursion, and as many times as they have parents.
void checkTree(const FbxObject& node, int depth) {
  constexpr int kDeepestNode = 500;  // within a thread's stack
  if (depth > kDeepestNode) {
    fail("has nodes nested over {} deep, which is the limit. Simplify the model.", kDeepestNode);
  }
  for (const FbxObject* child : node.childrenThatAre("Model")) {
    const auto isNode = [](const FbxObject* parent) {
      return parent->is("Model") || parent->record->name.empty();
    };
    if (std::ranges::count_if(child->parents, isNode) > 1) {
      failDamaged("node {} has two parents, or is part of a cycle", child->name);
    }
    checkTree(*child, depth + 1);
  }
}

}  // namespace

bool FbxObject::is(std::string_view kind) const {
  const bool hasClass = record->name == "Geometry" || record->name == "Deformer";
  return record->name == kind || (hasClass && record->value(2).text == kind);
}

std::vector<const FbxObject*> FbxObject::childrenThatAre(std::string_view kind) const {
  std::vector<const FbxObject*> found;
  std::ranges::copy_if(children, std::back_inserter(found),
                       [&](const FbxObject* child) { return child->is(kind); });
  return found;
}

double FbxObject::number(std::string_view property, double otherwise) const {
  const FbxRecord* found = propertyOf(*this, property);
  return found != nullptr ? finiteValue(*found, 0) : otherwise;
}

glm::vec3 FbxObject::vector(std::string_view property, glm::vec3 otherwise) const {
  const FbxRecord* found = propertyOf(*this, property);
  if (found == nullptr) return otherwise;
  return {finiteValue(*found, 0), finiteValue(*found, 1), finiteValue(*found, 2)};
}

FbxGraph::FbxGraph(std::string_view bytes)
    : bytes_(bytes), file_(readFbxRecords(bytes)), settings_{.record = &file_["GlobalSettings"]} {
  objects_[0].record = &file_;
  for (const FbxRecord& record : file_["Objects"].children) addObject(record);
  connect();
  checkSize();
  checkTree(root(), 0);
  for (const auto& [id, object] : objects_) {
    if (object.is("AnimationCurve")) checkCurve(*object.record);
    if (object.is("Mesh")) checkMeshParts(object);
    if (object.is("Video") && !isBinaryFbx(bytes)) checkBase64(object);
  }
}

void FbxGraph::addObject(const FbxRecord& record) {
  const std::string_view name = record.value(1).text;
  const auto [entry, added] = objects_.try_emplace(record.value().integer);
  FbxObject& object = entry->second;
  // Assimp too takes the last of those that share an id.
  if (entry->first == 0) return;
  if (!added) std::erase_if(aliases_, [&](const auto& alias) { return alias.second == &object; });
  if (!added) std::erase(clips_, &object);
  object = {.record = &record, .name = std::string(plainName(name))};
  if (object.is("AnimationStack")) clips_.push_back(&object);
  if (object.is("Model") || object.is("AnimationStack") || object.is("BlendShapeChannel") ||
      object.is("Shape") || object.is("Mesh")) {
    aliases_.try_emplace(aliasFor(objects_.size(), name.size()), &object);
  }
}

void FbxGraph::connect() {
  for (const FbxRecord& connection : file_["Connections"].children) {
    const auto child = objects_.find(connection.value(1).integer);
    const auto parent = objects_.find(connection.value(2).integer);
    if (child == objects_.end() || parent == objects_.end()) continue;
    // A node may also be the value of another's property, as the target of a camera is.
    if (child->second.is("Model") && connection.value().text != "OO") continue;
    if (!connection.value(3).text.empty()) child->second.keys = connection.value(3).text;
    parent->second.children.push_back(&child->second);
    child->second.parents.push_back(&parent->second);
  }
}

void FbxGraph::checkSize() const {
  // Assimp keeps a vertex for each corner, a few times over, and again for each blend shape.
  constexpr std::uint64_t kCornerBytes = 300;
  constexpr std::uint64_t kShapeCornerBytes = 64;
  constexpr std::uint64_t kMostCorners = 3 * kMaxTriangles;
  std::uint64_t nodes = 0;
  std::uint64_t triangles = 0;
  std::uint64_t keyNumbers = 0;
  std::uint64_t offsets = 0;
  std::uint64_t bytes = 0;
  for (const auto& [id, object] : objects_) {
    const FbxRecord& record = *object.record;
    checkLimit(nodes += object.is("Model") ? 1 : 0, kMaxNodes, "nodes");
    checkLimit(keyNumbers += 2 * record["KeyTime"].value().length, kMaxKeyNumbers,
               "numbers in its clips");
    checkLimit(offsets += object.is("Shape") ? record["Indexes"].value().length : 0,
               kMaxMorphDeltas, "morph offsets");
    if (!object.is("Mesh")) continue;
    const FbxValue& corners = record["PolygonVertexIndex"].value();
    checkLimit(record["Vertices"].value().length / 3, kMaxVertices, "vertices");
    triangles += object.parents.size() *
                 (corners.length > kMostCorners ? corners.length : countTriangles(corners));
    checkLimit(triangles, kMaxTriangles, "triangles");
    bytes += corners.length * (kCornerBytes + kShapeCornerBytes * blendChannelsOf(object).size());
  }
  if (!hasMemoryFor(bytes)) {
    fail("there is not enough memory to read it as FBX: {} MiB are needed. Export it as .glb.",
         bytes >> 20U);
  }
}

std::string FbxGraph::forAssimp() const {
  static constexpr std::array<std::string_view, 9> kHidden = {
      "PreRotation",          "PostRotation",      "RotationOffset",
      "RotationPivot",        "ScalingOffset",     "ScalingPivot",
      "GeometricTranslation", "GeometricRotation", "GeometricScaling"};
  std::string bytes(bytes_);
  const auto overwrite = [&](std::string_view place, std::string_view text) {
    if (!text.empty()) std::ranges::copy(text, bytes.begin() + (place.data() - bytes_.data()));
  };
  for (const auto& [alias, object] : aliases_) {
    overwrite(object->record->value(1).text, alias);
    for (const FbxRecord& property : (*object->record)["Properties70"].children) {
      const std::string_view name = property.value().text;
      if (std::ranges::count(kHidden, name) > 0) overwrite(name, "_");
    }
  }
  for (const auto& [id, object] : objects_) {
    for (const FbxObject* curve : object.childrenThatAre("AnimationCurve")) {
      if (hasNoKeyToPlay(*curve, object)) overwrite(curve->record->name, "_");
    }
  }
  return bytes;
}

const FbxObject* FbxGraph::named(std::string_view alias) const {
  const auto found = aliases_.find(alias);
  return found == aliases_.end() ? nullptr : found->second;
}

std::vector<const FbxObject*> blendChannelsOf(const FbxObject& owner) {
  std::vector<const FbxObject*> channels;
  for (const FbxObject* mesh :
       owner.is("Mesh") ? std::vector{&owner} : owner.childrenThatAre("Mesh")) {
    for (const FbxObject* deformer : mesh->childrenThatAre("BlendShape")) {
      std::ranges::copy(deformer->childrenThatAre("BlendShapeChannel"),
                        std::back_inserter(channels));
    }
  }
  return channels;
}

}  // namespace pelage
