#include <malloc.h>

#include <thread>

#include "core/files.h"
#include "gpu/gpu.h"
#include "gpu/profiler.h"
#include "settings/presets.h"
#include "settings/scene_file.h"
#include "settings/table.h"
#include "studio.h"
#include "support/tga.h"
#include "ui/session/session.h"

namespace pelage {
namespace {

// These would only make a software renderer slow, so they stop short of their maximum.
const std::map<std::string, double, std::less<>> kSlowPast = {
    {"fur.count", 4000},         {"grass.count", 2000}, {"model.subdivisions", 32},
    {"render.shadow_size", 512}, {"record.samples", 2}, {"export.map_size", 64},
    {"fur.segments", 12}};

// A user who does anything, in any order.
class RestlessUser {
 public:
  RestlessUser(Session& session, const TempFolder& folder, std::vector<std::string> inputs)
      : session_(session), folder_(folder), inputs_(std::move(inputs)) {}

  void actOnce() {
    const int choice = below(100);
    if (choice < 32) {
      dragASetting();
    } else if (choice < 52) {
      usePointer();
    } else if (choice < 55) {
      session_.open(oneOf(inputs_));
    } else if (choice < 61) {
      useFiles();
    } else if (choice < 68) {
      useLayers();
    } else if (choice < 76) {
      useObjects();
    } else if (choice < 82) {
      useKeyframes();
    } else if (choice < 86) {
      useWind();
    } else {
      session_.act(plainAction());
    }
    if (below(2) == 0) session_.release();
    if (const std::optional<Question> asked = std::exchange(session_.question, std::nullopt)) {
      const Question::Answer answer = oneOf(asked->answers);
      if (answer.then) answer.then();
    }
    if (const std::optional<FileRequest> request =
            std::exchange(session_.fileRequest, std::nullopt)) {
      request->then(folder_.path("saved.toml"));
    }
    if (below(3) == 0) session_.advance(below(20) == 0 ? 2 : Stage::kStep);
  }

