#include "output/video.h"

#include <array>
#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace pelage {
namespace {

// FFmpeg's own choice is BT.601 and no tags, which shifts colours in every player.
constexpr std::string_view kToBt709 =
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
constexpr std::string_view kBt709Tags =
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

std::string mp4Options(const Recording& recording) {
  constexpr std::array kEffort = {"-preset ultrafast -crf 24", "-preset fast -crf 17",
                                  "-preset slow -crf 12"};
  // H.264 in 4:2:0 has only even sizes, so an odd one repeats its last column or row.
  const glm::ivec2 odd = recording.size % 2;
  const std::string padding =
      odd == glm::ivec2(0)
          ? ""
          : fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", odd.x,
                        odd.y);
  return fmt::format("-vf {}{} -c:v libx264 {} -pix_fmt yuv420p {} -movflags +faststart -f mp4",
                     padding, kToBt709, kEffort.at(static_cast<int>(recording.quality)),
                     kBt709Tags);
}

std::string webmOptions(const Recording& recording) {
  constexpr std::array kEffort = {"-deadline realtime -cpu-used 8 -crf 36", "-cpu-used 4 -crf 24",
                                  "-cpu-used 2 -crf 15"};
  return fmt::format("-vf {} -c:v libvpx-vp9 -row-mt 1 -b:v 0 {} -pix_fmt {} {} -f webm", kToBt709,
                     kEffort.at(static_cast<int>(recording.quality)),
                     recording.transparent ? "yuva420p" : "yuv420p", kBt709Tags);
}

// One palette for the whole film and an ordered dither, so that what stands still does not crawl.
constexpr std::string_view kGifOptions =
    "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif";

std::vector<std::string> ffmpegCommand(const Recording& recording, const std::string& target) {
  const std::string extension = extensionOf(recording.path);
  std::string options(kGifOptions);
  if (extension == ".mp4") options = mp4Options(recording);
  if (extension == ".webm") options = webmOptions(recording);
  std::vector<std::string> command =
      splitList(fmt::format("ffmpeg -hide_banner -nostdin -loglevel error -xerror -y -f rawvideo "
                            "-pixel_format rgba -video_size {}x{} -framerate {} -i pipe:0 {}",
                            recording.size.x, recording.size.y, recording.fps, options),
                ' ');
  // Without the prefix, a dash or a colon in the path would make it an option or a protocol.
  command.push_back("file:" + target);
  return command;
}

}  // namespace

bool isVideo(const std::string& path) {
  const std::string extension = extensionOf(path);
  return extension == ".mp4" || extension == ".webm" || extension == ".gif";
}

void checkVideo(const Recording& recording, int frames) {
  constexpr double kMaxGifFps = 50;      // browsers slow a faster one down
  constexpr double kMaxGifPixels = 5e8;  // FFmpeg holds every frame until it has the palette
  const std::string extension = extensionOf(recording.path);
  if (extension == ".mp4" && recording.transparent) {
    fail("{}: MP4 has no transparency. Use .webm or a PNG sequence, or render.transparent=false.",
         recording.path);
  }
  if (extension != ".gif") return;
  if (recording.fps > kMaxGifFps) {
    fail("{}: a GIF plays at most {} frames a second. Lower --fps, or use .mp4.", recording.path,
         kMaxGifFps);
  }
  if (static_cast<double>(frames) * recording.size.x * recording.size.y > kMaxGifPixels) {
    fail(
        "{}: a GIF may have {:.0f} million pixels in all. Lower --size or --duration, or use .mp4.",
        recording.path, kMaxGifPixels / 1e6);
  }
}

Video::Video(Recording recording, const AtomicFile& file) : recording_(std::move(recording)) {
  try {
    ffmpeg_.emplace(ffmpegCommand(recording_, file.temporaryPath()));
  } catch (const ProgramMissing&) {
    fail(
        "{}: video needs FFmpeg, and there is no ffmpeg on the PATH. Install it (apt install "
        "ffmpeg, or see ffmpeg.org), or record a PNG sequence, such as frame_%04d.png.",
        recording_.path);
  }
}

void Video::write(std::string_view frame) {
  checkVideo(recording_, ++frames_);  // a live take has no length to check beforehand
  if (!ffmpeg_->write(frame)) failWith(ffmpeg_->finish());
}

void Video::finish() {
  // Some versions of FFmpeg report a full disk and still exit with 0.
  const Child::Result result = ffmpeg_->finish();
  if (result.status != 0 || result.errors.find("Error") != std::string::npos) failWith(result);
}

void Video::failWith(const Child::Result& result) const {
  const std::vector<std::string> lines = splitList(result.errors, '\n');
  fail("{}: FFmpeg failed ({:.300}). Check the disk's space and FFmpeg, or write a PNG sequence.",
       recording_.path,
       lines.empty() ? fmt::format("it stopped with status {}", result.status) : lines.front());
}

}  // namespace pelage
