#include "ui/session/recovery.h"

#include <fmt/format.h>

#include <fstream>
#include <utility>

#include "core/atomic_file.h"
#include "core/files.h"
#include "core/platform.h"
#include "core/utf8.h"
#include "core/words.h"
#include "settings/scene_file.h"
#include "ui/editor/editor.h"

namespace pelage {
namespace {

// A copy is named PROCESS-TIME.toml, and its first line says what it is a copy of.
constexpr std::string_view kOriginLine = "# Unsaved work on ";
// The same for a name that a TOML comment cannot hold.
constexpr std::string_view kEscapedOriginLine = "# Unsaved work, name escaped, on ";

std::filesystem::path recoveryFolder() {
  return pathFromUtf8(configFolder()) / "recovery";
}

std::string originLine(const std::string& input) {
  const std::string escaped = escapeBytes(input);
  return fmt::format("{}{}\n", escaped == input ? kOriginLine : kEscapedOriginLine, escaped);
}

void writeCopy(const Scene& scene, const std::string& input, const std::string& path) {
  std::error_code reportedByTheWrite;
  std::filesystem::create_directories(recoveryFolder(), reportedByTheWrite);
  writeFile(path, originLine(input) + sceneText(scene, path));
}

}  // namespace

std::optional<LostWork> findLostWork() {
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(recoveryFolder(), none)) {
    const std::string name = utf8FromPath(entry.path().filename());
    const std::optional<double> owner = parseNumber(name.substr(0, name.find('-')));
    if (!owner || *owner < 1 || *owner > INT_MAX || !entry.is_regular_file(none)) continue;
    // In a container, each run may have the same process number.
    const auto process = static_cast<int>(*owner);
    if (process != processId() && processAlive(process)) continue;
    std::string line;
    std::getline(std::ifstream(entry.path()), line);
    const std::string copy = utf8FromPath(entry.path());
    if (line.starts_with(kOriginLine)) return LostWork{copy, line.substr(kOriginLine.size())};
    if (line.starts_with(kEscapedOriginLine)) {
      return LostWork{copy, unescapeBytes(line.substr(kEscapedOriginLine.size()))};
    }
  }
  return {};
}

void discardLostWork(const LostWork& work) {
  std::error_code alreadyGone;
  std::filesystem::remove(pathFromUtf8(work.copy), alreadyGone);
}

Recovery::Recovery() {
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  path_ = utf8FromPath(recoveryFolder() / fmt::format("{}-{}.toml", processId(), now));
  removeLeftovers({&path_, 1});
}

void Recovery::follow(const Editor& editor, double seconds) {
  constexpr double kInterval = 2;  // s
  untilCheck_ -= seconds;
  if (untilCheck_ > 0) return;
  untilCheck_ = kInterval;
  if (writing_.valid()) {
    if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    try {
      writing_.get();
    } catch (const Error& error) {
      copied_.reset();
      if (!std::exchange(failed_, true))
        fail("No copy is kept in case of a crash: {}", error.what());
    }
  }
  if (!editor.unsaved()) {
    if (copied_) discard();
  } else if (copied_ != editor.scene()) {
    copied_ = editor.scene();
    writing_ = std::async(std::launch::async, writeCopy, editor.workScene(), editor.input(), path_);
  }
}

void Recovery::keepNow(const Editor& editor) {
  writing_ = {};  // waits
  writeCopy(editor.workScene(), editor.input(), path_);
  copied_ = editor.scene();
}

void Recovery::inherit(const LostWork& work, const Editor& editor) {
  keepNow(editor);
  discardLostWork(work);
}

void Recovery::discard() {
  writing_ = {};  // waits
  copied_.reset();
  discardLostWork({path_});
}

}  // namespace pelage