 private:
  int below(std::size_t end) { return static_cast<int>(random_() % end); }
  float between(double low, double high) {
    return static_cast<float>(std::lerp(low, high, below(1001) / 1000.));
  }
  glm::vec2 point() { return {between(-0.3, 0.3), between(-0.3, 0.3)}; }
  template <class Item>
  Item oneOf(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  double number(const Setting& setting) {
    const double value =
        oneOf<double>({setting.min, setting.max, between(setting.sliderMin, setting.sliderMax)});
    const auto limit = kSlowPast.find(setting.key);
    return limit == kSlowPast.end() ? value : std::min(value, limit->second);
  }

  Value anyValue(const Setting& setting) {
    switch (setting.type) {
      case SettingType::Bool:
        return below(2) == 0;
      case SettingType::Int:
        return static_cast<int>(number(setting));
      case SettingType::Float:
        return static_cast<float>(number(setting));
      case SettingType::Vector:
        return glm::vec3{number(setting), number(setting), number(setting)};
      case SettingType::Colour:
        return Colour::hex(below(0x1000000));
      case SettingType::Choice:
        return oneOf(setting.choices);
      case SettingType::Path:
        return oneOf<std::string>({"", folder_.path("mask.tga"), folder_.path("missing.png")});
      default:
        return oneOf<std::string>({"", "top", "fur.length=0.1", "狐"});
    }
  }

  void dragASetting() {
    const Setting& setting = settingsTable()[below(settingsTable().size())];
    const Value value = below(4) == 0 ? setting.defaultValue : anyValue(setting);
    const bool slow = value == Value("reference") || setting.key == kPresetKey ||
                      (kSlowPast.contains(setting.key) && value == setting.defaultValue);
    const bool onLayer = setting.group() == "fur" && below(3) == 0 && chosenLayer() != kCoat;
    if (!slow) session_.set(onLayer ? chosenKey(setting) : setting.key, value);
  }

  std::size_t chosenLayer() {
    return session_.editor().selection().layer(session_.editor().scene());
  }
  std::string chosenKey(const Setting& setting) {
    const Scene& scene = session_.editor().scene();
    return layerKey(scene.objects[session_.editor().selection().owner(scene)], chosenLayer(),
                    setting);
  }

  void useLayers() {
    const auto name = oneOf<std::string>({"coat", "mane", "狐"});
    session_.act(
        oneOf<Action>({act::AddLayer{name}, act::DuplicateLayer{name}, act::RenameLayer{name},
                       act::RemoveLayer(), act::Choose{"." + name}}));
    if (chosenLayer() != kCoat) session_.set(chosenKey(settingNamed("fur.count")), 1 + below(2000));
  }

  void useObjects() {
    constexpr std::size_t kEnough = 6;  // for a software renderer
    const std::vector<SceneObject>& objects = session_.editor().scene().objects;
    const bool crowded = objects.size() >= kEnough;
    const std::string name = objects[below(objects.size())].name;
    session_.act(below(4) == 0 ? Action(act::Select{point()}) : act::Choose{name});
    const auto input = oneOf<std::string>({inputs_[0], inputs_[1], "builtin:pole", "builtin:tuft"});
    const Action action = oneOf<Action>(
        {crowded ? Action(act::RemoveObject()) : act::AddObject{input},
         crowded ? Action(act::RemoveObject()) : act::DuplicateObject(), act::RemoveObject(),
         act::RenameObject{oneOf<std::string>({"fox", "狐", "a.b"})}, act::MakeSubject(),
         act::ReplaceModel{input}, act::FrameAll()});
    if (below(3) > 0) return session_.act(action);
    for (int i = 0; i < 3; ++i) {
      session_.act(
          act::TransformObject{{static_cast<GizmoHandle>(below(12)), point(), below(3) == 0}});
    }
    if (below(4) == 0) session_.act(act::Cancel());
  }

  void useKeyframes() {
    const Setting& setting = settingsTable()[below(settingsTable().size())];
    KeysAt keys;
    if (const auto& tracks = session_.editor().scene().keyframes; !tracks.empty()) {
      const auto& [key, track] = *std::next(tracks.begin(), below(tracks.size()));
      keys = {oneOf(track).time, below(2) == 0 ? key : ""};
    }
    session_.act(oneOf<Action>({act::Key{setting.key}, act::Key{"model.position"},
                                act::Key{"camera"}, act::PlaceCamera(), act::DeleteKeys{keys},
                                act::MoveKeys{{keys.time, between(0, 10), keys.key}}}));
  }

  void useWind() {
    const LessonChoice lesson{static_cast<LessonKind>(below(3)), std::size_t{1} + below(10),
                              below(4) > 0 ? static_cast<SwayFit>(1 + below(4)) : SwayFit::None};
    session_.act(oneOf<Action>(
        {act::Lesson{lesson}, act::Lesson{lesson}, act::KeepLesson(), act::EndLesson(),
         act::ClearPins(), act::Set{"sway.preset=" + oneOf(settingNamed("sway.preset").choices)},
         act::Set{fmt::format("wind.strength={}", below(20))}}));
  }

  void usePointer() {
    session_.act(act::UseBrush{{static_cast<Brush>(below(kBrushWords.size())), between(0.005, 0.4),
                                between(0, 1), between(0, 1), static_cast<Mirror>(below(4)),
                                below(4) == 0, Colour::hex(below(0x1000000)), between(0, 2)}});
    session_.brushRings(point());
    const int tool = below(5);
    for (int i = 0; i < 3; ++i) {
      const glm::vec2 at = point();
      session_.act(tool == 0   ? Action(act::Drag{at})
                   : tool == 1 ? Action(act::Blow{at})
                               : act::Paint{at});
    }
  }

  Action plainAction() {
    return oneOf<Action>(
        {act::Undo(), act::Undo(), act::Redo(), act::Orbit{point()}, act::Pan{point()},
         act::Zoom{between(-20, 20)}, act::Frame(), act::Focus{point()}, act::PickColour{point()},
         act::Home(), act::Pause{below(3) == 0}, act::Step(), act::Seek{between(0, 100)},
         act::ClearPaint(), act::Resize{{1 + below(80), 1 + below(60)}},
         act::UseQuality{static_cast<Quality>(below(3))}, act::Compare{below(3) == 0}});
  }

  void useFiles() {
    const int choice = below(6);
    if (choice == 0) return session_.save();
    if (session_.output().take() != nullptr && choice < 3) return session_.finishTake();
    if (session_.output().busy()) return session_.cancelRecording();
    if (choice == 1) return session_.startTake(folder_.path("take_%04d.png"), 5);
    if (choice == 2)
      return session_.exportSubject(
          {.path = folder_.path(below(3) == 0 ? "maps.png" : "coat.hair")});
    session_.render({.path = folder_.path("f_%04d.png"),
                     .size = {48, 32},
                     .duration = 0.1,
                     .compare = choice == 3});
  }

  Session& session_;
  const TempFolder& folder_;
  std::vector<std::string> inputs_;
  std::mt19937 random_{8};
};

class Endurance : public HeadlessStudioTest {
 protected:
  struct Holdings {
    GpuUsage gpu;
    std::size_t heap = 0;  // bytes
  };

