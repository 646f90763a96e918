#include "model/fbx/records.h"

#include <libdeflate.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>

#include "core/memory.h"
#include "model/limits.h"
#include "model/model_text.h"

namespace pelage {

namespace {

constexpr std::string_view kFbxSeparators = " \t\r\n,";
// Real files nest four or five deep. Assimp recurses without a limit.
constexpr int kDeepestRecord = 32;

void checkFbxVersion(std::int64_t version) {
  constexpr int kOldest = 7100;
  if (version >= kOldest) return;
  fail(
      "is FBX version {}, and only {} (FBX 2011) and later can be read. Export it again as a newer "
      "FBX, or convert it with Autodesk's FBX Converter.",
      version, kOldest);
}

[[noreturn]] void failCutShort() {
  fail("is cut short or damaged. Copy or export it again.");
}

template <class Number>
Number storedAt(const char* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

class BinaryRecords {
 public:
  explicit BinaryRecords(std::string_view bytes) : bytes_(bytes) {}

  FbxRecord read() {
    constexpr std::size_t kVersionOffset = 23;
    constexpr std::uint32_t kFirstWithWideOffsets = 7500;
    take(kVersionOffset);
    const auto version = next<std::uint32_t>();
    checkFbxVersion(version);
    wide_ = version >= kFirstWithWideOffsets;
    FbxRecord root;
    readChildren(root, bytes_.size(), 0);
    return root;
  }

 private:
  std::string_view take(std::uint64_t size) {
    if (size > bytes_.size() - at_) failCutShort();
    return bytes_.substr(std::exchange(at_, at_ + size), size);
  }
  template <class Number>
  Number next() {
    return storedAt<Number>(take(sizeof(Number)).data());
  }
  std::uint64_t nextOffset() { return wide_ ? next<std::uint64_t>() : next<std::uint32_t>(); }

  // A record whose end is 0 closes the list.
  void readChildren(FbxRecord& parent, std::size_t parentEnd, int depth) {
    if (depth > kDeepestRecord) failDamaged("has records nested over {} deep", kDeepestRecord);
    while (at_ < parentEnd) {
      const std::uint64_t end = nextOffset();
      const std::uint64_t values = nextOffset();
      nextOffset();  // the size of the values
      const std::string_view name = take(next<std::uint8_t>());
      if (end == 0) return;
      FbxRecord& record = parent.children.emplace_back(FbxRecord{.name = name});
      for (std::uint64_t i = 0; i < values; ++i) record.values.push_back(readValue());
      if (end < at_ || end > parentEnd) failCutShort();
      readChildren(record, end, depth + 1);
      at_ = end;
    }
  }

  FbxValue readValue() {
    const auto whole = [](std::int64_t value) {
      return FbxValue{.number = static_cast<double>(value), .integer = value};
    };
    switch (const char type = next<char>()) {
      case 'B':
      case 'C':
        return whole(next<std::uint8_t>());
      case 'Y':
        return whole(next<std::int16_t>());
      case 'I':
        return whole(next<std::int32_t>());
      case 'L':
        return whole(next<std::int64_t>());
      case 'F':
        return {.number = next<float>()};
      case 'D':
        return {.number = next<double>()};
      case 'S':
      case 'R':
        return {.text = take(next<std::uint32_t>())};
      default:
        return readArray(type);
    }
  }

  FbxValue readArray(char type) {
    constexpr std::uint64_t kBestCompression = 1032;  // that DEFLATE can reach
    if (std::string_view("bcifld").find(type) == std::string_view::npos) failCutShort();
    FbxValue array{.arrayType = type, .length = next<std::uint32_t>()};
    array.deflated = next<std::uint32_t>() != 0;
    array.text = take(next<std::uint32_t>());
    if (array.length > array.text.size() * kBestCompression) failCutShort();
    return array;
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  bool wide_ = false;
};

// Each record is `Name: value, value`, and may go on to `{ children }`.
class AsciiRecords {
 public:
  explicit AsciiRecords(std::string_view text) : text_(text) {}

  FbxRecord read() {
    constexpr std::string_view kVersionKey = "FBXVersion:";
    checkNotUtf16(text_);
    const std::size_t key = text_.find(kVersionKey);
    if (key == std::string_view::npos) failDamaged("is not an FBX file");
    at_ = key + kVersionKey.size();
    skipSeparators();
    checkFbxVersion(valueOf(word()).integer);
    at_ = 0;
    FbxRecord root;
    readChildren(root, 0);
    return root;
  }

 private:
  // False at the end of the file.
  bool skipSeparators() {
    while (at_ < text_.size()) {
      at_ = std::min(text_.find_first_not_of(kFbxSeparators, at_), text_.size());
      if (at_ == text_.size() || text_[at_] != ';') break;
      at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
    }
    return at_ < text_.size();
  }

  std::string_view word() {
    const std::size_t end = std::min(text_.find_first_of(" \t\r\n,:{}\";", at_), text_.size());
    const std::size_t start = std::exchange(at_, end);
    return text_.substr(start, end - start);
  }

  // And past it.
  std::string_view upTo(char last) {
    const std::size_t end = text_.find(last, at_);
    if (end == std::string_view::npos) failCutShort();
    const std::size_t start = std::exchange(at_, end + 1);
    return text_.substr(start, end - start);
  }

  static FbxValue valueOf(std::string_view word) {
    FbxValue value;
    std::from_chars(word.data(), word.data() + word.size(), value.number);
    std::from_chars(word.data(), word.data() + word.size(), value.integer);
    return value;
  }

  // `*3 { a: 1,2,3 }`, after the length.
  FbxValue readArray() {
    upTo(':');
    const std::string_view elements = upTo('}');
    const bool empty = elements.find_first_not_of(kFbxSeparators) == std::string_view::npos;
    return {
        .text = elements,
        .arrayType = 'a',
        .length = empty ? 0 : static_cast<std::uint64_t>(std::ranges::count(elements, ',')) + 1};
  }

  FbxRecord& lastOf(FbxRecord& parent) const {
    if (!parent.children.empty()) return parent.children.back();
    failDamaged("line {} has a value that belongs to no record",
                std::ranges::count(text_.substr(0, at_), '\n') + 1);
  }

  void readChildren(FbxRecord& parent, int depth) {
    if (depth > kDeepestRecord) failDamaged("has records nested over {} deep", kDeepestRecord);
    while (skipSeparators()) {
      const std::string_view token = word();
      if (token.starts_with('*')) {
        lastOf(parent).values.push_back(readArray());
      } else if (!token.empty() && skipSeparators() && text_[at_] == ':') {
        parent.children.push_back({.name = token});
        ++at_;
      } else if (!token.empty()) {
        lastOf(parent).values.push_back(valueOf(token));
      } else if (const char mark = text_[at_++]; mark == '"') {
        lastOf(parent).values.push_back({.text = upTo('"')});
      } else if (mark == '{') {
        readChildren(lastOf(parent), depth + 1);
      } else if (mark == '}' && depth > 0) {
        return;
      } else {
        failCutShort();
      }
    }
    if (depth > 0) failCutShort();
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

std::vector<double> asciiNumbers(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t at = text.find_first_not_of(kFbxSeparators); at < text.size();
       at = text.find_first_not_of(kFbxSeparators, text.find_first_of(kFbxSeparators, at))) {
    std::from_chars(text.data() + at, text.data() + text.size(), numbers.emplace_back());
  }
  return numbers;
}

template <class Number>
std::vector<double> binaryNumbers(const FbxValue& array) {
  const std::uint64_t size = array.length * sizeof(Number);
  checkMemory(size + array.length * sizeof(double), "one of its arrays");
  std::string inflated(array.deflated ? size : 0, '\0');
  if (array.deflated) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    if (libdeflate_zlib_decompress(inflater.get(), array.text.data(), array.text.size(),
                                   inflated.data(), size, nullptr) != LIBDEFLATE_SUCCESS) {
      failCutShort();
    }
  }
  const std::string_view bytes = array.deflated ? inflated : array.text;
  if (bytes.size() != size) failCutShort();
  std::vector<double> numbers(array.length);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = static_cast<double>(storedAt<Number>(&bytes[i * sizeof(Number)]));
  }
  return numbers;
}

}  // namespace

std::vector<double> FbxValue::numbers() const {
  switch (arrayType) {
    case 0:
      return {};
    case 'a':
      return asciiNumbers(text);
    case 'i':
      return binaryNumbers<std::int32_t>(*this);
    case 'l':
      return binaryNumbers<std::int64_t>(*this);
    case 'f':
      return binaryNumbers<float>(*this);
    case 'd':
      return binaryNumbers<double>(*this);
    default:
      return binaryNumbers<std::uint8_t>(*this);
  }
}

const FbxRecord& FbxRecord::operator[](std::string_view childName) const {
  static const FbxRecord none;
  const auto found = std::ranges::find(children, childName, &FbxRecord::name);
  return found == children.end() ? none : *found;
}

const FbxValue& FbxRecord::value(std::size_t index) const {
  static const FbxValue none;
  return index < values.size() ? values[index] : none;
}

FbxRecord readFbxRecords(std::string_view bytes) {
  return isBinaryFbx(bytes) ? BinaryRecords(bytes).read() : AsciiRecords(bytes).read();
}

}  // namespace pelage
