#pragma once

#include <string>

namespace pelage {

enum class CompareLayout { Side, Wipe, Turns };
enum class VideoQuality { Draft, Good, Best };

// "record.*"
struct RecordSettings {
  int width = 1920, height = 1080;  // pixels
  float duration = 5;               // s
  float fps = 30;
  bool turntable = false;  // the camera circles once in the duration

  int samples = 1;    // exposures averaged into each frame
  float shutter = 0;  // share of a frame's time that they are spread over
  VideoQuality quality = VideoQuality::Good;

  CompareLayout layout = CompareLayout::Side;
  float wipe = 0.5f;  // share of the width that shows A
  // What each side changes: "key=value", separated by semicolons. With both empty, A is still.
  std::string a, b;
  bool labels = true;
  std::string labelA, labelB;  // empty describes the side
  std::string values;          // keys to show under each label, separated by commas

  bool operator==(const RecordSettings&) const = default;
};

enum class ExportWhat { Auto, Strands, Surface, Loop, Vat, Game };
enum class ExportStyle { Auto, Cards, Shells };
enum class ExportShape { Drawn, Simulated };
enum class ExportPose { Posed, Rest };
enum class ExportSpace { Model, Stage };

// "export.*"
struct ExportSettings {
  ExportWhat what = ExportWhat::Auto;
  ExportShape shape = ExportShape::Drawn;
  ExportPose pose = ExportPose::Posed;
  ExportSpace space = ExportSpace::Model;
  int count = 0;      // strands; 0 is all
  int segments = 0;   // of a drawn strand; 0 is automatic
  std::string layer;  // empty is all of them
  bool body = true;
  int mapSize = 2048;      // pixels along the side of a baked map
  int triangles = 60'000;  // that a game export's fur may add
  ExportStyle style = ExportStyle::Auto;
  float unit = 0;  // m in one of the model's units; 0 is what its file says

  bool operator==(const ExportSettings&) const = default;
};

}  // namespace pelage