  std::string smallScene(const std::string& input, const std::string& name,
                         const std::vector<std::string>& assignments) {
    Scene scene = openScene(input, assignments);
    scene.settings.grass.count = std::min(scene.settings.grass.count, 1000);
    scene.settings.render.shadowSize = 256;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
      const int count = std::min(objectSettings(scene, i).fur.count, 1500);
      scene.objects[i].overrides["fur.count"] = count;
    }
    saveScene(scene, folder.path(name));
    return folder.path(name);
  }

  static Holdings backAtTheStart(Session& session, const std::string& input) {
    session.cancelRecording();
    session.act(act::Open{input});
    session.act(act::Resize{{64, 48}});
    session.act(act::Pause{false});
    while (session.editor().loading()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      session.advance(0, false);
    }
    // These are made on first use, so they would tell only what the round happened to do.
    Gpu::current().dropCaches();
    profiler() = {};
    session.advance(Stage::kStep);
    const auto heap = mallinfo2();
    return {gpuUsage(), heap.uordblks + heap.hblkhd};
  }

  void run(const std::vector<std::string>& builtins, int rounds, int actionsARound) {
    folder.write("mask.tga", greyImage({8, 8}, [](int x, int /*y*/) { return 32 * x; }));
    const std::string first = smallScene(gem, "gem.toml", kQuickCoat);
    std::vector<std::string> inputs = {first, folder.write("bad.obj", "f 1 2 3")};
    for (const std::string& name : builtins) inputs.push_back(smallScene(name, name + ".toml", {}));
    const Scene scene = loadScene(first);
    Session session({scene, loadAssets(scene)}, first);
    session.act(act::Resize{{64, 48}});
    RestlessUser user(session, folder, inputs);
    std::vector<Holdings> held;
    for (int round = 0; round < rounds; ++round) {
      for (int i = 0; i < actionsARound; ++i) user.actOnce();
      saveScene(scene, first);  // the user may have saved over it
      held.push_back(backAtTheStart(session, first));
      RecordProperty(fmt::format("heap_{}", round), std::to_string(held.back().heap));
    }
    EXPECT_EQ(held.back().gpu.objects, held.front().gpu.objects);
    EXPECT_EQ(held.back().gpu.bytes, held.front().gpu.bytes);
    // The driver's own caches fill in the first rounds.
    constexpr std::size_t kDriverCaches = std::size_t{24} << 20U;
    EXPECT_LE(held.back().heap, held[(rounds - 1) / 2].heap + kDriverCaches);
    for (const std::string& name : folder.names()) EXPECT_NE(name[0], '.') << "left: " << name;
  }
};

TEST_F(Endurance, RandomActionsLeaveNothingBehind) {
  run({}, 3, 40);
}

TEST_F(Endurance, ANewLayerIsExportedThoughAnotherFileIsOpening) {
  const std::string first = smallScene(gem, "gem.toml", kQuickCoat);
  const Scene scene = loadScene(first);
  Session session({scene, loadAssets(scene)}, first);
  session.act(act::AddLayer{"mane"});
  session.set("layer.mane.fur.count", 10);
  session.act(act::Open{first});
  session.exportSubject({.path = folder.path("coat.usda")});
  while (session.output().busy()) session.advance(0, false);
  EXPECT_NE(readFile(folder.path("coat.usda")).find("mane"), std::string::npos);
}

using SlowEndurance = Endurance;
TEST_F(SlowEndurance, ThousandsOfRandomActionsLeaveNothingBehind) {
  run(builtinScenes(), 8, 400);
}

}  // namespace
}  // namespace pelage
