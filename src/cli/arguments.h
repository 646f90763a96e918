#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "output/render_job.h"

namespace pelage {

enum class Command { Print, Window, Render, Export, Bench, Info, Settings };

// The command line, understood but not yet checked against any file or range.
struct Arguments {
  Command command = Command::Window;
  std::string text;  // of Print: the help or the version
  std::string input = "colossus";
  std::vector<std::string> assignments;  // each "key=value"
  std::optional<glm::ivec2> size;
  std::optional<double> fps;
  RenderRequest request;  // but for its size and fps; export reads its path, time and duration
  std::string replay;
  std::string actionLog;
  bool json = false;
  bool gpu = false;
  bool markdown = false;
};

// The command line itself is wrong.
class UsageError : public Error {
 public:
  using Error::Error;
};

Arguments parseArguments(std::vector<std::string> words);

}  // namespace pelage
