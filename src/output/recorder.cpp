#include "output/recorder.h"

#include <algorithm>
#include <cassert>
#include <thread>

#include "core/error.h"
#include "core/files.h"
#include "output/frames.h"
#include "output/picture_files.h"

namespace pelage {
namespace {

// A video has one pipe to feed. Images are encoded side by side, as far as memory allows.
std::size_t framesInFlight(bool video, std::size_t frameBytes) {
  constexpr std::size_t kMemory = std::size_t{512} << 20U;
  const std::size_t wanted = video ? 4 : std::thread::hardware_concurrency() + 2;
  return std::max<std::size_t>(2, std::min(wanted, kMemory / frameBytes));
}

template <class Pixel>
std::span<const Pixel> pixelsIn(std::span<const char> bytes) {
  return {reinterpret_cast<const Pixel*>(bytes.data()), bytes.size() / sizeof(Pixel)};
}

}  // namespace

void checkPictureFormat(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (!isVideo(path) && extension != ".png" && extension != ".exr") {
    fail("{}: not a format that Pelage records. End the name in .png, .exr, .mp4, .webm or .gif.",
         path);
  }
}

Recorder::Recorder(Recording recording, int firstFrame)
    : recording_(std::move(recording)),
      linear_(extensionOf(recording_.path) == ".exr"),
      frameBytes_((linear_ ? sizeof(glm::vec4) : sizeof(glm::u8vec4)) * recording_.size.x *
                  recording_.size.y),
      nextFrame_(firstFrame),
      slots_(framesInFlight(isVideo(recording_.path), frameBytes_)) {
  checkPictureFormat(recording_.path);
  if (isVideo(recording_.path)) {
    checkVideo(recording_, 1);
    video_.emplace(recording_, videoFile_.emplace(recording_.path));
  } else {
    const AtomicFile trial(numberedPath(recording_.path, firstFrame));
  }
}

Recorder::~Recorder() {
  if (video_) video_->abandon();
  waitForEncoders();
}

void Recorder::waitForEncoders() const {
  if (closing_.valid()) closing_.wait();
  for (const Slot& slot : slots_) {
    if (slot.encoded.valid()) slot.encoded.wait();
  }
}

int Recorder::stop() {
  video_ ? video_->abandon() : encodeWaitingFrame();
  waitForEncoders();
  return imagesWritten_;
}

void Recorder::add(const Texture& picture) {
  assert(picture.size() == recording_.size);
  Slot& slot = slots_[nextFrame_ % slots_.size()];
  if (slot.encoded.valid()) slot.encoded.get();
  if (!slot.pixels) slot.pixels.emplace(frameBytes_);
  slot.pixels->start(picture, linear_ ? GL_FLOAT : GL_UNSIGNED_BYTE);
  encodeWaitingFrame();
  waiting_ = &slot;
  ++nextFrame_;
  // A software renderer has finished already, so nothing is gained by waiting a frame.
  if (device().software) encodeWaitingFrame();
}

void Recorder::encodeWaitingFrame() {
  if (waiting_ == nullptr) return;
  Slot& slot = *std::exchange(waiting_, nullptr);
  const std::span<const char> bytes = slot.pixels->wait();
  auto encode = [this, bytes, frame = nextFrame_ - 1, before = latest_]() mutable {
    // Frames finish in order, so a job that stops leaves no gaps, and reports its first failure.
    // Each lets go of the future before it, which would otherwise keep all the earlier ones alive.
    const auto awaitTurn = [&] {
      if (before.valid()) std::exchange(before, {}).get();
    };
    if (video_) {
      awaitTurn();
      return video_->write({bytes.data(), bytes.size()});
    }
    try {
      AtomicFile file(numberedPath(recording_.path, frame));
      writeImage(file, bytes);
      awaitTurn();
      file.commit();
    } catch (const std::exception&) {
      awaitTurn();
      throw;
    }
    ++imagesWritten_;
  };
  latest_ = std::async(std::launch::async, std::move(encode));
  slot.encoded = latest_;
}

void Recorder::writeImage(AtomicFile& file, std::span<const char> bytes) const {
  if (linear_) {
    file.write(encodeExr(pixelsIn<glm::vec4>(bytes), recording_.size, ExrPrecision::Half));
  } else {
    file.write(encodePng(pixelsIn<glm::u8vec4>(bytes), recording_.size, recording_.transparent));
  }
  file.close();
}

bool Recorder::finish(std::chrono::milliseconds patience) {
  if (!closing_.valid()) {
    encodeWaitingFrame();
    closing_ = std::async(std::launch::async, [this] {
      if (latest_.valid()) latest_.get();  // which has waited for the earlier ones
      if (video_) video_->finish();
    });
  }
  if (closing_.wait_for(patience) != std::future_status::ready) return false;
  closing_.get();
  if (videoFile_) videoFile_->commit();
  return true;
}

}  // namespace pelage
