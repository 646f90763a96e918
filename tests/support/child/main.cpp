// Another program for tests to start, alike on every system.
//   say WORD...    prints each word on a line
//   copy           prints its input
//   fail           ends with status 1, having read nothing
//   linger FILE    writes its process id to FILE, and outlives its input by ten minutes
#include <chrono>
#include <cstdio>
#include <thread>

#include "core/atomic_file.h"
#include "core/files.h"
#include "core/platform.h"

int main(int argc, char** argv) {
  using namespace pelage;
  const std::vector<std::string> words = utf8Arguments(argc, argv);
  const std::string& mode = words.at(0);
  if (mode == "say") {
    for (std::size_t i = 1; i < words.size(); ++i) std::puts(words[i].c_str());
  } else if (mode == "copy") {
    for (int letter = std::getchar(); letter != EOF; letter = std::getchar()) std::putchar(letter);
  } else if (mode == "linger") {
    writeFile(words.at(1), std::to_string(processId()));
    std::this_thread::sleep_for(std::chrono::minutes(10));
  }
  return mode == "fail" ? 1 : 0;
}
