#pragma once

#include <string>
#include <vector>

namespace pelage {

struct Outcome {
  int status = 0;  // 128 plus the signal, if one ended it
  std::string out;
  std::string err;
};

// Runs the built program in `folder`, with no display. `prefix` goes before the program, as env
// takes it: variables ("LC_ALL=C"), then perhaps a wrapper ("timeout", "5").
Outcome runPelage(const std::vector<std::string>& arguments, const std::string& folder = "/",
                  const std::vector<std::string>& prefix = {});

}  // namespace pelage
