#include "support/program.h"

#include "core/files.h"
#include "core/platform.h"
#include "support/test_files.h"

namespace pelage {

Outcome runPelage(const std::vector<std::string>& arguments, const std::string& folder,
                  const std::vector<std::string>& prefix) {
  const TempFolder streams;
  std::vector<std::string> command = {"sh", "-c", R"(exec "$@" >"$0/out" 2>"$0/err")",
                                      streams.path()};
  command.insert(command.end(), {"env", "-C", folder, "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"});
  command.insert(command.end(), prefix.begin(), prefix.end());
  command.emplace_back(PELAGE_PROGRAM);
  command.insert(command.end(), arguments.begin(), arguments.end());
  const int status = Child(command).finish().status;
  return {status, readFile(streams.path("out")), readFile(streams.path("err"))};
}

}  // namespace pelage
