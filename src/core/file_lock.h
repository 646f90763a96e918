#pragma once

#include <cstdint>
#include <string>

namespace pelage {

// Marks a file as in use until it is destroyed or its process ends, however that ends. It does not
// hinder writing, renaming or removing the file.
class FileLock {
 public:
  enum class State { Held, HeldByAnother, Unavailable };

  // Does not wait.
  explicit FileLock(const std::string& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  State state() const { return state_; }

 private:
  std::intptr_t handle_ = -1;
  State state_ = State::Unavailable;
};

// Some network file systems keep locks to the machine that took them.
std::string machineName();

}  // namespace pelage
