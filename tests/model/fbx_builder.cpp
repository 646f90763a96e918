#include "model/fbx_builder.h"

#include <fmt/ranges.h>

namespace pelage {
namespace {

using namespace std::string_literals;

template <class Number>
std::string storedFbx(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

template <class Number>
constexpr char kFbxLetter = std::is_integral_v<Number> ? (sizeof(Number) == 4 ? 'i' : 'l')
                                                       : (sizeof(Number) == 4 ? 'f' : 'd');

struct BinaryValue {
  std::string operator()(std::string text) const {
    if (const std::size_t colons = text.find("::"); colons != std::string::npos) {
      text = text.substr(colons + 2) + "\0\1"s + text.substr(0, colons);
    }
    return 'S' + storedFbx<std::uint32_t>(text.size()) + text;
  }
  std::string operator()(const FbxEntry::Raw& raw) const {
    return 'R' + storedFbx<std::uint32_t>(raw.bytes.size()) + raw.bytes;
  }
  template <class Number>
  std::string operator()(const std::vector<Number>& array) const {
    std::string bytes = kFbxLetter<Number> + storedFbx<std::uint32_t>(array.size()) + storedFbx(0) +
                        storedFbx<std::uint32_t>(array.size() * sizeof(Number));
    for (const Number number : array) bytes += storedFbx(number);
    return bytes;
  }
  template <class Number>
  std::string operator()(Number number) const {
    return static_cast<char>(kFbxLetter<Number> - 'a' + 'A') + storedFbx(number);
  }
};

struct AsciiValue {
  std::string operator()(const std::string& text) const { return '"' + text + '"'; }
  std::string operator()(const FbxEntry::Raw& raw) const {
    constexpr std::string_view kBase64 =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string padded = raw.bytes + '\0';
    std::string text;
    for (std::size_t bit = 0; bit < 8 * raw.bytes.size(); bit += 6) {
      const unsigned pair = static_cast<std::uint8_t>(padded[bit / 8]) * 256U +
                            static_cast<std::uint8_t>(padded[bit / 8 + 1]);
      text += kBase64[(pair >> (10 - bit % 8)) & 63U];
    }
    text.resize((text.size() + 3) / 4 * 4, '=');
    return ",\n \"" + text + '"';
  }
  template <class Number>
  std::string operator()(const std::vector<Number>& array) const {
    return fmt::format("*{} {{\n a: {}\n}}", array.size(), fmt::join(array, ","));
  }
  template <class Number>
  std::string operator()(Number number) const {
    return fmt::format("{}", number);
  }
};

void writeBinary(const FbxEntry& entry, std::string& file) {
  std::string values;
  for (const FbxEntry::Value& value : entry.values) values += std::visit(BinaryValue(), value);
  const std::size_t start = file.size();
  file += storedFbx(0) + storedFbx<std::uint32_t>(entry.values.size()) +
          storedFbx<std::uint32_t>(values.size()) + static_cast<char>(entry.name.size()) +
          entry.name + values;
  for (const FbxEntry& child : entry.children) writeBinary(child, file);
  if (!entry.children.empty()) file += std::string(13, '\0');
  file.replace(start, 4, storedFbx<std::uint32_t>(file.size()));
}

void writeAscii(const FbxEntry& entry, std::string& file) {
  std::vector<std::string> values;
  for (const FbxEntry::Value& value : entry.values)
    values.push_back(std::visit(AsciiValue(), value));
  file += fmt::format("{}: {}{}\n", entry.name, fmt::join(values, ", "),
                      entry.children.empty() ? "" : " {");
  for (const FbxEntry& child : entry.children) writeAscii(child, file);
  if (!entry.children.empty()) file += "}\n";
}

}  // namespace

FbxEntry& FbxEntry::operator[](const std::string& childName) {
  const auto found = std::ranges::find(children, childName, &FbxEntry::name);
  return found != children.end() ? *found : children.emplace_back(FbxEntry{childName});
}

FbxEntry& FbxEntry::set(const std::string& property, glm::dvec3 value) {
  (*this)["Properties70"].children.push_back(
      {"P", {property, "Vector3D"s, ""s, ""s, value.x, value.y, value.z}});
  return *this;
}

FbxEntry& FbxEntry::set(const std::string& property, double value) {
  (*this)["Properties70"].children.push_back({"P", {property, "double"s, ""s, ""s, value}});
  return *this;
}

FbxEntry& FbxEntry::set(const std::string& property, int value) {
  (*this)["Properties70"].children.push_back({"P", {property, "int"s, ""s, ""s, value}});
  return *this;
}

FbxBuilder::FbxBuilder() {
  settings.set("TimeMode", 6);
  node = add("Model", "Skin", "Mesh", kRoot);
  mesh = addSquare(node);
}

FbxBuilder::Id FbxBuilder::add(const std::string& type, const std::string& name,
                               const std::string& kind, Id parent, const std::string& property) {
  const Id id = std::ssize(objects_) + 1;
  objects_.push_back({type, {id, type + "::" + name, kind}, {{"Version", {100}}}});
  connect(id, parent, property);
  return id;
}

void FbxBuilder::connect(Id child, Id parent, const std::string& property) {
  connections_.children.push_back({"C", {property.empty() ? "OO"s : "OP"s, child, parent}});
  if (!property.empty()) connections_.children.back().values.emplace_back(property);
}

FbxBuilder::Id FbxBuilder::addSquare(Id owner) {
  const auto layer = [](const std::string& name, const std::string& mapping, FbxEntry data) {
    return FbxEntry{
        name,
        {0},
        {{"MappingInformationType", {mapping}},
         {"ReferenceInformationType", {mapping == "AllSame" ? "IndexToDirect"s : "Direct"s}},
         std::move(data)}};
  };
  const auto element = [](const std::string& type) {
    return FbxEntry{"LayerElement", {}, {{"Type", {type}}, {"TypedIndex", {0}}}};
  };
  const Id id = add("Geometry", "Square", "Mesh", owner);
  (*this)[id].children = {
      {"Vertices", {std::vector<double>{0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0}}},
      {"PolygonVertexIndex", {std::vector{0, 1, ~2, 0, 2, ~3}}},
      layer("LayerElementUV", "ByVertice", {"UV", {std::vector<double>{0, 0, 1, 0, 1, 1, 0, 1}}}),
      layer("LayerElementMaterial", "AllSame", {"Materials", {std::vector{0}}}),
      {"Layer", {0}, {element("LayerElementUV"), element("LayerElementMaterial")}}};
  return id;
}

FbxBuilder::Id FbxBuilder::addBone(const std::string& name, Id parent, glm::dvec3 bind,
                                   const std::vector<int>& vertices,
                                   const std::vector<double>& weights) {
  const auto moved = [](glm::dvec3 by) {
    return std::vector<double>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, by.x, by.y, by.z, 1};
  };
  if (skin_ == 0) skin_ = add("Deformer", "", "Skin", mesh);
  const Id bone = add("Model", name, "LimbNode", parent);
  const Id cluster = add("Deformer", name, "Cluster", skin_);
  (*this)[cluster].children = {{"Indexes", {vertices}},
                               {"Weights", {weights}},
                               {"Transform", {moved(-bind)}},
                               {"TransformLink", {moved(bind)}}};
  connect(bone, cluster);
  return bone;
}

FbxBuilder::Id FbxBuilder::addBlendShape(const std::string& name, int vertex, glm::dvec3 offset) {
  const Id channel =
      add("Deformer", name, "BlendShapeChannel", add("Deformer", "", "BlendShape", mesh));
  const Id shape = add("Geometry", name, "Shape", channel);
  (*this)[shape].children = {{"Indexes", {std::vector{vertex}}},
                             {"Vertices", {std::vector{offset.x, offset.y, offset.z}}},
                             {"Normals", {std::vector<double>(3)}}};
  return channel;
}

FbxBuilder::Id FbxBuilder::addClip(const std::string& name) {
  return add("AnimationLayer", "", "", add("AnimationStack", name, "", kRoot));
}

void FbxBuilder::animate(Id layer, Id target, const std::string& property,
                         const std::string& component, const std::vector<double>& seconds,
                         const std::vector<float>& values) {
  std::vector<std::int64_t> ticks;
  for (const double time : seconds) ticks.push_back(std::llround(time * 46'186'158'000.0));
  const Id keyed = add("AnimationCurveNode", "", "", layer);
  connect(keyed, target, property);
  const Id curve = add("AnimationCurve", "", "", keyed, "d|" + component);
  (*this)[curve].children = {{"KeyTime", {ticks}}, {"KeyValueFloat", {values}}};
}

FbxBuilder::Id FbxBuilder::addTexture(Id material, const std::string& property,
                                      const std::string& file, const std::string& bytes) {
  const Id texture = add("Texture", "", "", material, property);
  const Id video = add("Video", "", "Clip", texture);
  for (const Id id : {texture, video}) (*this)[id]["RelativeFilename"].values = {file};
  if (!bytes.empty()) (*this)[video]["Content"].values = {FbxEntry::Raw{bytes}};
  return texture;
}

std::string FbxBuilder::bytes(bool binary) const {
  std::string file = binary ? "Kaydara FBX Binary  \0\x1a\0"s + storedFbx(version) : "; FBX\n";
  for (const FbxEntry& entry :
       {FbxEntry{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}}}, settings,
        FbxEntry{"Objects", {}, {objects_.begin(), objects_.end()}}, connections_}) {
    binary ? writeBinary(entry, file) : writeAscii(entry, file);
  }
  return binary ? file + std::string(32, '\0') : file;
}

}  // namespace pelage
