#include <fmt/format.h>

#include <algorithm>

#include "core/platform.h"
#include "settings/layers.h"
#include "settings/table.h"
#include "ui/gui/widgets.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/side_panel.h"

namespace pelage {
namespace {

struct FileFormat {
  const char* title;
  const char* extension;
  bool moving = false;
  bool numbered = false;  // a file a frame
};

constexpr std::array kRenderFormats = {
    FileFormat{"MP4 video", ".mp4", true}, FileFormat{"WebM video", ".webm", true},
    FileFormat{"GIF", ".gif", true},       FileFormat{"PNG sequence", ".png", true, true},
    FileFormat{"PNG still", ".png"},       FileFormat{"EXR still", ".exr"}};
constexpr std::array kExportFormats = {
    FileFormat{"USD (.usda)", ".usda"}, FileFormat{"glTF (.glb)", ".glb"},
    FileFormat{"Hair (.hair)", ".hair", false, true},
    FileFormat{"Surface (.obj)", ".obj", false, true}, FileFormat{"Game, rigged (.glb)", ".glb"}};
constexpr std::size_t kGameFormat = kExportFormats.size() - 1;

struct ReadyComparison {
  const char* title;
  const char* a;
  const char* b;
};
constexpr std::array kReadyComparisons = {
    ReadyComparison{"Still, animated", "", ""},
    ReadyComparison{"Collision off, on", "fur.collide=false", "fur.collide=true"},
    ReadyComparison{"Stale, new normals", "sway.normals=false", "sway.normals=true"},
    ReadyComparison{"Two presets", "fur.preset=bear", "fur.preset=sheep"}};

const FileFormat& chooseFormat(const char* name, std::span<const FileFormat> formats,
                               std::size_t& chosen) {
  beginRow("Format");
  chosen =
      dropDown(name, formats[chosen].title, titlesOf(formats, &FileFormat::title)).value_or(chosen);
  return formats[chosen];
}

void chooseNewFile(Session& session, const char* title, const std::string& name,
                   const char* extension, bool numbered,
                   const std::function<void(const std::string&)>& then) {
  // The scene may be named after its model, which an export must not replace.
  const bool model = std::string_view(extension) == ".glb" || std::string_view(extension) == ".obj";
  const char* suffix = numbered ? "_%04d" : model ? "_export" : "";
  session.fileRequest = {title, {extension}, name + suffix + extension, then};
}

void drawComparison(Workspace& workspace) {
  heading("Compare");
  Session& session = workspace.session;
  const bool on = workspace.editor().comparing();
  beginRow("Split view", "Show A and B together, here and in what is rendered (C)");
  if (checkbox("split view", on)) session.act(act::Compare{!on});
  if (!on) return;

  const RecordSettings& record = workspace.scene().settings.record;
  const std::vector<std::string> titles = titlesOf(kReadyComparisons, &ReadyComparison::title);
  std::string shown = "custom";
  for (const ReadyComparison& ready : kReadyComparisons) {
    if (record.a == ready.a && record.b == ready.b) shown = ready.title;
  }
  beginRow("Sides");
  if (const std::optional<std::size_t> chosen = dropDown("sides", shown, titles)) {
    session.set("record.a", std::string(kReadyComparisons.at(*chosen).a));
    session.set("record.b", std::string(kReadyComparisons.at(*chosen).b));
  }
  settingRow(workspace, "record.a", "A changes");
  settingRow(workspace, "record.b", "B changes");
  settingRow(workspace, "record.layout");
  if (record.layout == CompareLayout::Wipe) settingRow(workspace, "record.wipe");
  settingRow(workspace, "record.labels");
  if (!record.labels) return;
  settingRow(workspace, "record.label_a", "Label A");
  settingRow(workspace, "record.label_b", "Label B");
  settingRow(workspace, "record.values");
}

// A slider for a time, with a button that takes the view's.
void startRow(const Workspace& workspace, float& start) {
  sliderRow("Start", start, {0, 3600, "s", true}, "The first moment; 0 is the settled state");
  ImGui::SameLine(0, 0);
  if (iconButton("now", icons::kStep, "Start at the moment in the view")) {
    start = static_cast<float>(workspace.time());
  }
}

// Whether the setting has a row of the usual kind, for a game export or for the others.
bool shapesExport(const Setting& setting, bool game) {
  const std::string& key = setting.key;
  if (setting.group() != "export" || key == "export.layer" || key == "export.map_size")
    return false;
  if (key == "export.triangles" || key == "export.style") return game;
  return !game || key == "export.body" || key == "export.space" || key == "export.unit";
}

void layerRow(Workspace& workspace) {
  const SceneObject& subject = workspace.scene().objects[workspace.selectedOrSubject()];
  std::string exported = workspace.scene().settings.exports.layer;
  if (!findLayer(subject, exported)) exported.clear();
  if (layerCount(subject) == 1 && exported.empty()) return;
  std::vector<std::string> names = {"All that are visible"};
  for (std::size_t layer = 0; layer < layerCount(subject); ++layer)
    names.emplace_back(layerName(subject, layer));
  beginRow("Layer", settingNamed("export.layer").help);
  if (const auto chosen = dropDown("export.layer", exported.empty() ? names[0] : exported, names)) {
    workspace.session.set("export.layer", *chosen == 0 ? std::string() : names[*chosen]);
  }
}

void drawSize(Workspace& workspace) {
  static constexpr std::array<glm::ivec2, 7> kSizes = {{{640, 360},
                                                        {1280, 720},
                                                        {1920, 1080},
                                                        {3840, 2160},
                                                        {7680, 4320},
                                                        {1080, 1080},
                                                        {1080, 1920}}};
  const auto titleFor = [](glm::ivec2 size) { return fmt::format("{} × {}", size.x, size.y); };
  const std::vector<std::string> titles = titlesOf(kSizes, titleFor);
  const RecordSettings& record = workspace.scene().settings.record;
  beginRow("Size", "Of the whole picture");
  if (const auto chosen = dropDown("size", titleFor({record.width, record.height}), titles)) {
    workspace.session.set("record.width", kSizes.at(*chosen).x);
    workspace.session.set("record.height", kSizes.at(*chosen).y);
  }
  settingRow(workspace, "record.width", "    Width");
  settingRow(workspace, "record.height", "    Height");
}

}  // namespace

// While it is missing, this looks again now and then, since the user may be installing it.
bool RecordTab::hasFfmpeg() {
  constexpr double kInterval = 2;  // s
  if (hasFfmpeg_ || ImGui::GetTime() < nextFfmpegCheck_) return hasFfmpeg_;
  nextFfmpegCheck_ = ImGui::GetTime() + kInterval;
  try {
    const Child probe({"ffmpeg", "-version"});
    hasFfmpeg_ = true;
  } catch (const Error&) {
    return false;
  }
  return true;
}

void RecordTab::draw(Workspace& workspace) {
  Session& session = workspace.session;
  heading("Picture or video");
  const FileFormat& format = chooseFormat("render format", kRenderFormats, format_);
  const bool video = format.moving && !format.numbered;
  if (video && !hasFfmpeg()) {
    hint(
        "Video needs FFmpeg, and there is no ffmpeg on the PATH. Install it, or choose PNG "
        "sequence.",
        theme::kDanger);
    notePlace("no ffmpeg");
  }
  drawSize(workspace);
  if (format.moving) {
    startRow(workspace, start_);
    settingRow(workspace, "record.duration");
    settingRow(workspace, "record.fps", "Frame rate");
    settingRow(workspace, "record.turntable");
    settingRow(workspace, "record.shutter", "Motion blur");
  }
  if (video) settingRow(workspace, "record.quality");
  settingRow(workspace, "record.samples");
  settingRow(workspace, "render.transparent");
  const bool freeView = workspace.editor().cameraState() == CameraState::Free;
  if (freeView) hint("A render is from the keyed camera, and not from this free view.");

  const float half = columnWidth(2);
  const bool ready = !session.output().busy() && (!video || hasFfmpeg());
  RenderRequest request = requestFor(workspace.scene().settings.record);
  if (accentButton("Render…", half,
                   "What the frame guide shows, at full quality, while you carry on working",
                   ready)) {
    request.compare = workspace.editor().comparing();
    request.time = format.moving ? start_ : workspace.time();
    if (!format.moving) {
      request.duration.reset();
      session.act(act::Pause{true});
    }
    if (freeView) session.act(act::Home());
    chooseNewFile(session, "Render", session.name(), format.extension, format.numbered,
                  [&session, request](const std::string& path) mutable {
                    request.path = path;
                    session.render(request);
                  });
  }
  ImGui::SameLine();
  if (button("Live take…", half, "Record the view as you work, until you stop",
             ready && format.moving)) {
    chooseNewFile(
        session, "Record a live take", session.name(), format.extension, format.numbered,
        [&session, fps = request.fps](const std::string& path) { session.startTake(path, fps); });
  }
  drawComparison(workspace);
}

void ExportTab::draw(Workspace& workspace) {
  Session& session = workspace.session;
  const std::string object = workspace.scene().objects[workspace.selectedOrSubject()].name;
  const bool alone = workspace.scene().objects.size() == 1;
  heading(alone ? "Strands or surface" : "Export " + object);
  drawObjectPicker(workspace);
  // The game format and export.what=game are one choice, made in either place.
  const bool game = workspace.scene().settings.exports.what == ExportWhat::Game;
  if (game != (format_ == kGameFormat)) format_ = game ? kGameFormat : 0;
  const FileFormat& format = chooseFormat("export format", kExportFormats, format_);
  if (game != (format_ == kGameFormat)) {
    session.set("export.what", std::string(game ? "auto" : "game"));
  }
  layerRow(workspace);
  settingRows(workspace, [game](const Setting& setting) { return shapesExport(setting, game); });
  if (!game) {
    startRow(workspace, start_);
    sliderRow("Duration", duration_, {0, 60, "s"},
              "Length of a range of frames; 0 is one moment, or the length that suits a loop");
    if (duration_ > 0) settingRow(workspace, "record.fps", "Frame rate");
  }
  if (!accentButton("Export…", columnWidth(), {}, !session.output().busy())) return;
  ExportRequest request{.time = start_, .fps = requestFor(workspace.scene().settings.record).fps};
  if (duration_ > 0 && !game) request.duration = duration_;
  chooseNewFile(session, "Export", alone ? session.name() : object, format.extension,
                format.numbered && request.duration,
                [&session, request](const std::string& path) mutable {
                  request.path = path;
                  session.exportSubject(request);
                });
}

}  // namespace pelage
