// The curves of an Alembic archive, with the attributes of Unreal's "Alembic for Grooms".

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "model/curves/ogawa.h"
#include "model/curves/readers.h"
#include "model/curves/splines.h"

namespace pelage {
namespace {

using Properties = Ogawa::Properties;

// The first and third bytes of curveBasisAndType.
constexpr std::int64_t kLinearCurve = 1, kVariableOrderCurve = 2;
constexpr std::int64_t kBezierBasis = 1, kBSplineBasis = 2;

// The top four bits of each of a transform's .ops.
enum XformOp : std::int64_t { kScale, kTranslate, kRotate, kMatrix, kRotateX, kRotateY, kRotateZ };

bool hasSchema(const Ogawa::Object& object, std::string_view name) {
  return object.metadata.find(fmt::format("schema=AbcGeom_{}_", name)) != std::string_view::npos;
}

glm::dmat4 composeOps(std::span<const std::int64_t> ops, std::span<const double> values) {
  const auto take = [&](std::size_t count) {
    if (count > values.size()) failGroom("is damaged: a transform lacks some of its numbers");
    return std::exchange(values, values.subspan(count)).data();
  };
  glm::dmat4 matrix(1);
  for (const std::int64_t code : ops) {
    const std::int64_t op = code / 16;
    if (op == kScale) {
      matrix = glm::scale(matrix, glm::make_vec3(take(3)));
    } else if (op == kTranslate) {
      matrix = glm::translate(matrix, glm::make_vec3(take(3)));
    } else if (op == kMatrix) {
      matrix *= glm::make_mat4(take(16));
    } else if (op == kRotate || (op >= kRotateX && op <= kRotateZ)) {
      const glm::dvec3 axis = op == kRotate
                                  ? glm::make_vec3(take(3))
                                  : glm::dvec3(op == kRotateX, op == kRotateY, op == kRotateZ);
      const double degrees = *take(1);
      if (axis != glm::dvec3(0)) matrix = glm::rotate(matrix, glm::radians(degrees), axis);
    } else {
      failGroom("is damaged: a transform has an unknown operation");
    }
  }
  return matrix;
}

// An attribute of some curves: one value for them all, for each, or for each point.
template <class Number>
struct Attribute {
  std::vector<Number> numbers;
  std::size_t extent = 1;

  std::size_t size() const { return numbers.size() / extent; }
  bool suits(const Curves& curves) const {
    return !numbers.empty() &&
           (size() == 1 || size() == curves.size() || size() == curves.points.size());
  }
  const Number* at(const Curves& curves, std::size_t curve, std::size_t point) const {
    return &numbers[extent * (size() == 1 ? 0 : size() == curves.points.size() ? point : curve)];
  }
};

// A cubic curve may have "varying" values: one at each end of its pieces, which span `step` points.
void spreadVarying(Attribute<float>& attribute, const Curves& curves, std::size_t step) {
  const auto countOn = [&](std::size_t c) {
    return (std::max<std::size_t>(curves.curve(c).size(), 4) - 4) / step + 2;
  };
  std::size_t total = 0;
  for (std::size_t c = 0; c < curves.size(); ++c) total += countOn(c);
  if (attribute.size() != total) return;
  std::vector<float> spread;
  for (std::size_t c = 0, first = 0; c < curves.size(); first += countOn(c++)) {
    const std::size_t points = curves.curve(c).size();
    for (std::size_t p = 0; p < points; ++p) {
      const float along = static_cast<float>(p * (countOn(c) - 1)) /
                          static_cast<float>(std::max<std::size_t>(points - 1, 1));
      const std::size_t before = std::min(static_cast<std::size_t>(along), countOn(c) - 2);
      const float* values = &attribute.numbers[(first + before) * attribute.extent];
      for (std::size_t i = 0; i < attribute.extent; ++i) {
        spread.push_back(
            glm::mix(values[i], values[attribute.extent + i], along - static_cast<float>(before)));
      }
    }
  }
  attribute.numbers = std::move(spread);
}

class AlembicReader {
 public:
  explicit AlembicReader(std::string_view bytes) : archive_(bytes) {}

