
#include <cstdlib>
#include <filesystem>

#include "core/platform.h"
#include "core/text.h"
#include "output/comparison.h"
#include "output/frames.h"
#include "output/label.h"
#include "output/live_take.h"
#include "output/output_test.h"
#include "output/read_exr.h"
#include "output/video.h"

namespace pelage {
namespace {

namespace fs = std::filesystem;
using Record = OutputTest;

constexpr glm::ivec2 kSmall{64, 48};

std::string toolOutput(const std::vector<std::string>& command) {
  const Child::Result result = Child(command).finish();
  EXPECT_EQ(result.status, 0) << result.errors;
  return result.errors;
}

std::string probe(const std::string& video) {
  const std::string entries =
      "stream=codec_name,width,height,pix_fmt,color_space,color_primaries,color_transfer,"
      "nb_read_frames:stream_tags=alpha_mode:format=duration";
  return toolOutput(
      {"ffprobe", "-v", "error", "-count_frames", "-show_entries", entries, "file:" + video});
}

// As a player shows it: FFmpeg's decoder obeys the file's tags.
Image videoFrame(const std::string& video, int frame) {
  const TempFolder scratch;
  toolOutput({"ffmpeg", "-v", "error", "-i", "file:" + video, "-vf",
              fmt::format("select=eq(n\\,{}),scale=flags=accurate_rnd+full_chroma_int", frame),
              "-frames:v", "1", scratch.path("frame.png")});
  return loadImage(scratch.path("frame.png"));
}

Image cropped(const Image& image, glm::ivec2 from, glm::ivec2 size) {
  Image part{size};
  for (int y = from.y; y < from.y + size.y; ++y) {
    for (int x = from.x; x < from.x + size.x; ++x) {
      part.pixels.push_back(image.pixels.at(y * image.size.x + x));
    }
  }
  return part;
}

// In levels of 255, over every channel.
double meanDifference(const Image& a, const Image& b) {
  EXPECT_EQ(a.size, b.size);
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const glm::dvec4 difference = glm::abs(glm::dvec4(a.pixels[i]) - glm::dvec4(b.pixels.at(i)));
    sum += glm::dot(difference, glm::dvec4(0.25));
  }
  return sum / static_cast<double>(a.pixels.size());
}

// Until it is destroyed, programs are looked for only in `folder`.
class OnlyProgramsIn {
 public:
  explicit OnlyProgramsIn(const TempFolder& folder) { setenv("PATH", folder.path().c_str(), 1); }
  ~OnlyProgramsIn() { setenv("PATH", before_.c_str(), 1); }
  OnlyProgramsIn(const OnlyProgramsIn&) = delete;
  OnlyProgramsIn& operator=(const OnlyProgramsIn&) = delete;

