#pragma once

#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include "core/image.h"

namespace pelage {

// As stored, with alpha and any negative values.
inline ImageOf<float> readExr(const std::string& path) {
  Imf::InputFile file(path.c_str());
  const Imath::Box2i window = file.header().dataWindow();
  ImageOf<float> image{{window.max.x + 1, window.max.y + 1}};
  image.pixels.resize(static_cast<std::size_t>(image.size.x) * image.size.y);
  Imf::FrameBuffer planes;
  const float* first = &image.pixels[0].x;
  for (const char* channel : {"R", "G", "B", "A"}) {
    planes.insert(channel, Imf::Slice::Make(Imf::FLOAT, first++, window, sizeof(glm::vec4),
                                            sizeof(glm::vec4) * image.size.x));
  }
  file.setFrameBuffer(planes);
  file.readPixels(0, window.max.y);
  return image;
}

}  // namespace pelage
