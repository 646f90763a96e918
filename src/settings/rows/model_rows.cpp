#include "settings/rows/rows.h"

namespace pelage {

void addModelRows(Rows& rows, const Settings& defaults) {
  const ModelSettings& model = defaults.model;
  rows.flag("model.visible", model.visible,
            "Show the object; a hidden one has no fur or shadow, and touches nothing");
  rows.number("model.size", model.size, {0.001, 1000, "m"}, "Length of the model's longest side")
      .logSlider(0.05, 50);
  rows.choice("model.up", model.up, "y|z", "The axis that points up in the model's file").reloads();
  rows.flag(
      "model.centre", model.centre,
      "Centre the model over its position and stand it there; false puts its own origin there");
  rows.number("model.position", model.position, {-10'000, 10'000, "m"}, "Where the model stands")
      .slider(-20, 20);
  rows.number("model.rotation", model.rotation, {-3600, 3600, "degrees"},
              "Turn about X, then Z, then Y")
      .slider(-180, 180);
  rows.number("model.scale", model.scale, {-100, 100},
              "Stretch along each axis; a negative one mirrors")
      .slider(0.1, 4)
      .nonzero();
  rows.number("model.subdivisions", model.subdivisions, {1, 1024},
              "Cells along a built-in grid, or along cloth that sway.fit subdivides")
      .logSlider(1, 256)
      .reloads();

  rows.flag("model.guess", model.guess,
            "Hide collision hulls, LODs, floors and stray pieces, and place the body by its whole "
            "clip; false uses the whole file, as posed at time 0")
      .reloads();
  rows.text("model.hide", model.hide, "Parts or materials to leave out, separated by commas")
      .reloads();
  rows.text("model.show", model.show,
            "Parts or materials to show, overruling model.guess and model.hide")
      .reloads();

  rows.text("model.clip", model.clip,
            "Clip name or index, or none; empty plays the sequence, or else the first clip");
  rows.text("model.sequence", model.sequence, "Clips to play in turn, separated by commas");
  rows.number("model.speed", model.speed, {0, 20}, "Playing speed of the clip").slider(0, 3);
  rows.number("model.start", model.start, {0, 3600, "s"}, "How far into the clip time 0 is")
      .slider(0, 10);
  rows.number("model.blend", model.blend, {0, 10, "s"},
              "Cross-fade between the clips of a sequence")
      .slider(0, 2);
  rows.text("model.root_motion", model.rootMotion,
            "The root node, whose motion then carries on from loop to loop");
  rows.number("model.spin", model.spin, {-1440, 1440, "degrees/s"}, "Steady turn about Y")
      .slider(-360, 360);
  rows.number("model.bob", model.bob, {0, 10, "m"}, "Rise and fall about the position")
      .slider(0, 0.5);
  rows.number("model.bob_rate", model.bobRate, {0, 10, "Hz"}, "Rate of the rise and fall")
      .slider(0, 4);
  rows.allReshape("model");

  const SurfaceSettings& surface = defaults.surface;
  rows.choice("surface.kind", surface.kind, "solid|cloth|leaf|water", "Shading model of the mesh");
  rows.colour("surface.tint", surface.tint, "Multiplies the model's own colours");
  rows.path("surface.image", surface.image, "Image that replaces the base colour texture");
  rows.flag("surface.visible", surface.visible,
            "Draw the mesh; false leaves its fur alone in the picture");
  rows.flag("surface.shadow", surface.shadow, "The mesh casts a shadow");
  rows.flag("surface.collide", surface.collide, "The mesh pushes the fur of other objects aside")
      .reshapes();
}

}  // namespace pelage
