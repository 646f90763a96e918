#include "settings/rows/rows.h"

namespace pelage {

void addRenderRows(Rows& rows, const Settings& defaults) {
  const CameraSettings& camera = defaults.camera;
  rows.number("camera.position", camera.position, {-100'000, 100'000, "m"},
              "Where the camera is; auto frames the subject")
      .slider(-30, 30);
  rows.number("camera.target", camera.target, {-100'000, 100'000, "m"},
              "What it looks at; auto is the subject's centre")
      .slider(-30, 30);
  rows.number("camera.fov", camera.fov, {1, 150, "degrees"}, "Vertical field of view")
      .slider(10, 100);
  rows.number("camera.turntable", camera.turntable, {-1440, 1440, "degrees/s"},
              "Speed at which the camera circles its target")
      .slider(-90, 90);
  rows.flag("camera.follow", camera.follow, "Travel with the subject, as an automatic camera does");
  rows.number("camera.fstop", camera.fstop, {0.01, 128},
              "F-number, such as 2.8: lower blurs more; auto is no depth of field")
      .logSlider(0.1, 22);
  rows.number("camera.focus", camera.focus, {0.001, 100'000, "m"},
              "Focus distance; auto is the target's")
      .logSlider(0.1, 100);

  const SunSettings& sun = defaults.sun;
  rows.number("sun.azimuth", sun.azimuth, {-3600, 3600, "degrees"},
              "Where the sun stands, about +Y; 0 is +X and 270 is +Z")
      .slider(0, 360);
  rows.number("sun.elevation", sun.elevation, {-10, 90, "degrees"},
              "Height of the sun above the horizon");
  rows.number("sun.intensity", sun.intensity, {0, 100},
              "Strength of the sunlight; at 0, an environment's brightest light casts the shadows")
      .slider(0, 12);
  rows.colour("sun.colour", sun.colour, "Colour of the sunlight");
  rows.number("sun.softness", sun.softness, {0, 20, "degrees"},
              "Width of the sun's disc, which softens shadows");
  rows.flag("sun.shadows", sun.shadows, "Cast shadows");

  const SkySettings& sky = defaults.sky;
  rows.path("sky.environment", sky.environment,
            "An equirectangular .hdr or .exr that lights the scene; its centre faces +X")
      .oneOf("studio|overcast|sunset|night")
      .reloads();
  rows.number("sky.rotation", sky.rotation, {-3600, 3600, "degrees"},
              "Turns the environment about +Y")
      .slider(-180, 180);
  rows.choice(
      "sky.backdrop", sky.backdrop, "plain|studio|sky|blurred|auto",
      "The background; sky and blurred show the environment, and auto is sky when one is set");
  rows.colour("sky.colour", sky.colour, "Colour of the plain and studio backdrops");
  rows.number("sky.light", sky.light, {0, 20}, "Strength of the sky's or the environment's light")
      .slider(0, 4);
  rows.number("sky.haze", sky.haze, {0, 100, "1/km"}, "Optical depth of the air").slider(0, 20);
  rows.number("sky.clouds", sky.clouds, {0, 1}, "Share of the sky under cloud");

  const GroundSettings& ground = defaults.ground;
  rows.choice("ground.kind", ground.kind, "none|floor|meadow",
              "What lies at y = 0; fur stays above it")
      .reshapes();
  rows.number("ground.hills", ground.hills, {0, 30, "m"}, "Height of the meadow's hills");
  rows.number("ground.level", ground.level, {0, 500, "m"},
              "How far from the origin the meadow is flat, and takes footprints")
      .slider(0, 100);

  const RenderSettings& render = defaults.render;
  rows.choice("render.strands", render.strands, "auto|compute|ribbons|reference",
              "How strands are drawn; reference is ribbons at 256 samples a pixel, with no LOD");
  rows.number("render.msaa", render.msaa, {1, 16},
              "MSAA samples for meshes, near grass and ribbons")
      .slider(1, 8);
  rows.flag("render.transparent", render.transparent, "Leave out the background");
  rows.choice("render.look", render.look, "real|cel", "Realistic or cel shading");
  rows.number("render.exposure", render.exposure, {-10, 10, "stops"}, "Brightness of the picture")
      .slider(-4, 4);
  rows.choice("render.tone_map", render.toneMap, "filmic|none", "Tone mapping");
  rows.number("render.bloom", render.bloom, {0, 1}, "Glow around bright light").slider(0, 0.3);
  rows.number("render.shadow_size", render.shadowSize, {256, 8192, "texels"},
              "Side of a shadow map")
      .logSlider(256, 8192);
  rows.flag("render.cull", render.cull, "Skip what cannot be seen; this changes no pixel");

  const ViewSettings& view = defaults.view;
  rows.choice("view.fur", view.fur, "fur|vertices|roots|points|links|density|length|collider",
              "Show one stage of how the fur is made");
  rows.choice("view.sway", view.sway, "shaded|mask|normals",
              "Colour surfaces by their sway mask, or by their normals");
  rows.flag("view.wireframe", view.wireframe, "Show the edges of every triangle");
  rows.flag("view.bounds", view.bounds, "Show the box by which each object is culled");
  rows.flag("view.arrows", view.arrows, "Show the wind field as arrows");
}

}  // namespace pelage
