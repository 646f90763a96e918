#include "model/obj/obj_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "model/model_text.h"

namespace pelage {

namespace {

// Any control character is one, such as the end-of-file mark that DOS programs add.
bool isBlank(unsigned char c) {
  return c <= ' ';
}

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

// In Shift-JIS and Big5 a character can end in the byte of a backslash, so one that follows a byte
// that is not ASCII is a part of a name.
bool continues(std::string_view line) {
  return line.ends_with('\\') && !line.starts_with('#') &&
         (line.size() == 1 || static_cast<unsigned char>(line[line.size() - 2]) < 0x80);
}

}  // namespace

ObjText::ObjText(std::string_view text) : text_(withoutBom(text)) {
  checkNotUtf16(text_);
  if (text_.substr(0, 256).find('\0') != std::string_view::npos) {
    fail("is not text, as OBJ and MTL files are. Export the model again.");
  }
}

std::string_view ObjText::takeLine() {
  std::size_t end = 0;
  while (end < text_.size() && text_[end] != '\n' && text_[end] != '\r') ++end;
  std::string_view line = text_.substr(0, end);
  text_.remove_prefix(
      std::min(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1), text_.size()));
  ++line_;
  while (!line.empty() && isBlank(line.front())) line.remove_prefix(1);
  while (!line.empty() && isBlank(line.back())) line.remove_suffix(1);
  return line;
}

bool ObjText::next() {
  while (!text_.empty()) {
    statement_ = takeLine();
    if (continues(statement_)) {
      for (joined_.clear(); continues(statement_); statement_ = takeLine()) {
        joined_ += statement_;
        joined_.back() = ' ';
      }
      statement_ = joined_ += statement_;
    }
    if (!hasWord()) continue;
    keyword_ = lowerCase(word());
    return true;
  }
  return false;
}

bool ObjText::hasWord() {
  while (!statement_.empty() && isBlank(statement_.front())) statement_.remove_prefix(1);
  return !statement_.empty() && statement_.front() != '#';
}

std::string_view ObjText::peekWord() {
  if (!hasWord()) return {};
  return statement_.substr(0, std::ranges::find_if(statement_, isBlank) - statement_.begin());
}

std::string_view ObjText::word() {
  const std::string_view word = peekWord();
  statement_.remove_prefix(word.size());
  return word;
}

std::string_view ObjText::rest() const {
  return trimmed(statement_);
}

bool ObjText::endsWord(const char* at) const {
  return at == statement_.data() + statement_.size() || isBlank(*at) || *at == '#';
}

std::optional<float> ObjText::number() {
  if (!hasWord()) return {};
  const char* start = statement_.data() + (statement_.front() == '+' ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(start, statement_.data() + statement_.size(), value);
  if (error != std::errc() || !endsWord(end) || !std::isfinite(value)) return {};
  statement_.remove_prefix(end - statement_.data());
  const bool fits = std::abs(value) <= std::numeric_limits<float>::max();
  return fits ? static_cast<float>(value) : std::numeric_limits<float>::infinity();
}

std::optional<glm::ivec3> ObjText::corner() {
  if (!hasWord()) return {};
  const char* at = statement_.data();
  const char* end = at + statement_.size();
  glm::ivec3 indices(0);
  for (int i = 0; i < 3 && at != end && (i == 0 || *at == '/'); ++i) {
    if (i > 0) ++at;
    if (at != end && *at == '+') ++at;
    const std::from_chars_result read = std::from_chars(at, end, indices[i]);
    if (read.ec == std::errc::result_out_of_range || (i == 0 && read.ec != std::errc())) return {};
    at = read.ptr;
  }
  if (!endsWord(at)) return {};
  statement_.remove_prefix(at - statement_.data());
  return indices;
}

void ObjText::checkNoComma() {
  const std::string_view word = peekWord();
  const std::size_t comma = word.find(',');
  if (comma == std::string_view::npos ||
      word.find_first_not_of("0123456789+-.,/eE") != std::string_view::npos)
    return;
  const bool decimal =
      comma + 1 < word.size() && isDigit(word[comma + 1]) &&
      word.find_first_of(".,", word.find_first_of(".,") + 1) == std::string_view::npos;
  fail("line {} has a {}comma in {}. Write numbers with a decimal point, and spaces between.",
       line_, decimal ? "decimal " : "", word.substr(0, 40));
}

}  // namespace pelage
