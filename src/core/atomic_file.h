#pragma once

#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/file_lock.h"

namespace pelage {

// Writes a file that appears whole or not at all: bytes go to a temporary file beside the target,
// which commit() renames over it. Without a commit, the temporary file is removed.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  // Buffered.
  void write(std::string_view bytes);
  template <class T, std::size_t Extent>
  void writeRaw(std::span<T, Extent> values) {
    write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  }

  // Replaces the first bytes: a header whose counts are now known.
  void rewriteStart(std::string_view bytes);

  // For another program or library to write to, in place of write(). It exists, and is empty.
  const std::string& temporaryPath() const { return temporary_; }

  // Ends the writing, so that a full disk shows before the commit.
  void close();
  void commit();

 private:
  [[noreturn]] void failWith(int code) const;

  std::string path_;
  std::string target_;  // `path_`, or what it links to
  std::string temporary_;
  std::optional<FileLock> lock_;  // on the temporary file: see removeLeftovers
  std::FILE* stream_ = nullptr;
  bool committed_ = false;
};

// Removes the temporary files that killed processes left in the folders of `paths`: those of these
// paths, and any other from this machine. One that is still being written is locked, and stays.
void removeLeftovers(std::span<const std::string> paths);

// The whole file at once, atomically.
void writeFile(const std::string& path, std::string_view bytes);

}  // namespace pelage