 private:
  std::string before_ = std::getenv("PATH");
};

TEST_F(Record, AStillIsWhatTheStageDraws) {
  const Scene scene = smallBall();
  Stage stage(scene);
  stage.advance(0.25);
  const Image file = loadImage(render(scene, {.path = "a.png", .size = {65, 47}, .time = 0.25}));
  EXPECT_LT(meanDifference(file, stage.draw({65, 47}).read()), 0.01);
}

TEST_F(Record, FiveSecondsAreExactly150UprightFramesAtTheirTimes) {
  const Scene scene = smallBall({"fur.count=0", "surface.tint=#ffffff", "camera.target=0,1,0",
                                 "model.bob=0.5", "model.bob_rate=0.35"});
  const std::string video = render(scene, {.path = "a.mp4", .size = kSmall, .duration = 5});
  EXPECT_TRUE(mentions(probe(video), {"h264", "nb_read_frames=150\n", "duration=5.000"}));
  const auto stillAt = [&](int frame) {
    return loadImage(render(scene, {.path = "a.png", .size = kSmall, .time = frame / 30.0}));
  };
  const Image frame = videoFrame(video, 129);
  const double atItsTime = meanDifference(frame, stillAt(129));
  EXPECT_LT(atItsTime, 1.5);
  EXPECT_LT(atItsTime, meanDifference(frame, stillAt(128)));
  EXPECT_LT(atItsTime, meanDifference(frame, stillAt(130)));
}

TEST_F(Record, VideoColoursMatchThePngAndAreTaggedBt709) {
  // Read with the wrong matrix, this green is off by more than 10 levels.
  const Scene scene = smallBall({"sky.colour=#10d020", "render.tone_map=none"});
  const Image still = loadImage(render(scene, {.path = "a.png", .size = {128, 48}}));
  for (const char* name : {"a.mp4", "a.webm"}) {
    const std::string video = render(scene, {.path = name, .size = {128, 48}, .duration = 0.1});
    EXPECT_TRUE(mentions(probe(video), {"pix_fmt=yuv420p\n", "color_space=bt709",
                                        "color_transfer=bt709", "color_primaries=bt709"}));
    const Image frame = videoFrame(video, 0);
    EXPECT_LT(meanDifference(cropped(frame, {0, 0}, {16, 16}), cropped(still, {0, 0}, {16, 16})),
              1.5);
  }
}

TEST_F(Record, OddSizesEncode) {
  const auto probed = [&](const char* name) {
    return probe(render(smallBall(), {.path = name, .size = {65, 37}, .duration = 0.1}));
  };
  EXPECT_TRUE(mentions(probed("a.mp4"), {"width=66", "height=38", "nb_read_frames=3\n"}));
  EXPECT_TRUE(mentions(probed("a.webm"), {"vp9", "width=65", "height=37", "nb_read_frames=3\n"}));
  EXPECT_TRUE(mentions(probed("a.gif"), {"gif", "width=65", "height=37", "nb_read_frames=3\n"}));
}

TEST_F(Record, AMissingOrFailingEncoderSparesTheOldFile) {
  const TempFolder programs;
  const OnlyProgramsIn path(programs);
  const std::string old = folder.write("a.mp4", "old");
  const auto attempt = [&] {
    return errorFrom(
        [&] { render(smallBall(), {.path = "a.mp4", .size = kSmall, .duration = 0.3}); });
  };
  EXPECT_TRUE(mentions(attempt(), {"a.mp4", "FFmpeg", "apt install", "PNG"}));
  for (const char* work : {"", "/bin/cat >/dev/null; "}) {
    const std::string script = fmt::format("#!/bin/sh\n{}echo out of cheese >&2; exit 3\n", work);
    fs::permissions(programs.write("ffmpeg", script), fs::perms::owner_all);
    EXPECT_TRUE(mentions(attempt(), {"a.mp4", "out of cheese"}));
  }
  EXPECT_EQ(readFile(old), "old");
  EXPECT_EQ(folder.names(), Assignments{"a.mp4"});
  EXPECT_EQ(loadImage(render(smallBall(), {.path = "a.png", .size = kSmall})).size, kSmall);
}

TEST_F(Record, AFullDiskSparesTheOldFiles) {
  const Assignments names = {"a.gif", "a.mp4", "a.webm", "f_0.png"};
  for (const std::string& name : names) folder.write(name, "old");
  for (const char* name : {"a.gif", "a.mp4", "a.webm", "f_%d.png"}) {
    const std::string message = errorFrom([&] {
      const FullDisk full(500);
      render(smallBall(), {.path = name, .size = kSmall, .duration = 0.1});
    });
    EXPECT_TRUE(mentions(message, {numberedPath(name, 0), "space"}));
  }
  EXPECT_EQ(folder.names(), names);
  for (const std::string& name : names) EXPECT_EQ(readFile(folder.path(name)), "old");
}

TEST_F(Record, CancellingKeepsOnlyFinishedFramesAndProgressTellsTheTimeLeft) {
  const Scene scene = smallBall();
  for (const char* name : {"a.mp4", "f_%04d.png"}) {
    const auto job = startRender(scene, loadAssets(scene), {folder.path(name), kSmall});
    for (int step = 0; step < 3; ++step) ASSERT_TRUE(job->step());
    EXPECT_FLOAT_EQ(job->progress().share, 3 / 150.f);
    EXPECT_TRUE(mentions(job->progress().text(), {"Frame 3 of 150, ", " left"}));
    EXPECT_EQ(job->stop().written.end, isVideo(name) ? 0 : 3);
  }
  EXPECT_EQ(folder.names(), (Assignments{"f_0000.png", "f_0001.png", "f_0002.png"}));
}

TEST_F(Record, PiecesAreTheSameBytesAsTheWhole) {
  for (const Assignments& extra :
       {Assignments{}, {"camera.turntable=50", "record.shutter=0.5", "record.a=fur.stiffness=0"}}) {
    const Scene scene = smallBall(extra);
    RenderRequest request{"whole_%02d.png", kSmall, 0.13, 4 / 23.0, 23, {}, true};
    render(scene, request);
    request.path = "piece_%02d.png";
    request.frames = FrameRange{2, 4};
    render(scene, request);
    EXPECT_FALSE(isFile(folder.path("piece_01.png")));
    for (const char* frame : {"02.png", "03.png"}) {
      EXPECT_TRUE(readFile(folder.path("piece_") + frame) ==
                  readFile(folder.path("whole_") + frame));
    }
  }
}

TEST_F(Record, AComparisonIsStillBesideAnimatedFromOneMovingCamera) {
  const Scene scene = smallBall({"record.labels=false", "camera.turntable=90"});
  const Image both =
      loadImage(render(scene, {.path = "a.png", .size = {128, 48}, .time = 0.5, .compare = true}));
  Stage moving(scene);
  moving.advance(0.5);
  EXPECT_LT(meanDifference(cropped(both, {64, 0}, kSmall), moving.draw(kSmall).read()), 0.01);

  Scene turned = smallBall({"wind.strength=0"});
  turned.settings.camera.position = moving.camera(kSmall).position;
  const Image still = Stage(turned).draw(kSmall).read();
  EXPECT_LT(meanDifference(cropped(both, {0, 0}, {60, 48}), cropped(still, {0, 0}, {60, 48})),
            0.01);
}

TEST_F(Record, TheStillSideIsTheMeshAndTheGrassWithNoSwayAndNoWind) {
  const auto flag = [](Assignments more) {
    more.insert(more.end(), {"grass.count=3000", "model.subdivisions=8", "record.labels=false"});
    return sceneWith("flag", {}, more);
  };
  Scene scene = flag({});
  scene.keyframes["object.cloth.sway.amplitude"] = {{0, 0.3f}, {1, 0.1f}};
  scene.keyframes["wind.strength"] = {{0, 9.f}};
  const Image both =
      loadImage(render(scene, {.path = "a.png", .size = {128, 48}, .time = 0.2, .compare = true}));
  const auto offStill = [&](const Scene& other) {
    return meanDifference(cropped(both, {0, 0}, {60, 48}),
                          cropped(Stage(other).draw(kSmall).read(), {0, 0}, {60, 48}));
  };
  EXPECT_LT(offStill(flag({"sway.amplitude=0", "wind.strength=0"})), 0.01);
  EXPECT_GT(offStill(scene), 0.5);
}

TEST_F(Record, ALabelThatTheFontLacksIsRefusedByItsCharacter) {
  for (const auto& [label, first] :
       {std::pair("Ветер", "U+0412"), {"a άνεμος", "U+03AC"}, {"바람", "바"}}) {
    const Scene scene = smallBall({"fur.count=0", std::string("record.label_b=") + label});
    const std::string message =
        errorFrom([&] { render(scene, {.path = "a.png", .size = kSmall, .compare = true}); });
    EXPECT_TRUE(mentions(message, {"record.label_b", first}));
  }
  EXPECT_TRUE(folder.names().empty());
}

TEST_F(Record, WipesAndTurnsShowAThenB) {
  const auto shot = [&](const std::string& layout, const char* name, double duration) {
    render(smallBall({"record.a=sky.colour=#ff0000; fur.count=0", "record.b=sky.colour=#0000ff",
                      "record.wipe=0.25", "record.labels=false", layout}),
           {.path = name, .size = kSmall, .duration = duration, .compare = true});
  };
  const auto showsA = [&](const char* name, int x) {
    const glm::u8vec4 pixel = loadImage(folder.path(name)).pixels[x];
    return pixel.r > pixel.b;
  };
  shot("record.layout=wipe", "wipe.png", 1 / 30.0);
  EXPECT_TRUE(showsA("wipe.png", 13) && !showsA("wipe.png", 16));
  shot("record.layout=turns", "t%d.png", 4 / 30.0);
  EXPECT_TRUE(showsA("t0.png", 63) && showsA("t1.png", 63));
  EXPECT_TRUE(!showsA("t2.png", 0) && !showsA("t3.png", 0));
}

TEST_F(Record, ALiveComparisonFollowsEditsAndSurvivesBadOnes) {
  Scene scene = smallBall({"record.labels=false"});
  Stage stage(scene);
  Comparison live(stage);
  live.draw({128, 48});
  assign(scene, "fur.length", "0.5");
  const glm::vec3 front(0, 0, 1);
  scene.objects[0].paint.push_back({.centre = front, .normal = front, .radius = 0.8f});
  stage.update(scene);
  const Image left = cropped(live.draw({128, 48}).read(), {0, 0}, {60, 48});
  Scene calm = scene;
  assign(calm, "wind.strength", "0");
  EXPECT_LT(meanDifference(left, cropped(Stage(calm).draw(kSmall).read(), {0, 0}, {60, 48})), 0.05);

  assign(scene, "record.a", "fur.lenght=1");
  stage.update(scene);
  EXPECT_TRUE(mentions(errorFrom([&] { live.follow(); }), {"record.a", "fur.length"}));
  assign(scene, "record.a", "fur.length=0.1");
  stage.update(scene);
  EXPECT_GT(meanDifference(left, cropped(live.draw({128, 48}).read(), {0, 0}, {60, 48})), 0.5);
}

TEST_F(Record, TransparentEdgesKeepTheirColourInPngAndExr) {
  const Scene scene = smallBall({"render.transparent=true", "sky.colour=#0000ff", "sky.light=0",
                                 "render.tone_map=none", "record.samples=4"});
  const Image png = loadImage(render(scene, {.path = "a.png", .size = kSmall}));
  const ImageOf<float> exr = readExr(render(scene, {.path = "a.exr", .size = kSmall}));
  ASSERT_EQ(exr.size, kSmall);
  int edges = 0;
  for (std::size_t i = 0; i < png.pixels.size(); ++i) {
    const glm::vec4 pixel = glm::vec4(png.pixels[i]) / 255.f;
    const glm::vec3 premultiplied = Colour{pixel}.linear() * pixel.a;
    EXPECT_NEAR(exr.pixels[i].a, pixel.a, 0.01);
    EXPECT_NEAR(std::min(exr.pixels[i].r, pixel.a), premultiplied.r, 0.02);
    if (pixel.a < 0.1f || pixel.a > 0.9f) continue;
    ++edges;
    EXPECT_LE(pixel.b, pixel.r + 0.01f) << "the backdrop has bled into the fur";
  }
  EXPECT_GT(edges, 20);
  EXPECT_EQ(png.pixels[0].a, 0);
  const RenderRequest film{.path = "a.webm", .size = kSmall, .duration = 0.05};
  EXPECT_TRUE(mentions(lowerCase(probe(render(scene, film))), {"alpha_mode=1"}));
  EXPECT_TRUE(mentions(errorFrom([&] {
                         render(scene, {"a.mp4", kSmall});
                       }),
                       {"transparen", ".webm"}));
}

TEST_F(Record, MotionBlurIsTheMeanOfTheShutterAndSupersamplingDoesNotShift) {
  const Assignments falling = {"fur.count=0", "model.bob=1", "render.transparent=true"};
  const auto heightOf = [&](const char* extra, double time) {
    Assignments assignments = falling;
    assignments.emplace_back(extra);
    const Image image =
        loadImage(render(smallBall(assignments), {"a.png", {48, 96}, time, {}, 20}));
    glm::dvec2 sums(0);
    for (int i = 0; i < 48 * 96; ++i)
      sums += glm::dvec2(std::floor(i / 48.0), 1) * (1.0 * image.pixels[i].a);
    return sums.x / sums.y;
  };
  EXPECT_NEAR(heightOf("record.samples=9", 0), 47.5, 0.1);
  const double midway = heightOf("record.samples=9", 3.5 / 8 / 20);
  EXPECT_GT(std::abs(midway - 47.5), 2);
  EXPECT_NEAR(heightOf("record.shutter=1", 0), midway, 0.4);
}

TEST_F(Record, ALiveTakeKeepsRealTimeWhateverThePaceOrSize) {
  const Texture red(GL_RGBA8, kSmall);
  const Texture blue(GL_RGBA8, {100, 75});
  red.clear({1, 0, 0, 1});
  blue.clear({0, 0, 1, 1});
  LiveTake take(folder.path("a.mp4"), kSmall, 30, VideoQuality::Good);
  for (int i = 0; i < 72; ++i) take.add(red, 1 / 144.0);
  for (int i = 0; i < 2; ++i) take.add(blue, 0.25);
  take.finish();
  EXPECT_TRUE(mentions(probe(folder.path("a.mp4")), {"nb_read_frames=30\n"}));
  EXPECT_GT(videoFrame(folder.path("a.mp4"), 14).pixels[0].r, 240);
  EXPECT_GT(videoFrame(folder.path("a.mp4"), 15).pixels[0].b, 240);
}

TEST_F(Record, OddNamesAndLabelsStayText) {
  const fs::path before = fs::current_path();
  fs::current_path(folder.path());
  const Assignments names = {"$(touch x) `touch y`.mp4", "-i 'a' \"b\".webm", "100%done.png",
                             "concat:a;b,[c].gif", "毛皮 %d.mp4"};
  for (const std::string& name : names) {
    const Scene scene = smallBall({"fur.count=0", "record.label_a=" + name, "record.label_b={}\\"});
    finish(*startRender(scene, loadAssets(scene), {name, kSmall, 0, 1 / 30.0, 30, {}, true}));
    EXPECT_EQ((isVideo(name) ? videoFrame(name, 0) : loadImage(name)).size, kSmall);
  }
  fs::current_path(before);
  EXPECT_EQ(folder.names(), names);
}

TEST(Label, DrawsJapaneseAndFitsAnyText) {
  const auto drawn = [](const std::string& text) { return drawLabel({&text, 1}, 20, {200, 60}); };
  ASSERT_EQ(drawn("毛").size, drawn("風").size);
  EXPECT_GT(meanDifference(drawn("毛"), drawn("風")), 5) << "both are the missing-glyph box";
  for (const std::string& text : {std::string(5000, 'W'), std::string("\xff\xe6\x97\n\t")}) {
    EXPECT_GT(drawn(text).size.x, 20);
    EXPECT_LE(drawn(text).size.x, 200);
  }
}

TEST(RenderRequest, NamesItsFilesAndRefusesWhatIsUnsound) {
  EXPECT_EQ(filesOf({.path = "a%d/f_%03d.exr", .frames = FrameRange{9, 11}}),
            (Assignments{"a%d/f_009.exr", "a%d/f_010.exr"}));
  const std::pair<RenderRequest, const char*> cases[] = {
      {{.path = "a.avi"}, ".mp4"},
      {{.path = "a.png", .size = {8193, 1}}, "--size"},
      {{.path = "a.png", .time = -1}, "--time"},
      {{.path = "a.png", .duration = 1}, "%04d"},
      {{.path = "a.mp4", .duration = 1e9}, "--duration"},
      {{.path = "a.mp4", .fps = std::nan("")}, "--fps"},
      {{.path = "a.mp4", .duration = 1, .frames = FrameRange{0, 31}}, "0:30"},
      {{.path = "a.gif", .fps = 60}, "50 frames"},
      {{.path = "a.gif", .duration = 60}, "--size"}};
  for (const auto& one : cases) {
    EXPECT_TRUE(mentions(errorFrom([&] { filesOf(one.first); }), {one.second}));
  }
}

using SlowRecord = OutputTest;

TEST_F(SlowRecord, AStillAt8K) {
  const Scene scene = smallBall({"render.transparent=true"});
  const Image image = loadImage(render(scene, {"a.png", {7680, 4320}}));
  ASSERT_EQ(image.size, glm::ivec2(7680, 4320));
  EXPECT_EQ(image.pixels[0].a, 0);
  EXPECT_EQ(image.pixels[2160 * 7680 + 3840].a, 255);
}

}  // namespace
}  // namespace pelage
