#pragma once

#include <functional>
#include <string>
#include <vector>

namespace pelage {

// Something that the user must answer before going on. Escape gives the last answer.
struct Question {
  struct Answer {
    std::string label;
    std::function<void()> then;  // may be empty
    bool usual = false;          // Enter gives it
  };
  std::string title;
  std::string text;
  std::vector<Answer> answers;
};

// A file for the user to choose.
struct FileRequest {
  std::string title;
  std::vector<std::string> extensions;  // with their dots
  // For a file to write, the name to offer. One typed with another extension gets the first.
  std::string newName;
  std::function<void(const std::string& path)> then;
};

}  // namespace pelage
