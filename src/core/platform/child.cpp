#include <cassert>
#include <cerrno>
#include <mutex>
#include <system_error>
#include <thread>

#include "core/platform.h"
#include "core/platform/process.h"

namespace pelage {
namespace {

std::string readTail(std::FILE* stream) {
  constexpr std::size_t kTailBytes = 4096;
  std::string tail;
  for (int letter = std::fgetc(stream); letter != EOF; letter = std::fgetc(stream)) {
    tail += static_cast<char>(letter);
    if (tail.size() == 2 * kTailBytes) tail.erase(0, kTailBytes);
  }
  return tail;
}

}  // namespace

struct Child::State {
  Process process;
  std::string printed;
  std::thread reader;  // or a talkative child would block, and stop reading
  std::mutex reaping;
  bool reaped = false;  // after which its id may be another process's
};

Child::Child(const std::vector<std::string>& arguments) : state_(std::make_unique<State>()) {
  const std::optional<Process> process = startProcess(arguments);
  if (!process) {
    const int code = errno;
    const std::string& name = arguments.front();
    if (code == ENOENT) throw ProgramMissing(name + ": no such program. Install it on the PATH.");
    fail("{}: cannot be started ({}). Check its installation.", name,
         std::generic_category().message(code));
  }
  state_->process = *process;
  std::setvbuf(process->input, nullptr, _IONBF, 0);
  state_->reader =
      std::thread([&state = *state_] { state.printed = readTail(state.process.output); });
}

Child::~Child() {
  if (!state_->reader.joinable()) return;
  kill();
  finish();
}

void Child::kill() {
  const std::lock_guard lock(state_->reaping);
  if (!state_->reaped) killProcess(state_->process);
}

bool Child::write(std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), state_->process.input) == bytes.size();
}

Child::Result Child::finish() {
  assert(state_->reader.joinable());
  std::fclose(state_->process.input);
  state_->reader.join();
  std::fclose(state_->process.output);
  const std::lock_guard lock(state_->reaping);
  state_->reaped = true;
  return {waitForProcess(state_->process), std::move(state_->printed)};
}

}  // namespace pelage