  Curves read() {
    visit(archive_.top(), glm::dmat4(1), "", 0);
    // Guides steer the others in Unreal's solver, and are not drawn unless they are all there is.
    Curves curves = std::move(strands_.size() > 0 ? strands_ : guides_);
    curves.groupNames.resize(groups_.size());
    for (const auto& [name, index] : groups_) curves.groupNames[index] = name;
    if (instances_ > 0) {
      curves.warnings.push_back(fmt::format(
          "leaves out {} instances of other objects. Make them real before exporting", instances_));
    }
    return curves;
  }

 private:
  void visit(const Ogawa::Object& object, glm::dmat4 placed, std::string_view parent, int depth) {
    constexpr int kDeepest = 256;
    if (depth > kDeepest) failGroom("is damaged: its objects hold one another without end");
    const Properties own = archive_.properties(object);
    if (integers(own, "visible") == std::vector<std::int64_t>{0}) return;
    if (object.metadata.find("isInstance=1") != std::string_view::npos) ++instances_;
    if (hasSchema(object, "Xform")) {
      const Properties xform = archive_.members(propertyNamed(own, ".xform"));
      if (integers(xform, ".inherits") == std::vector<std::int64_t>{0}) placed = glm::dmat4(1);
      placed *= composeOps(integers(xform, ".ops"),
                           archive_.numbers<double>(propertyNamed(xform, ".vals")));
    }
    if (hasSchema(object, "Curve")) {
      // The transform above a shape has the name that the artist gave.
      addCurves(archive_.members(propertyNamed(own, ".geom")), placed,
                parent.empty() ? object.name : parent);
    }
    const std::vector<Ogawa::Object> children = archive_.children(object);
    for (const Ogawa::Object& child : children)
      visit(child, placed, children.size() == 1 ? object.name : "", depth + 1);
  }

  std::vector<std::int64_t> integers(const Properties& among, std::string_view name) {
    return archive_.numbers<std::int64_t>(propertyNamed(among, name));
  }

  // The first of these names that has at least `extent` numbers to a value. It may be indexed.
  template <class Number>
  Attribute<Number> attribute(const Properties& among, std::size_t extent,
                              std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      const Ogawa::Property property = propertyNamed(among, name);
      const Properties indexed = archive_.members(property);
      const Ogawa::Property values = indexed.empty() ? property : propertyNamed(indexed, ".vals");
      // Some writers store vectors as a flat list of numbers.
      const Attribute<Number> plain{archive_.numbers<Number>(values),
                                    values.extent == 1 ? extent : values.extent};
      if (plain.size() == 0 || plain.extent < extent) continue;
      Attribute<Number> found{{}, extent};
      const auto add = [&](std::size_t index) {
        if (index >= plain.size()) failGroom("is damaged: an index of {} is out of range", name);
        const Number* value = &plain.numbers[index * plain.extent];
        found.numbers.insert(found.numbers.end(), value, value + extent);
      };
      for (const std::int64_t index : integers(indexed, ".indices")) add(index);
      for (std::size_t i = 0, end = found.size() == 0 ? plain.size() : 0; i < end; ++i) add(i);
      return found;
    }
    return {};
  }

  Curves readPoints(const Properties& geometry) {
    Curves curves;
    const std::vector<std::int64_t> counts = integers(geometry, "nVertices");
    const std::vector<float> numbers = archive_.numbers<float>(propertyNamed(geometry, "P"));
    checkCurveLimits(counts.size(), numbers.size() / 3);
    for (std::size_t i = 0; i + 2 < numbers.size(); i += 3)
      curves.points.push_back(glm::make_vec3(&numbers[i]));
    for (const std::int64_t count : counts) {
      if (count < 0 || std::cmp_greater(count, curves.points.size() - curves.starts.back())) break;
      curves.starts.push_back(curves.starts.back() + count);
    }
    if (curves.size() != counts.size() || curves.starts.back() != curves.points.size())
      failGroom("is damaged: its curves do not add up to its points");
    return curves;
  }

