#pragma once

#include "output/export/writer.h"

namespace pelage {

class Stage;

struct TimeSpan {
  double from = 0, to = 0;  // s
};

// The subject's layers that export.layer asks for and that have strands at some time in the `job`,
// each with its share of export.count, for a `file` that covers part of that time.
std::vector<ExportGroup> planGroups(const Stage& stage, TimeSpan job, TimeSpan file);

// Cuts each group down to an even sample. A card or a tuft is a mean of strands, so that serves.
void sampleForGame(const Stage& stage, std::vector<ExportGroup>& groups);

}  // namespace pelage
