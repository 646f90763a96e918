#include "core/atomic_file.h"

#include <cassert>
#include <cerrno>
#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <system_error>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/platform.h"

namespace pelage {

namespace {

namespace fs = std::filesystem;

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

// A temporary file is named .NAME.pelage-MACHINE-RANDOM.part, with eight hex digits for each.
constexpr std::string_view kMark = ".pelage-";
constexpr std::string_view kEnding = ".part";
constexpr std::size_t kTailLength = kMark.size() + 8 + 1 + 8 + kEnding.size();

std::string hexHash(const std::string& text) {
  return fmt::format("{:08x}", static_cast<std::uint32_t>(std::hash<std::string>()(text)));
}

std::string headOfTemporary(const fs::path& target) {
  constexpr std::size_t kLongestName = 255;  // bytes, on the usual file systems
  const std::string name = utf8FromPath(target.filename());
  return "." + (1 + name.size() + kTailLength > kLongestName ? hexHash(name) : name);
}

const std::string& markOfThisMachine() {
  static const std::string mark = fmt::format("{}{}-", kMark, hexHash(machineName()));
  return mark;
}

// `path`, or what it links to.
fs::path targetOf(const std::string& path) {
  std::error_code error;
  fs::path named = pathFromUtf8(path);
  if (!fs::is_symlink(named, error)) return named;
  fs::path real = fs::canonical(named, error);
  return error ? named : real;
}

}  // namespace

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
  std::error_code error;
  const fs::path target = targetOf(path_);
  const fs::file_status status = fs::status(target, error);
  if (fs::exists(status)) {
    // Renaming over a device or a pipe would replace it.
    if (!fs::is_regular_file(status)) {
      fail("{}: is {}. Name a file to write.", path_,
           fs::is_directory(status) ? "a folder" : "not a regular file");
    }
    if (!mayWriteFile(path_)) failWith(errno);
  }
  target_ = utf8FromPath(target);
  // Another job that is clearing leftovers may take a new file for one, until it is locked.
  do {
    if (stream_ != nullptr) std::fclose(stream_);
    temporary_ =
        pathBeside(target_, fmt::format("{}{}{:08x}{}", headOfTemporary(target),
                                        markOfThisMachine(), std::random_device()(), kEnding));
    stream_ = createNewFile(temporary_);
    if (stream_ == nullptr) failWith(errno);
    lock_.emplace(temporary_);
  } while (lock_->state() == FileLock::State::HeldByAnother || !isFile(temporary_));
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
  lock_.reset();
}

void AtomicFile::failWith(int code) const {
  fail("{}: cannot be written ({}). {}", path_, std::generic_category().message(code),
       remedyFor(code));
}

void removeLeftovers(std::span<const std::string> paths) {
  std::map<fs::path, std::set<std::string, std::less<>>> headsByFolder;
  for (const std::string& path : paths) {
    const fs::path target = targetOf(path);
    headsByFolder[target.parent_path() / "."].insert(headOfTemporary(target));
  }
  for (const auto& [folder, heads] : headsByFolder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      const std::string name = utf8FromPath(entry->path().filename());
      if (name.size() <= kTailLength || !name.starts_with('.') || !name.ends_with(kEnding))
        continue;
      const std::string_view head = std::string_view(name).substr(0, name.size() - kTailLength);
      const std::string_view tail = std::string_view(name).substr(head.size());
      if (!tail.starts_with(heads.contains(head) ? kMark : markOfThisMachine())) continue;
      const FileLock lock(utf8FromPath(entry->path()));
      std::error_code notOurs;
      if (lock.state() == FileLock::State::Held) fs::remove(entry->path(), notOurs);
    }
  }
}

void writeFile(const std::string& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace pelage
