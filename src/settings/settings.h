#pragma once

#include "settings/fur_settings.h"
#include "settings/model_settings.h"
#include "settings/output_settings.h"
#include "settings/render_settings.h"
#include "settings/wind_settings.h"

namespace pelage {

// What each object may override.
struct ObjectSettings {
  ModelSettings model;
  SurfaceSettings surface;
  FurSettings fur;
  SwaySettings sway;

  bool operator==(const ObjectSettings&) const = default;
};

struct Settings : ObjectSettings {
  CameraSettings camera;
  SunSettings sun;
  SkySettings sky;
  GroundSettings ground;
  WindSettings wind;
  GrassSettings grass;
  RenderSettings render;
  ViewSettings view;
  RecordSettings record;
  ExportSettings exports;

  bool operator==(const Settings&) const = default;
};

// Degrees a second at which the camera circles its target.
inline double turntableRate(const Settings& settings) {
  const RecordSettings& record = settings.record;
  return settings.camera.turntable + (record.turntable ? 360.0 / record.duration : 0);
}

}  // namespace pelage
