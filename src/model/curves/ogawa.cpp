#include "model/curves/ogawa.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "model/curves/readers.h"

namespace pelage {
namespace {

constexpr std::uint64_t kIsData = std::uint64_t{1} << 63U;  // in a group's list of its children
constexpr std::uint32_t kOwnMetadata = 0xff;                // in place of an index to a shared one

enum PodType : std::uint32_t {
  kBool,
  kUint8,
  kInt8,
  kUint16,
  kInt16,
  kUint32,
  kInt32,
  kUint64,
  kInt64,
  kFloat16,
  kFloat32,
  kFloat64,
  kString
};

[[noreturn]] void failTree() {
  failGroom("is damaged: its objects are not laid out as Alembic's are");
}

void spend(std::uint64_t& budget, std::size_t bytes) {
  if (bytes > budget) failTree();
  budget -= bytes;
}

template <class Number, class Stored>
std::vector<Number> converted(std::string_view bytes) {
  std::vector<Number> numbers(bytes.size() / sizeof(Stored));
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    Stored stored;
    std::memcpy(&stored, &bytes[i * sizeof(Stored)], sizeof(Stored));
    numbers[i] = static_cast<Number>(stored);
  }
  return numbers;
}

}  // namespace

// Reads a block of headers from its start.
class Ogawa::Cursor {
 public:
  explicit Cursor(std::string_view bytes) : bytes_(bytes) {}

  bool done() const { return bytes_.empty(); }
  std::string_view take(std::uint64_t count) {
    const std::string_view taken = bytesAt(bytes_, 0, count);
    bytes_.remove_prefix(count);
    return taken;
  }
  std::uint32_t number(std::size_t bytes) {
    std::uint32_t value = 0;
    std::memcpy(&value, take(bytes).data(), bytes);
    return value;
  }
  // Text after its length, which takes `lengthBytes`.
  std::string_view text(std::size_t lengthBytes) { return take(number(lengthBytes)); }

 private:
  std::string_view bytes_;
};

Ogawa::Ogawa(std::string_view bytes) : bytes_(bytes) {
  constexpr std::size_t kFinishedFlag = 5, kRootOffset = 8;
  constexpr std::uint64_t kTopObject = 2, kSharedMetadata = 5;  // among the root's children
  constexpr std::uint64_t kMostRepeats = 64;  // equal samples are stored once, and headers never
  headerBudget_ = bytes.size();
  sampleBudget_ = kMostRepeats * bytes.size();
  if (!bytes.starts_with("Ogawa")) failGroom("does not start as an Alembic file does");
  if (valueAt<std::uint8_t>(bytes, kFinishedFlag) != 0xff)
    failGroom("is unfinished: the program that wrote it never closed it");
  const auto root = valueAt<std::uint64_t>(bytes, kRootOffset);
  top_ = groupIn(root, kTopObject);
  for (Cursor list(dataIn(root, kSharedMetadata));
       !list.done() && sharedMetadata_.size() < kOwnMetadata;) {
    sharedMetadata_.push_back(list.text(1));
  }
}

std::uint64_t Ogawa::childCount(std::uint64_t group) const {
  if (group == 0) return 0;
  const auto count = valueAt<std::uint64_t>(bytes_, group);
  bytesAt(bytes_, group + sizeof(count), count, sizeof(std::uint64_t));
  return count;
}

std::uint64_t Ogawa::groupIn(std::uint64_t group, std::uint64_t index) const {
  if (index >= childCount(group)) failTree();
  const auto child = valueAt<std::uint64_t>(bytes_, group + sizeof(group) * (index + 1));
  if ((child & kIsData) != 0) failTree();
  return child;
}

std::string_view Ogawa::dataIn(std::uint64_t group, std::uint64_t index) const {
  if (index >= childCount(group)) failTree();
  const auto child = valueAt<std::uint64_t>(bytes_, group + sizeof(group) * (index + 1));
  if ((child & kIsData) == 0) failTree();
  const std::uint64_t at = child & ~kIsData;
  return at == 0 ? "" : bytesAt(bytes_, at + sizeof(at), valueAt<std::uint64_t>(bytes_, at));
}

std::string_view Ogawa::headersIn(std::uint64_t group) {
  const std::uint64_t count = childCount(group);
  const std::string_view headers = count == 0 ? "" : dataIn(group, count - 1);
  spend(headerBudget_, headers.size());
  return headers;
}

