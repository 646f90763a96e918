#ifndef _WIN32

#include <fcntl.h>
#include <pwd.h>
#include <spawn.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "core/platform.h"
#include "core/platform/process.h"

namespace pelage {
namespace {

int spawnWithPipes(pid_t& id, const std::vector<std::string>& arguments, int input, int output) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments)
    pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  // In a group of its own, it does not see the terminal's Ctrl+C, and dies with its own children.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int code = posix_spawnp(&id, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return code;
}

}  // namespace

std::string nativeText(std::string_view text) {
  return std::string(text);
}

std::string homeFolder() {
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] == '\0') {
    const passwd* user = getpwuid(getuid());
    home = user != nullptr ? user->pw_dir : ".";
  }
  return home;
}

std::string configFolder() {
  const char* config = std::getenv("XDG_CONFIG_HOME");
  if (config != nullptr && config[0] == '/') return std::string(config) + "/pelage";
  return homeFolder() + "/.config/pelage";
}

std::string systemName() {
  utsname system{};
  uname(&system);
  return fmt::format("{} {} {}", system.sysname, system.release, system.machine);
}

std::size_t systemMemory() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

int processId() {
  return getpid();
}

bool processAlive(int id) {
  return getpgid(id) >= 0;
}

void openConsole() {}

void showFatalError(const std::string& message) {
  std::fprintf(stderr, "pelage: %s\n", message.c_str());
}

std::vector<std::string> utf8Arguments(int argc, char** argv) {
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

std::FILE* createNewFile(const std::string& path) {
  return std::fopen(path.c_str(), "wbxe");  // x: a new file only; e: not inherited
}

bool mayWriteFile(const std::string& path) {
  return access(path.c_str(), W_OK) == 0;
}

bool isTerminal(std::FILE* file) {
  return isatty(fileno(file)) != 0;
}

bool flushToDisk(std::FILE* file) {
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

std::optional<Process> startProcess(const std::vector<std::string>& arguments) {
  // Writing to a child that has died must fail, not end Pelage.
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> input{-1, -1};
  std::array<int, 2> output{-1, -1};
  pid_t id = 0;
  const bool piped = pipe2(input.data(), O_CLOEXEC) == 0 && pipe2(output.data(), O_CLOEXEC) == 0;
  const int code = piped ? spawnWithPipes(id, arguments, input[0], output[1]) : errno;
  close(input[0]);
  close(output[1]);
  if (code == 0) return Process{id, fdopen(input[1], "wb"), fdopen(output[0], "rb")};
  close(input[1]);
  close(output[0]);
  errno = code;
  return {};
}

void killProcess(const Process& process) {
  kill(-static_cast<pid_t>(process.id), SIGKILL);
}

int waitForProcess(const Process& process) {
  int status = 0;
  while (waitpid(static_cast<pid_t>(process.id), &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace pelage

#endif
