#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

// What differs between operating systems. Each has one file in core/platform. All text is UTF-8.
namespace pelage {

// As the system's calls take it. On Windows that is UTF-16, with U+FFFD for bytes that are not
// UTF-8, such as those of a texture's name in an old model: no file there can have that name.
std::filesystem::path::string_type nativeText(std::string_view text);

std::string homeFolder();
// Where Pelage keeps its preferences. It may not exist yet.
std::string configFolder();

// Such as "Linux 6.1.0 x86_64", for a bug report.
std::string systemName();
// The machine's physical memory, in bytes.
std::size_t systemMemory();

int processId();
bool processAlive(int id);

// Call it first. On Windows it joins the console that started the program, if one did.
void openConsole();
// On standard error, or in a message box where nobody would see that.
void showFatalError(const std::string& message);

// The arguments after the program's name.
std::vector<std::string> utf8Arguments(int argc, char** argv);

// Opens a file for writing that did not exist before, or gives null and sets errno.
std::FILE* createNewFile(const std::string& path);
// These set errno when they give false.
bool mayWriteFile(const std::string& path);
bool flushToDisk(std::FILE* file);

bool isTerminal(std::FILE* file);

class ProgramMissing : public Error {
 public:
  using Error::Error;
};

// Another program, found on the PATH and started with no shell, that reads what we write.
class Child {
 public:
  struct Result {
    int status = 0;      // its exit status, or 128 plus the signal that ended it
    std::string errors;  // the end of what it printed
  };

  // The first argument is the program. Throws ProgramMissing if there is none of that name.
  explicit Child(const std::vector<std::string>& arguments);
  // Kills a child that was not finished.
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // False once the child has stopped reading; finish() then says why.
  bool write(std::string_view bytes);
  // Ends the child's input and waits for it. Call it once.
  Result finish();
  // From any thread, so that one waiting in write() or finish() returns.
  void kill();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pelage
