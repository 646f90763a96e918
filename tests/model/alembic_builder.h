#pragma once

#include "support/grooms.h"

namespace pelage {

// A property with one sample, or a compound of others.
struct AbcProperty {
  std::string name;
  std::vector<AbcProperty> members;
  int type = -1;  // Alembic's PlainOldDataType; none for a compound
  std::uint32_t extent = 1;
  std::string bytes;

  static AbcProperty floats(std::string name, const std::vector<float>& values,
                            unsigned extent = 1) {
    return {std::move(name), {}, 10, extent, rawBytes(values)};
  }
  static AbcProperty doubles(std::string name, const std::vector<double>& values) {
    return {std::move(name), {}, 11, 1, rawBytes(values)};
  }
  static AbcProperty integers(std::string name, const std::vector<std::int32_t>& values) {
    return {std::move(name), {}, 6, 1, rawBytes(values)};
  }
  static AbcProperty octets(std::string name, const std::vector<std::uint8_t>& values) {
    return {std::move(name), {}, 1, 1, rawBytes(values)};
  }
  static AbcProperty text(std::string name, const std::string& value) {
    return {std::move(name), {}, 12, 1, value + '\0'};
  }
};

struct AbcObject {
  std::string name;
  std::string metadata;
  std::vector<AbcProperty> properties;
  std::vector<AbcObject> children;

  // Linear, unless `more` has a curveBasisAndType.
  static AbcObject curves(std::string name, const Polylines& lines,
                          std::vector<AbcProperty> more = {}) {
    std::vector<std::int32_t> counts;
    for (const Polyline& line : lines) counts.push_back(static_cast<std::int32_t>(line.size()));
    more.push_back({"P", {}, 10, 3, rawBytes(allPoints(lines))});
    more.push_back(AbcProperty::integers("nVertices", counts));
    more.push_back(AbcProperty::octets("curveBasisAndType", {1, 0, 0, 0}));
    return {std::move(name), "schema=AbcGeom_Curve_v2", {{".geom", std::move(more)}}};
  }
  static AbcObject xform(std::string name, const std::vector<std::uint8_t>& ops,
                         const std::vector<double>& values, std::vector<AbcObject> children) {
    return {std::move(name),
            "schema=AbcGeom_Xform_v3",
            {{".xform", {AbcProperty::octets(".ops", ops), AbcProperty::doubles(".vals", values)}}},
            std::move(children)};
  }
};

// Writes an Ogawa archive.
class AlembicBuilder {
 public:
  explicit AlembicBuilder(std::vector<AbcObject> objects) {
    const std::uint64_t top = object({"", "", {}, std::move(objects)});
    const std::uint64_t root = group({data(""), data(""), top, data(""), data(""), data("")});
    bytes_.replace(8, 8, rawBytes<std::uint64_t>({root}));
  }
  const std::string& bytes() const { return bytes_; }

 private:
  static std::string word(std::size_t value) {
    return rawBytes<std::uint32_t>({static_cast<std::uint32_t>(value)});
  }
  std::uint64_t block(std::uint64_t size, const std::string& contents) {
    const std::uint64_t at = bytes_.size();
    bytes_ += rawBytes<std::uint64_t>({size}) + contents;
    return at;
  }
  std::uint64_t data(const std::string& contents) {
    return block(contents.size(), contents) | std::uint64_t{1} << 63U;
  }
  std::uint64_t group(const std::vector<std::uint64_t>& children) {
    return block(children.size(), rawBytes(children));
  }

  std::uint64_t compound(const std::vector<AbcProperty>& members) {
    constexpr std::uint32_t kArray = 2, kWideNumbers = 2U << 2U;
    std::vector<std::uint64_t> children;
    std::string headers;
    for (const AbcProperty& member : members) {
      if (member.type < 0) {
        children.push_back(compound(member.members));
        headers += word(kWideNumbers);
      } else {
        children.push_back(group({data(std::string(16, 'k') + member.bytes), data("")}));
        const auto type = static_cast<std::uint32_t>(member.type);
        headers += word(kArray | kWideNumbers | type << 4U | member.extent << 12U) + word(1);
      }
      headers += word(member.name.size()) + member.name;
    }
    children.push_back(data(headers));
    return group(children);
  }

  std::uint64_t object(const AbcObject& own) {
    std::vector<std::uint64_t> children{compound(own.properties)};
    std::string headers;
    for (const AbcObject& child : own.children) {
      children.push_back(object(child));
      headers += word(child.name.size()) + child.name + '\xff' + word(child.metadata.size()) +
                 child.metadata;
    }
    children.push_back(data(headers + std::string(32, 'h')));
    return group(children);
  }

  std::string bytes_ = std::string("Ogawa\xff\0\1", 8) + std::string(8, '\0');
};

}  // namespace pelage
