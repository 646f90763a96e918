#ifdef _WIN32

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>

#include "core/files.h"
#include "core/platform.h"
#include "core/platform/process.h"

namespace pelage {
namespace {

// Not utf8FromPath, which would turn backslashes round.
std::string utf8FromWide(const wchar_t* text) {
  const std::u8string utf8 = std::filesystem::path(text).u8string();
  return {utf8.begin(), utf8.end()};
}

std::FILE* streamFromHandle(HANDLE handle, int flags, const char* mode) {
  return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), flags | _O_BINARY), mode);
}

// To a file, a pipe or NUL, and not to a console or nowhere.
bool isRedirected(DWORD stream) {
  HANDLE handle = GetStdHandle(stream);
  DWORD mode = 0;
  return GetFileType(handle) != FILE_TYPE_UNKNOWN && GetConsoleMode(handle, &mode) == 0;
}

}  // namespace

std::wstring nativeText(std::string_view text) {
  const auto bytes = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), bytes, wide.data(), bytes));
  return wide;
}

std::string systemName() {
  const auto fromSystem = [](const char* name) {
    return reinterpret_cast<void (*)()>(GetProcAddress(GetModuleHandleW(L"ntdll.dll"), name));
  };
  OSVERSIONINFOW version{.dwOSVersionInfoSize = sizeof version};
  reinterpret_cast<LONG(WINAPI*)(OSVERSIONINFOW*)>(fromSystem("RtlGetVersion"))(&version);
  const auto wine = reinterpret_cast<const char* (*)()>(fromSystem("wine_get_version"));
  return fmt::format("Windows {}.{}.{}{}", version.dwMajorVersion, version.dwMinorVersion,
                     version.dwBuildNumber,
                     wine != nullptr ? fmt::format(" (Wine {})", wine()) : "");
}

std::size_t systemMemory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

int processId() {
  return static_cast<int>(GetCurrentProcessId());
}

bool processAlive(int id) {
  HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id));
  if (process == nullptr) return false;
  const bool running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
  CloseHandle(process);
  return running;
}

std::string homeFolder() {
  const wchar_t* profile = _wgetenv(L"USERPROFILE");
  return utf8FromPath(profile != nullptr ? profile : L".");
}

std::string configFolder() {
  const wchar_t* roaming = _wgetenv(L"APPDATA");
  return utf8FromPath(std::filesystem::path(roaming != nullptr ? roaming : L".") / "Pelage");
}

void openConsole() {
  // Joining may replace the standard handles, so those that lead to a file or a pipe are noted
  // first.
  const bool output = isRedirected(STD_OUTPUT_HANDLE);
  const bool errors = isRedirected(STD_ERROR_HANDLE);
  if (AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;
  if (!output) std::freopen("CONOUT$", "w", stdout);
  if (!errors) std::freopen("CONOUT$", "w", stderr);
  static const UINT before = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(before); });
}

void showFatalError(const std::string& message) {
  const std::string line = "pelage: " + message + "\n";
  const std::wstring wide = nativeText(line);
  if (GetConsoleCP() == 0 && !isRedirected(STD_ERROR_HANDLE)) {
    MessageBoxW(nullptr, wide.c_str(), L"Pelage", MB_ICONERROR);
    return;
  }
  DWORD written = 0;
  auto* const handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stderr)));
  std::fflush(stderr);
  if (WriteConsoleW(handle, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr) == 0) {
    std::fputs(line.c_str(), stderr);
  }
}

std::vector<std::string> utf8Arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(utf8FromWide(wide[i]));
  LocalFree(wide);
  return arguments;
}

std::FILE* createNewFile(const std::string& path) {
  const int flags = _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY | _O_NOINHERIT;
  const int file = _wopen(nativeText(path).c_str(), flags, _S_IREAD | _S_IWRITE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
}

bool mayWriteFile(const std::string& path) {
  constexpr int kWritable = 2;
  return _waccess(nativeText(path).c_str(), kWritable) == 0;
}

bool isTerminal(std::FILE* file) {
  return _isatty(_fileno(file)) != 0;
}

bool flushToDisk(std::FILE* file) {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

std::optional<Process> startProcess(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) line += quotedForWindows(argument) + " ";
  std::wstring wideLine = nativeText(line);

  HANDLE input = nullptr;
  HANDLE output = nullptr;
  STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
  constexpr DWORD kPipeBytes = 1U << 20U;  // the default, 4 KiB, would throttle video
  CreatePipe(&startup.hStdInput, &input, nullptr, kPipeBytes);
  CreatePipe(&output, &startup.hStdOutput, nullptr, 0);
  startup.hStdError = startup.hStdOutput;
  SetHandleInformation(startup.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SetHandleInformation(startup.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  // Or a program of that name among downloaded models would be the one to run.
  SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
  PROCESS_INFORMATION child{};
  const bool started = CreateProcessW(nullptr, wideLine.data(), nullptr, nullptr, TRUE,
                                      CREATE_NO_WINDOW, nullptr, nullptr, &startup, &child) != 0;
  const DWORD code = GetLastError();
  CloseHandle(startup.hStdInput);
  CloseHandle(startup.hStdOutput);
  if (!started) {
    CloseHandle(input);
    CloseHandle(output);
    errno = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ? ENOENT : ENOEXEC;
    return {};
  }
  CloseHandle(child.hThread);
  return Process{reinterpret_cast<std::intptr_t>(child.hProcess),
                 streamFromHandle(input, _O_WRONLY, "wb"),
                 streamFromHandle(output, _O_RDONLY, "rb")};
}

void killProcess(const Process& process) {
  TerminateProcess(reinterpret_cast<HANDLE>(process.id), 1);
}

int waitForProcess(const Process& process) {
  auto* const handle = reinterpret_cast<HANDLE>(process.id);
  DWORD status = 1;
  WaitForSingleObject(handle, INFINITE);
  GetExitCodeProcess(handle, &status);
  CloseHandle(handle);
  return static_cast<int>(status);
}

}  // namespace pelage

#endif