std::vector<Ogawa::Object> Ogawa::children(const Object& object) {
  constexpr std::size_t kHashes = 32;  // bytes, after the headers
  const std::string_view headers = headersIn(object.group);
  std::vector<Object> found;
  for (Cursor cursor(headers.substr(0, headers.size() - std::min(headers.size(), kHashes)));
       !cursor.done();) {
    Object child{.name = cursor.text(4), .group = groupIn(object.group, found.size() + 1)};
    const std::uint32_t index = cursor.number(1);
    if (index != kOwnMetadata && index >= sharedMetadata_.size()) failTree();
    child.metadata = index == kOwnMetadata ? cursor.text(4) : sharedMetadata_[index];
    found.push_back(child);
  }
  return found;
}

Ogawa::Properties Ogawa::properties(const Object& object) {
  if (childCount(object.group) == 0) return {};
  return members({.kind = Property::Kind::Compound, .group = groupIn(object.group, 0)});
}

Ogawa::Properties Ogawa::members(const Property& compound) {
  if (compound.kind != Property::Kind::Compound) return {};
  Properties found;
  for (Cursor cursor(headersIn(compound.group)); !cursor.done();) {
    const std::uint32_t info = cursor.number(4);
    const auto field = [info](unsigned first, unsigned bits) {
      return (info >> first) & ((1U << bits) - 1);
    };
    if (field(2, 2) == 3) failTree();
    const std::size_t width = std::size_t{1} << field(2, 2);  // of the numbers that follow
    Property property{.kind = field(0, 2) == 0 ? Property::Kind::Compound : Property::Kind::Values,
                      .type = field(4, 4),
                      .extent = std::max(field(12, 8), 1U),
                      .group = groupIn(compound.group, found.size())};
    if (property.kind == Property::Kind::Values) {
      // The number of samples; perhaps the first and last that change; perhaps a time sampling.
      cursor.take(width * (1 + 2 * field(9, 1) + field(8, 1)));
    }
    property.name = cursor.text(width);
    if (field(20, 8) == kOwnMetadata) cursor.text(width);
    found.push_back(property);
  }
  return found;
}

std::string_view Ogawa::firstSample(const Property& property) {
  constexpr std::size_t kDigest = 16;  // bytes, before the values
  if (property.kind != Property::Kind::Values || childCount(property.group) == 0) return {};
  const std::string_view sample = dataIn(property.group, 0);
  spend(sampleBudget_, sample.size());
  return sample.substr(std::min(kDigest, sample.size()));
}

template <class Number>
std::vector<Number> Ogawa::numbers(const Property& property) {
  const std::string_view bytes = firstSample(property);
  switch (property.type) {
    case kBool:
    case kUint8:
      return converted<Number, std::uint8_t>(bytes);
    case kInt8:
      return converted<Number, std::int8_t>(bytes);
    case kUint16:
      return converted<Number, std::uint16_t>(bytes);
    case kInt16:
      return converted<Number, std::int16_t>(bytes);
    case kUint32:
      return converted<Number, std::uint32_t>(bytes);
    case kInt32:
      return converted<Number, std::int32_t>(bytes);
    case kUint64:
    case kInt64:
      return converted<Number, std::int64_t>(bytes);
    default:
      break;
  }
  if constexpr (std::is_floating_point_v<Number>) {
    if (property.type == kFloat32) return converted<Number, float>(bytes);
    if (property.type == kFloat64) return converted<Number, double>(bytes);
    if (property.type == kFloat16) {
      std::vector<Number> halves = converted<Number, std::uint16_t>(bytes);
      for (Number& half : halves) half = glm::unpackHalf1x16(static_cast<std::uint16_t>(half));
      return halves;
    }
  }
  return {};
}
template std::vector<float> Ogawa::numbers(const Property&);
template std::vector<double> Ogawa::numbers(const Property&);
template std::vector<std::int64_t> Ogawa::numbers(const Property&);

std::vector<std::string_view> Ogawa::strings(const Property& property) {
  std::vector<std::string_view> found;
  for (std::string_view left = property.type == kString ? firstSample(property) : "";
       !left.empty();) {
    found.push_back(left.substr(0, left.find('\0')));
    left.remove_prefix(std::min(found.back().size() + 1, left.size()));
  }
  return found;
}

Ogawa::Property propertyNamed(const Ogawa::Properties& properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &Ogawa::Property::name);
  return found == properties.end() ? Ogawa::Property() : *found;
}

}  // namespace pelage