  // Returns how many points one piece of a curve advances by.
  std::size_t evaluate(const Properties& geometry, Curves& curves) {
    std::vector<std::int64_t> kind = integers(geometry, "curveBasisAndType");
    kind.resize(4, kLinearCurve);
    if (kind[0] == kLinearCurve) return 1;
    const std::vector<std::int64_t> orders = integers(geometry, ".orders");
    const std::vector<float> knots = archive_.numbers<float>(propertyNamed(geometry, ".knots"));
    const bool nurbs = kind[0] == kVariableOrderCurve && orders.size() == curves.size();
    std::span<const float> left = knots;
    for (std::size_t c = 0; c < curves.size(); ++c) {
      const auto points =
          std::span(curves.points).subspan(curves.starts[c], curves.curve(c).size());
      const std::size_t order = nurbs ? static_cast<std::uint8_t>(orders[c]) : 4;
      const std::size_t own = std::min(points.size() + order, left.size());
      if (nurbs || kind[2] == kBSplineBasis) {
        evaluateBSpline(points, order, left.first(own));
      } else if (kind[2] == kBezierBasis) {
        evaluateBezier(points);
      }
      left = left.subspan(own);
    }
    return kind[2] == kBezierBasis ? 3 : 1;
  }

  std::uint32_t groupNamed(std::string_view name) {
    return groups_.try_emplace(std::string(name), groups_.size()).first->second;
  }

  void readGroups(const Properties& attributes, std::string_view objectName, Curves& curves) {
    const auto names = archive_.strings(propertyNamed(attributes, "groom_group_name"));
    const auto ids = attribute<std::int64_t>(attributes, 1, {"groom_group_id"});
    for (std::size_t c = 0; c < curves.size(); ++c) {
      if (!names.empty()) {
        const bool known = c > 0 && names.size() != curves.size();
        curves.groups.push_back(known ? curves.groups[0] : groupNamed(names[c]));
      } else if (ids.suits(curves) && !curves.curve(c).empty()) {
        curves.groups.push_back(
            groupNamed(fmt::format("group {}", *ids.at(curves, c, curves.starts[c]))));
      } else {
        curves.groups.push_back(c > 0 && !ids.suits(curves) ? curves.groups[0]
                                                            : groupNamed(objectName));
      }
    }
  }

  void addCurves(const Properties& geometry, const glm::dmat4& placed, std::string_view name) {
    Curves curves = readPoints(geometry);
    const std::size_t step = evaluate(geometry, curves);
    for (glm::vec3& point : curves.points) point = placed * glm::dvec4(point, 1);
    const double scale = std::cbrt(std::abs(glm::determinant(glm::dmat3(placed))));

    Properties attributes = geometry;
    for (const char* holder : {".arbGeomParams", ".userProperties"}) {
      const Properties more = archive_.members(propertyNamed(geometry, holder));
      attributes.insert(attributes.end(), more.begin(), more.end());
    }
    auto widths = attribute<float>(attributes, 1, {"groom_width", "width"});
    auto colours = attribute<float>(attributes, 3, {"groom_color", "Cd", "color", "Color"});
    auto uvs = attribute<float>(attributes, 2, {"groom_root_uv", "surface_uv_coordinate", "uv"});
    const auto guide = attribute<std::int64_t>(attributes, 1, {"groom_guide"});
    for (Attribute<float>* varying : {&widths, &colours, &uvs}) {
      if (!varying->suits(curves)) spreadVarying(*varying, curves, step);
    }
    readGroups(attributes, name, curves);

    std::array<Curves, 2> sorted;  // strands, and guides
    for (std::size_t c = 0; c < curves.size(); ++c) {
      const std::size_t root = curves.starts[c];
      if (curves.curve(c).empty()) continue;
      Curves& into = sorted[guide.suits(curves) && *guide.at(curves, c, root) != 0 ? 1 : 0];
      for (std::size_t p = root; p < curves.starts[c + 1]; ++p) {
        into.points.push_back(curves.points[p]);
        if (widths.suits(curves))
          into.widths.push_back(static_cast<float>(scale * *widths.at(curves, c, p)));
        if (colours.suits(curves)) into.colours.push_back(glm::make_vec3(colours.at(curves, c, p)));
      }
      if (uvs.suits(curves))
        into.rootUvs.emplace_back(uvs.at(curves, c, root)[0], 1 - uvs.at(curves, c, root)[1]);
      into.starts.push_back(into.points.size());
      into.groups.push_back(curves.groups[c]);
    }
    appendCurves(strands_, sorted[0]);
    appendCurves(guides_, sorted[1]);
  }

  Ogawa archive_;
  Curves strands_, guides_;
  std::map<std::string, std::uint32_t> groups_;
  std::size_t instances_ = 0;
};

}  // namespace

Curves readAlembic(std::string_view bytes) {
  return AlembicReader(bytes).read();
}

}  // namespace pelage
