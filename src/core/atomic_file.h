#pragma once

#include <cstdio>
#include <span>
#include <string>
#include <string_view>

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

  // For another program or library to write to, in place of write(). It exists, is empty, and has
  // the target's extension.
  const std::string& temporaryPath() const { return temporary_; }

  // Ends the writing, so that many files can wait for their commits without holding descriptors.
  void close();
  void commit();

 private:
  [[noreturn]] void failWith(int code) const;

  std::string path_;
  std::string target_;  // `path_`, or what it links to
  std::string temporary_;
  std::FILE* stream_ = nullptr;
  bool committed_ = false;
};

// The whole file at once, atomically.
void writeFile(const std::string& path, std::string_view bytes);

}  // namespace pelage
