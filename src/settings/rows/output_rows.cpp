#include "settings/rows/rows.h"

namespace pelage {

void addOutputRows(Rows& rows, const Settings& defaults) {
  const RecordSettings& record = defaults.record;
  rows.number("record.width", record.width, {1, 8192, "px"}, "Width of a render, without --size")
      .logSlider(16, 8192);
  rows.number("record.height", record.height, {1, 8192, "px"}, "Height of a render, without --size")
      .logSlider(16, 8192);
  rows.number("record.duration", record.duration, {0.01, 100'000, "s"},
              "Length of a video or a sequence of pictures, without --duration")
      .logSlider(0.1, 600);
  rows.number("record.fps", record.fps, {0.01, 1000, "fps"}, "Frames a second, without --fps")
      .slider(1, 120);
  rows.flag("record.turntable", record.turntable,
            "Circle the camera's target once in record.duration");
  rows.number("record.samples", record.samples, {1, 256},
              "Exposures averaged into each frame, for supersampling and motion blur")
      .slider(1, 32);
  rows.number("record.shutter", record.shutter, {0, 1},
              "Motion blur: the share of a frame's time that is exposed, in 8 samples or more");
  rows.choice("record.quality", record.quality, "draft|good|best", "Quality of MP4 and WebM video");
  rows.choice("record.layout", record.layout, "side|wipe|turns",
              "How a comparison shows A and B: side by side, as a wipe, or one after the other");
  rows.number("record.wipe", record.wipe, {0, 1}, "Share of a wipe's width that shows A");
  rows.text("record.a", record.a,
            "What side A of a comparison changes, as key=value; key=value. With this and record.b "
            "empty, A is still");
  rows.text("record.b", record.b, "What side B of a comparison changes");
  rows.flag("record.labels", record.labels, "Label the sides of a comparison");
  rows.text("record.label_a", record.labelA, "Label of side A; empty describes it");
  rows.text("record.label_b", record.labelB, "Label of side B; empty describes it");
  rows.text("record.values", record.values,
            "Keys whose values are shown under each label, separated by commas");

  const ExportSettings& exports = defaults.exports;
  rows.choice("export.what", exports.what, "auto|strands|surface|loop|vat|game",
              "What to export; auto is the surface for .obj, and otherwise strands; game is a "
              "rigged .glb for engines");
  rows.choice("export.shape", exports.shape, "drawn|simulated",
              "Strands as the sampled spline, or as their simulated points");
  rows.choice("export.pose", exports.pose, "posed|rest",
              "As on stage, or at rest: no clip, sway, wind or gravity");
  rows.choice("export.space", exports.space, "model|stage",
              "In the model's own units and axes, or in metres where it stands on stage");
  rows.number("export.count", exports.count, {0, 100'000'000},
              "Export an even subset of this many strands; 0 is all")
      .slider(0, 1'000'000);
  rows.number("export.segments", exports.segments, {0, 64},
              "Segments of each exported strand; 0 is enough for the coat's curl");
  rows.text("export.layer", exports.layer,
            "The one layer to export; empty is all that are visible");
  rows.number("export.map_size", exports.mapSize, {16, 4096, "px"},
              "Side of the maps that an export to .png bakes the paint to")
      .logSlider(256, 4096);
  rows.flag("export.body", exports.body, "Put the body beside the strands in .usda and .glb");
  rows.number("export.triangles", exports.triangles, {100, 2'000'000},
              "The most triangles that the fur adds to a game export")
      .logSlider(2000, 300'000);
  rows.choice("export.style", exports.style, "auto|cards|shells",
              "How a game export draws a layer; auto is shells for short, dense fur");
  rows.number("export.unit", exports.unit, {0, 1000, "m"},
              "The length of one of the model's units; 0 is an FBX file's own, and otherwise 1")
      .slider(0, 1);
}

}  // namespace pelage
