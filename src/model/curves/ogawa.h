#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pelage {

// Checked access to the objects and properties of an Alembic archive, at their first sample.
//
// Ogawa, its container, is a tree of groups and blocks of data. An object's group holds its
// properties, its children and then their headers; a compound property's group holds its members
// and then their headers.
class Ogawa {
 public:
  struct Object {
    std::string_view name;
    std::string_view metadata;  // "key=value;key=value"
    std::uint64_t group = 0;
  };

  struct Property {
    enum class Kind { Absent, Compound, Values };

    std::string_view name;
    Kind kind = Kind::Absent;
    std::uint32_t type = 0;    // Alembic's PlainOldDataType
    std::uint32_t extent = 1;  // numbers in one element
    std::uint64_t group = 0;
  };
  using Properties = std::vector<Property>;

  // `bytes` must outlive this, and all that it returns.
  explicit Ogawa(std::string_view bytes);

  Object top() const { return {.group = top_}; }
  std::vector<Object> children(const Object& object);
  Properties properties(const Object& object);
  Properties members(const Property& compound);  // none unless it is one

  // Converted from any type of number. Empty if it is absent, or holds something else.
  template <class Number>
  std::vector<Number> numbers(const Property& property);
  std::vector<std::string_view> strings(const Property& property);

 private:
  class Cursor;

  std::uint64_t childCount(std::uint64_t group) const;
  std::uint64_t groupIn(std::uint64_t group, std::uint64_t index) const;
  std::string_view dataIn(std::uint64_t group, std::uint64_t index) const;
  std::string_view headersIn(std::uint64_t group);
  std::string_view firstSample(const Property& property);

  std::string_view bytes_;
  std::uint64_t top_ = 0;
  std::vector<std::string_view> sharedMetadata_{""};
  // Bytes that may still be read. A damaged file can name one block any number of times.
  std::uint64_t headerBudget_, sampleBudget_;
};

// One that is absent, if there is none of that name.
Ogawa::Property propertyNamed(const Ogawa::Properties& properties, std::string_view name);

}  // namespace pelage
