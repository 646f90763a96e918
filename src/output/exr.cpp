#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <vector>

#include "output/picture_files.h"

namespace pelage {
namespace {

// `values` has four channels of `type` a pixel.
template <class Value>
std::string encodeExrAs(Imf::PixelType type, const Value* values, glm::ivec2 size) {
  Imf::Header header(size.x, size.y);
  header.compression() = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;  // fur is too noisy for the slower levels to gain much
  Imf::FrameBuffer planes;
  for (const char* channel : {"R", "G", "B", "A"}) {
    header.channels().insert(channel, Imf::Channel(type));
    planes.insert(channel, Imf::Slice::Make(type, values++, header.dataWindow(), 4 * sizeof(Value),
                                            4 * sizeof(Value) * size.x));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // it is whole once it is closed
    file.setFrameBuffer(planes);
    file.writePixels(size.y);
  }
  return stream.str();
}

}  // namespace

std::string encodeExr(std::span<const glm::vec4> pixels, glm::ivec2 size, ExrPrecision precision) {
  if (precision != ExrPrecision::Half) return encodeExrAs(Imf::FLOAT, &pixels[0].x, size);
  constexpr float kLargestHalf = 65504;
  std::vector<Imath::half> halves;
  halves.reserve(4 * pixels.size());
  for (const glm::vec4& pixel : pixels) {
    for (int c = 0; c < 4; ++c) halves.emplace_back(std::min(pixel[c], kLargestHalf));
  }
  return encodeExrAs(Imf::HALF, halves.data(), size);
}

}  // namespace pelage
