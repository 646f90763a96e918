#include "settings/presets.h"
#include "settings/rows/rows.h"

namespace pelage {
namespace {

void addMapRows(Rows& rows, const std::string& key, const MapSource& map, const char* help) {
  rows.path(key.c_str(), map.path, help).oneOf("vertex");
  rows.choice((key + "_channel").c_str(), map.channel, "grey|red|green|blue|alpha",
              ("The channel of " + key + " to read").c_str())
      .reloads();
}

}  // namespace

void addFurRows(Rows& rows, const Settings& defaults) {
  std::vector<std::string> words = furPresets();
  words.insert(words.begin(), "none");
  rows.action(
      "fur.preset", words,
      "A ready-made coat, fitted to model.size and fur.count; other fur keys go on top of it");

  const FurSettings& fur = defaults.fur;
  rows.number("fur.count", fur.count, {0, 64'000'000}, "Number of strands, before any painting")
      .logSlider(0, 4'000'000)
      .main();
  rows.number("fur.length", fur.length, {0, 20, "m"}, "Length of a strand")
      .logSlider(0.002, 2)
      .main()
      .reshapes();
  rows.number("fur.width", fur.width, {0, 0.2, "m"}, "Width of a strand at its root")
      .logSlider(0.00005, 0.02)
      .main();
  rows.number("fur.gravity", fur.gravity, {-100, 100, "m/s²"}, "Downward pull on the strands")
      .slider(0, 40)
      .main()
      .reshapes();
  rows.number("fur.friction", fur.friction, {0, 1},
              "Air damping: 0 keeps swinging, 1 barely overshoots")
      .main();
  rows.number("fur.stiffness", fur.stiffness, {0, 1}, "How firmly a strand keeps its groomed shape")
      .main()
      .reshapes();

  rows.number("fur.length_variation", fur.lengthVariation, {0, 1},
              "Share of the length that a strand may lack")
      .reshapes();
  rows.number("fur.tip", fur.tip, {0, 1}, "Width at the tip, as a share of the root's");
  rows.number("fur.lean", fur.lean, {0, 85, "degrees"},
              "Lean from the skin's normal, along the comb")
      .reshapes();
  rows.number("fur.bend", fur.bend, {0, 90, "degrees"}, "Further lean by the tip").reshapes();
  rows.number("fur.scruff", fur.scruff, {0, 80, "degrees"}, "Lean in a random direction")
      .reshapes();
  rows.number("fur.clump", fur.clump, {0, 1}, "How far tips gather into small clumps").reshapes();
  rows.number("fur.clump_size", fur.clumpSize, {0.0001, 20, "m"}, "Distance between clumps")
      .logSlider(0.002, 0.5)
      .reshapes();
  rows.number("fur.tuft", fur.tuft, {0, 1}, "How far tips gather into large tufts").reshapes();
  rows.number("fur.tuft_size", fur.tuftSize, {0.0001, 20, "m"}, "Distance between tufts")
      .logSlider(0.005, 1.5)
      .reshapes();
  rows.number("fur.curl", fur.curl, {0, 0.5}, "Radius of a curl, as a share of the length")
      .reshapes();
  rows.number("fur.curl_turns", fur.curlTurns, {0, 8}, "Turns of the curl along a strand");
  rows.number("fur.frizz", fur.frizz, {0, 0.5}, "Random waviness, as a share of the length")
      .reshapes();
  rows.number("fur.guard", fur.guard, {0, 1}, "Share of strands that are guard hairs")
      .slider(0, 0.3)
      .reshapes();
  rows.number("fur.guard_length", fur.guardLength, {1, 3},
              "Length of a guard hair, in undercoat lengths")
      .reshapes();
  rows.number("fur.guard_width", fur.guardWidth, {1, 4},
              "Width of a guard hair, in undercoat widths");
  rows.number("fur.segments", fur.segments, {0, 64}, "Spline segments in a strand; 0 is automatic");
  rows.flag("fur.visible", fur.visible, "Simulate, draw and export this layer");
  rows.flag("fur.lod", fur.lod,
            "Simulate and draw fewer, wider strands where they are under a pixel wide");

  rows.number("fur.wind", fur.wind, {0, 10}, "How much of the wind the coat feels")
      .slider(0, 3)
      .reshapes();
  rows.flag("fur.collide", fur.collide, "Keep strands out of bodies and above the ground")
      .reshapes();

  rows.choice("fur.colouring", fur.colouring,
              "surface|gradient|melanin|surface-or-gradient|surface-or-melanin",
              "Take the colour from the model, from the root and tip colours, or from pigment; the "
              "last two take the model's if it has any");
  rows.colour("fur.root_colour", fur.rootColour, "Colour at the root, with gradient colouring");
  rows.colour("fur.tip_colour", fur.tipColour, "Colour at the tip, with gradient colouring");
  rows.number("fur.melanin", fur.melanin, {0, 1},
              "Pigment, from white to black, with melanin colouring");
  rows.number("fur.redness", fur.redness, {0, 1}, "Share of the pigment that is red");
  rows.number("fur.tip_lightness", fur.tipLightness, {0, 1},
              "How far surface and melanin colours bleach toward the tip");
  rows.ramp(
      "fur.ramp", fur.ramp,
      "Colour ramp from root to tip, laid over fur.colouring, which shows through clear stops");
  rows.number("fur.grey", fur.grey, {0, 1}, "Share of strands that are grey");
  rows.number("fur.strand_variation", fur.strandVariation, {0, 1},
              "Difference in shade between strands");
  rows.number("fur.clump_variation", fur.clumpVariation, {0, 1},
              "Difference in shade between clumps");
  rows.choice("fur.shading", fur.shading, "fibre|plain",
              "Shade strands as scattering fibres, or with a simple model");
  rows.number("fur.roughness", fur.roughness, {0.05, 1},
              "Longitudinal roughness: the spread of highlights along a strand");
  rows.number("fur.radial_roughness", fur.radialRoughness, {0.3, 1},
              "Azimuthal roughness: low is glassy hair, high is soft fur");
  rows.number("fur.shine", fur.shine, {0, 4}, "Strength of the highlights");
  rows.flag("fur.shadow", fur.shadow, "The coat shadows itself and the skin");

  const GroomSettings& groom = defaults.fur.groom;
  rows.number("fur.seed", groom.seed, {0, 2'147'483'647}, "Random seed of the roots")
      .slider(0, 100)
      .reloads();
  rows.choice("fur.scatter", groom.scatter, "barycentric|vertices",
              "Roots spread evenly by area, or one at each vertex")
      .reloads();
  rows.text("fur.parts", groom.parts,
            "Parts or materials that grow fur, separated by commas; empty is all")
      .reloads();
  rows.text("fur.bald", groom.bald, "Parts or materials that stay bald, separated by commas")
      .reloads();
  rows.flag("fur.covered", groom.covered,
            "Grow fur also on skin that is inside another part, or under a bald one")
      .reloads();
  addMapRows(rows, "fur.mask", groom.mask,
             "Image, or vertex colours: black is bald, white is full density and length");
  addMapRows(rows, "fur.density_map", groom.densityMap,
             "Image, or vertex colours, that scales the density");
  addMapRows(rows, "fur.length_map", groom.lengthMap,
             "Image, or vertex colours, that scales the length");
  addMapRows(rows, "fur.clump_map", groom.clumpMap,
             "Image, or vertex colours, that scales fur.clump and fur.tuft");
  rows.path("fur.comb_map", groom.combMap,
            "Flow map: red is +U, green is up the image, and 0.5 is no comb")
      .oneOf("vertex");
  rows.number("fur.comb", groom.comb, {-1, 1},
              "Direction of the coat with no comb map, in the model's axes with Y up; the default "
              "runs from head to tail")
      .reloads();
  rows.number(
          "fur.fit", groom.fit, {0, 1},
          "Shortens fur on thin parts and near eyes, and combs it along limbs; maps overrule it")
      .reloads();
  rows.flag("fur.start_bald", groom.startBald,
            "Grow fur only where the grow brush paints; fur.count is that of a full coat")
      .reloads();
  rows.flag("fur.regrow", groom.regrow,
            "Lets the grow brush fill skin that a map leaves bald; fur.count is then that of a "
            "full coat")
      .reloads();

  rows.number(
          "fur.points", groom.points, {4, 32},
          "Simulated points in a strand: over 4 is long hair; auto is 4, or a groom's own number")
      .reloads();
  rows.path("fur.groom", groom.file,
            "Curves to use as the strands: .abc, .hair, .tfx, or the lines of an OBJ or glTF file");
  rows.number("fur.groom_scale", groom.fileScale, {1e-6, 1e6},
              "Scale from the groom's units to the model's, such as 0.01 from cm to m")
      .logSlider(0.001, 1000)
      .reloads();
  rows.choice("fur.groom_up", groom.fileAxes, "model|y|z",
              "The groom's up axis, if it is not the model's")
      .reloads();
  rows.number("fur.children", groom.children, {0, 1000},
              "Further strands interpolated round each of the groom's curves")
      .slider(0, 50)
      .reloads();
}

}  // namespace pelage
