#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// The tree of records that an FBX file is, binary or ASCII. It refers to the file's bytes.
namespace pelage {

struct FbxValue {
  std::string_view text;  // a string, or an array as it is stored
  double number = 0;
  std::int64_t integer = 0;
  char arrayType = 0;  // binary's letter for the elements, or 'a' for ASCII; 0 if it is no array
  bool deflated = false;
  std::uint64_t length = 0;  // of an array

  // The elements of an array.
  std::vector<double> numbers() const;
};

struct FbxRecord {
  std::string_view name;
  std::vector<FbxValue> values;
  std::vector<FbxRecord> children;

  // These give an empty one if there is none.
  const FbxRecord& operator[](std::string_view childName) const;
  const FbxValue& value(std::size_t index = 0) const;
};

inline bool isBinaryFbx(std::string_view bytes) {
  return bytes.starts_with("Kaydara FBX Binary");
}

// Throws if the file is not FBX, is older than version 7.1, or is cut short.
FbxRecord readFbxRecords(std::string_view bytes);

}  // namespace pelage
