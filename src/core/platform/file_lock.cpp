// The lock is on one byte far past any file's end, because Windows and SMB enforce theirs.
#include "core/file_lock.h"

#include <array>

#ifdef _WIN32
#include <windows.h>

#include "core/files.h"
#else
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace pelage {

#ifdef _WIN32

FileLock::FileLock(const std::string& path) {
  HANDLE file = CreateFileW(pathFromUtf8(path).c_str(), GENERIC_READ,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return;
  handle_ = reinterpret_cast<std::intptr_t>(file);
  OVERLAPPED place{};
  place.OffsetHigh = 1U << 30U;
  if (LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0) {
    state_ = State::Held;
  } else if (GetLastError() == ERROR_LOCK_VIOLATION) {
    state_ = State::HeldByAnother;
  }
}

FileLock::~FileLock() {
  if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

std::string machineName() {
  std::array<char, 256> name{};
  DWORD size = name.size();
  GetComputerNameA(name.data(), &size);
  return name.data();
}

#else

FileLock::FileLock(const std::string& path)
    : handle_(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)) {
  if (handle_ == -1) return;
  struct flock place {};
  place.l_type = F_WRLCK;
  place.l_start = off_t{1} << 62U;
  place.l_len = 1;
  // This kind belongs to the open file and not to the process, so our own other locks see it too.
  if (fcntl(static_cast<int>(handle_), F_OFD_SETLK, &place) == 0) {
    state_ = State::Held;
  } else if (errno == EAGAIN || errno == EACCES) {
    state_ = State::HeldByAnother;
  }
}

FileLock::~FileLock() {
  if (handle_ != -1) close(static_cast<int>(handle_));
}

std::string machineName() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

#endif

}  // namespace pelage
