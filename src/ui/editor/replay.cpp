#include "ui/editor/replay.h"

#include <sstream>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/words.h"
#include "ui/editor/editor.h"

namespace pelage {

std::string replayLine(double time, const Action& action) {
  return fmt::format("{:.3f} {}\n", time, formatAction(action));
}

Replay::Replay(std::string path) : path_(std::move(path)) {
  std::istringstream lines{std::string(withoutBom(readFile(path_)))};
  int number = 0;
  for (std::string whole; std::getline(lines, whole);) {
    ++number;
    const std::string_view line = trimmed(whole);
    if (line.empty() || line.starts_with('#')) continue;
    const std::string_view stamp = line.substr(0, line.find_first_of(" \t"));
    const std::optional<double> time = parseNumber(stamp);
    if (!time || *time < (entries_.empty() ? 0 : entries_.back().time)) {
      fail("{}:{}: a line starts with its time in seconds, no earlier than the last one's", path_,
           number);
    }
    withErrorPrefix(fmt::format("{}:{}", path_, number), [&] {
      entries_.push_back({*time, number, parseAction(line.substr(stamp.size()))});
    });
  }
  if (!done()) time_ = entries_.front().time;
}

void Replay::play(Editor& editor, double seconds) {
  time_ += seconds;
  while (!done() && entries_[next_].time < time_) {
    const Entry& entry = entries_[next_++];
    withErrorPrefix(fmt::format("{}:{}", path_, entry.line), [&] {
      editor.apply(entry.action);
      if (isOneOf<act::Open, act::AddObject>(entry.action)) editor.finishLoading();
    });
  }
}

}  // namespace pelage
