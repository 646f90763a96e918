#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pelage {

// A fresh folder that is removed with everything in it.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string path(std::string_view name) const;

  // Makes any folders in `name`, and returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;

  // The names directly inside, hidden ones too, sorted.
  std::vector<std::string> names() const;

 private:
  std::string path_;
};

// The path of a file or folder under $PELAGE_TEST_MODELS, or empty if it is not there.
std::string testModel(std::string_view relative);

// Declares `name` as testModel(relative), and skips the test without it.
#define PELAGE_MODEL_OR_SKIP(name, relative)              \
  const std::string name = ::pelage::testModel(relative); \
  if ((name).empty()) GTEST_SKIP() << "PELAGE_TEST_MODELS does not have " << (relative)

// The message of the Error that `work` throws, or empty if it throws none.
std::string errorFrom(const std::function<void()>& work);

// EXPECT_TRUE(mentions(message, {"a.obj", "no such file"}))
testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& words);

}  // namespace pelage
