#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

// What Child needs of each operating system.
namespace pelage {

struct Process {
  std::intptr_t id = 0;
  std::FILE* input = nullptr;
  std::FILE* output = nullptr;  // its standard output and error together
};

// None, with errno set, if it could not start.
std::optional<Process> startProcess(const std::vector<std::string>& arguments);
void killProcess(const Process& process);
int waitForProcess(const Process& process);

// One argument, quoted so that a Windows program's C runtime reads it back unchanged.
inline std::string quotedForWindows(const std::string& argument) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char letter : argument) {
    // Backslashes are special only before a quote.
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

}  // namespace pelage
