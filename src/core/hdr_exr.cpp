#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>

#include <IexBaseExc.h>
#include <algorithm>

#include "core/error.h"
#include "core/hdr_formats.h"
#include "core/parallel.h"

namespace pelage {
namespace {

class ExrBytes : public Imf::IStream {
 public:
  explicit ExrBytes(std::string_view bytes) : Imf::IStream("EXR"), bytes_(bytes) {}

  bool read(char* to, int count) override {
    if (count < 0 || at_ > bytes_.size() || bytes_.size() - at_ < static_cast<std::size_t>(count)) {
      throw Iex::InputExc("The file ends early.");
    }
    at_ += bytes_.copy(to, count, at_);
    return at_ < bytes_.size();
  }
  std::uint64_t tellg() override { return at_; }
  void seekg(std::uint64_t at) override { at_ = at; }

 private:
  std::string_view bytes_;
  std::uint64_t at_ = 0;
};

// Of red, green and blue: the plain ones, else the first layer's, else one grey channel.
std::array<std::string, 3> colourChannels(const Imf::ChannelList& channels,
                                          const std::string& name) {
  std::set<std::string> layers;
  channels.layers(layers);
  std::vector<std::string> prefixes{""};
  for (const std::string& layer : layers) prefixes.push_back(layer + ".");
  const auto has = [&](const std::string& channel) {
    return channels.findChannel(channel) != nullptr;
  };
  for (const std::string& prefix : prefixes) {
    std::array<std::string, 3> names{prefix + "R", prefix + "G", prefix + "B"};
    if (std::ranges::all_of(names, has)) return names;
  }
  if (has("Y") && !has("RY")) return {"Y", "Y", "Y"};
  fail("{}: has no red, green and blue channels. Save it as RGB.", name);
}

HdrImage readExrPixels(std::string_view bytes, const std::string& name) {
  ExrBytes stream(bytes);
  Imf::Header header;
  int version = 0;
  constexpr int kVersionAt = 4;  // after the magic number
  stream.seekg(kVersionAt);
  stream.read(reinterpret_cast<char*>(&version), sizeof(version));
  header.readFrom(stream, version);
  const Imath::Box2i window = header.dataWindow();
  const auto side = [&](int axis) { return std::int64_t{window.max[axis]} - window.min[axis] + 1; };
  checkHdrSize(side(0), side(1), name);
  const std::array<std::string, 3> names = colourChannels(header.channels(), name);

  HdrImage image({side(0), side(1)});
  Imf::FrameBuffer planes;
  for (int c = 0; c < 3; ++c) {
    planes.insert(names[c], Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][c], window,
                                             sizeof(glm::vec3), sizeof(glm::vec3) * image.size.x));
  }
  // Each band has a reader of its own, so that they decode side by side.
  constexpr int kBandRows = 256;  // DWAB's blocks, which are the tallest
  const auto readBand = [&](std::size_t band) {
    ExrBytes own(bytes);
    Imf::InputFile file(own);
    file.setFrameBuffer(planes);
    const int first = window.min.y + static_cast<int>(band) * kBandRows;
    file.readPixels(first, std::min(first + kBandRows - 1, window.max.y));
  };
  parallelFor((image.size.y + kBandRows - 1) / kBandRows, readBand, 1);
  if (names[0] == names[2]) {
    for (glm::vec3& pixel : image.pixels) pixel = glm::vec3(pixel.b);
  }
  return image;
}

}  // namespace

HdrImage decodeExr(std::string_view bytes, const std::string& name) {
  try {
    return readExrPixels(bytes, name);
  } catch (const Iex::BaseExc& error) {
    fail("{}: the image is damaged or cut short. Save it again. ({})", name, error.what());
  }
}

}  // namespace pelage
