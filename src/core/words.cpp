#include "core/words.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/text.h"

namespace pelage {
namespace {

// Levenshtein's distance, one row at a time.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<double> parseNumber(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
  return number;
}

std::string nearestWord(std::string_view typed, std::span<const std::string> words) {
  constexpr std::size_t kLongestSlip = 100;
  const std::string slip = lowerCase(typed.substr(0, kLongestSlip));
  // A word that holds all that was typed ("length" for "fur.length") beats a mere likeness.
  const auto cost = [&](const std::string& word) {
    const std::size_t distance = editDistance(slip, lowerCase(word));
    return word.find(slip) == std::string::npos ? 8 * distance : distance;
  };
  return *std::min_element(words.begin(), words.end(),
                           [&](const auto& a, const auto& b) { return cost(a) < cost(b); });
}

std::string alternatives(std::span<const std::string> words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : " or ";
    text += words[i];
  }
  return text;
}

}  // namespace pelage
