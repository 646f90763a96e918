#include "core/atomic_file.h"

#include <cassert>
#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/platform.h"

namespace pelage {

namespace {

const char* remedyFor(int code) {
  switch (code) {
    case ENOSPC:
#ifdef EDQUOT
    case EDQUOT:
#endif
    case EFBIG:
      return "Free some space, or choose another disk.";
    case ENOENT:
    case ENOTDIR:
      return "Make the folder first, or choose one that exists.";
    case EACCES:
    case EPERM:
    case EROFS:
      return "Choose a place that you may write to.";
    default:
      return "Choose another name or place.";
  }
}

}  // namespace

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
  namespace fs = std::filesystem;
  std::error_code error;
  fs::path target = pathFromUtf8(path_);
  const fs::file_status status = fs::status(target, error);
  if (fs::exists(status)) {
    // Renaming over a device or a pipe would replace it.
    if (!fs::is_regular_file(status)) {
      fail("{}: is {}. Name a file to write.", path_,
           fs::is_directory(status) ? "a folder" : "not a regular file");
    }
    if (!mayWriteFile(path_)) failWith(errno);
    if (fs::path real = fs::canonical(target, error); !error) target = std::move(real);
  }
  target_ = utf8FromPath(target);
  std::random_device random;
  temporary_ = pathBeside(
      target_, fmt::format(".pelage-{:08x}{:08x}{}", random(), random(), extensionOf(path_)));
  stream_ = createNewFile(temporary_);
  if (stream_ == nullptr) failWith(errno);
  if (fs::exists(status)) fs::permissions(pathFromUtf8(temporary_), status.permissions(), error);
}

AtomicFile::~AtomicFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  std::error_code ignored;
  if (!committed_) std::filesystem::remove(pathFromUtf8(temporary_), ignored);
}

void AtomicFile::write(std::string_view bytes) {
  assert(stream_ != nullptr);
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) failWith(errno);
}

void AtomicFile::rewriteStart(std::string_view bytes) {
  if (std::fseek(stream_, 0, SEEK_SET) != 0) failWith(errno);
  write(bytes);
  if (std::fseek(stream_, 0, SEEK_END) != 0) failWith(errno);
}

void AtomicFile::close() {
  if (stream_ == nullptr) return;
  if (!flushToDisk(stream_)) failWith(errno);
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) failWith(errno);
}

void AtomicFile::commit() {
  close();
  std::error_code error;
  std::filesystem::rename(pathFromUtf8(temporary_), pathFromUtf8(target_), error);
  if (error) failWith(error.default_error_condition().value());
  committed_ = true;
}

void AtomicFile::failWith(int code) const {
  fail("{}: cannot be written ({}). {}", path_, std::generic_category().message(code),
       remedyFor(code));
}

void writeFile(const std::string& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace pelage
