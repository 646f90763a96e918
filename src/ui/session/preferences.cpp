#include "ui/session/preferences.h"

#include <fmt/format.h>

#include <fstream>

#include "core/atomic_file.h"
#include "core/files.h"
#include "core/platform.h"
#include "core/text.h"
#include "ui/editor/quality.h"

namespace pelage {
namespace {

constexpr std::size_t kMaxRecent = 10;
constexpr std::string_view kQualityLine = "quality ";
constexpr std::string_view kRecentLine = "recent ";

std::string preferencesPath() {
  return configFolder() + "/preferences.txt";
}

}  // namespace

void Preferences::addRecent(const std::string& path) {
  std::erase(recent, path);
  recent.insert(recent.begin(), path);
  recent.resize(std::min(recent.size(), kMaxRecent));
}

Preferences Preferences::load() {
  Preferences preferences;
  std::ifstream file(pathFromUtf8(preferencesPath()));
  for (std::string whole; std::getline(file, whole);) {
    const std::string_view line = trimmed(whole);
    if (line.starts_with(kRecentLine) && preferences.recent.size() < kMaxRecent) {
      preferences.recent.emplace_back(line.substr(kRecentLine.size()));
    }
    for (std::size_t i = 0; i < kQualityWords.size(); ++i) {
      if (line == fmt::format("{}{}", kQualityLine, kQualityWords.at(i))) {
        preferences.quality = static_cast<Quality>(i);
      }
    }
  }
  return preferences;
}

void Preferences::save() const {
  std::string text;
  if (quality) {
    text += fmt::format("{}{}\n", kQualityLine, qualityWord(*quality));
  }
  for (const std::string& path : recent) {
    if (path.find('\n') == std::string::npos) text += fmt::format("{}{}\n", kRecentLine, path);
  }
  std::error_code reportedByTheWrite;
  std::filesystem::create_directories(pathFromUtf8(configFolder()), reportedByTheWrite);
  writeFile(preferencesPath(), text);
}

}  // namespace pelage
