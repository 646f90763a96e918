#include "support/test_files.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "core/error.h"
#include "core/files.h"
#include "support/environment.h"

namespace pelage {

// RapidCheck tries the same cases on every run, unless RC_PARAMS says otherwise.
[[maybe_unused]] const bool kSeeded = [] {
  if (std::getenv("RC_PARAMS") == nullptr) setVariable("RC_PARAMS", "seed=1");
  return true;
}();

TempFolder::TempFolder() {
  std::random_device random;
  do {
    path_ = utf8FromPath(std::filesystem::temp_directory_path() /
                         fmt::format("pelage-test-{:06x}", random() >> 8U));
  } while (!std::filesystem::create_directory(pathFromUtf8(path_)));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(pathFromUtf8(path_), ignored);
}

std::string TempFolder::path(std::string_view name) const {
  return fmt::format("{}/{}", path_, name);
}

std::string TempFolder::write(std::string_view name, std::string_view bytes) const {
  const std::filesystem::path file = pathFromUtf8(path(name));
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return path(name);
}

std::vector<std::string> TempFolder::names() const {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(pathFromUtf8(path_))) {
    found.push_back(utf8FromPath(entry.path().filename()));
  }
  std::ranges::sort(found);
  return found;
}

std::string testModel(std::string_view relative) {
  const char* folder = std::getenv("PELAGE_TEST_MODELS");
  if (folder == nullptr) return {};
  const std::string path = fmt::format("{}/{}", folder, relative);
  return std::filesystem::exists(pathFromUtf8(path)) ? path : std::string();
}

std::string errorFrom(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (text.find(word) == std::string::npos) {
      return testing::AssertionFailure() << '"' << text << "\" does not mention \"" << word << '"';
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace pelage
