#include "settings/rows/rows.h"

namespace pelage {

void addOutputRows(Rows& rows, const Settings& defaults) {
  const ExportSettings& exports = defaults.exports;
  rows.choice("export.what", exports.what, "auto|strands|surface|loop|vat",
              "What to export; auto is the surface for .obj, and otherwise strands");
  rows.choice("export.shape", exports.shape, "drawn|simulated",
              "Strands as the sampled spline, or as their four simulated points");
}

}  // namespace pelage
