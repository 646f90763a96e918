// Stands in for ffmpeg.exe under Wine: copies its input, unchanged, to the file that its last
// argument names as "file:PATH".
#include <cstdio>
#include <fstream>

#include "core/files.h"
#include "core/platform.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

int main(int argc, char** argv) {
  using namespace pelage;
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
#endif
  const std::string target = utf8Arguments(argc, argv).back();
  std::ofstream file(pathFromUtf8(target.substr(target.find(':') + 1)), std::ios::binary);
  std::vector<char> piece(1U << 16U);
  while (const std::size_t bytes = std::fread(piece.data(), 1, piece.size(), stdin)) {
    file.write(piece.data(), static_cast<std::streamsize>(bytes));
  }
  return file.flush() ? 0 : 1;
}
