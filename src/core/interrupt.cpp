#include "core/interrupt.h"

#include <atomic>
#include <csignal>
#include <ctime>

namespace pelage {
namespace {

constexpr std::time_t kSecondsToUnwind = 2;

std::atomic<int> caughtSignal = 0;
std::atomic<std::time_t> caughtAt = 0;

void noteSignal(int number) {
  std::signal(number, noteSignal);  // Windows forgets a handler once it has run
  if (caughtSignal.exchange(number) == 0) {
    caughtAt = std::time(nullptr);
  } else if (caughtAt != 0 && std::time(nullptr) - caughtAt >= kSecondsToUnwind) {
    endIfInterrupted();
  }
}

}  // namespace

void catchInterrupts() {
  std::signal(SIGINT, noteSignal);
  std::signal(SIGTERM, noteSignal);
#ifdef _WIN32
  std::signal(SIGBREAK, noteSignal);
#else
  if (std::signal(SIGHUP, noteSignal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
  // A file size limit then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void throwIfInterrupted() {
  if (caughtSignal != 0) throw Interrupted();
}

void endIfInterrupted() {
  if (caughtSignal == 0) return;
  std::signal(caughtSignal, SIG_DFL);
  std::raise(caughtSignal);
}

}  // namespace pelage
