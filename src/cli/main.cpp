#include <cstdio>
#include <ctime>

#include "cli/commands.h"
#include "core/interrupt.h"
#include "core/platform.h"
#include "ui/window.h"

namespace pelage {
namespace {

// Before main, the loader keeps one core busy, so the time used so far is the process's age.
std::chrono::steady_clock::time_point processStart() {
  const std::chrono::duration<double> age(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  return std::chrono::steady_clock::now() -
         std::chrono::duration_cast<std::chrono::microseconds>(age);
}

std::string runCommand(const Arguments& arguments) {
  switch (arguments.command) {
    case Command::Print:
      return arguments.text;
    case Command::Settings:
      return settingsCommand(arguments);
    case Command::Info:
      return arguments.gpu ? gpuCommand(arguments) : infoCommand(arguments);
    case Command::Bench:
      return benchCommand(arguments, processStart());
    case Command::Render:
      renderCommand(arguments);
      break;
    case Command::Export:
      exportCommand(arguments);
      break;
    case Command::Window:
      runWindow({arguments.input, arguments.assignments, arguments.size, arguments.actionLog});
      break;
  }
  return {};
}

int failure(int status, const char* message) {
  endIfInterrupted();
  showFatalError(message);
  return status;
}

}  // namespace
}  // namespace pelage

#ifdef _WIN32
// A laptop with two GPUs gives the faster one to a program that exports these.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}
#endif

int main(int argc, char** argv) {
  using namespace pelage;
  openConsole();
  try {
    const std::string text = runCommand(parseArguments(utf8Arguments(argc, argv)));
    if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) != 0) {
      return failure(1, "standard output cannot be written. Check where it leads.");
    }
    return 0;
  } catch (const UsageError& error) {
    return failure(2, error.what());
  } catch (const std::bad_alloc&) {
    return failure(1, "out of memory. Lower fur.count or --size, or use a lighter model.");
  } catch (const std::exception& error) {
    return failure(1, error.what());
  }
}
