#pragma once

#include <chrono>
#include <string>

#include "cli/arguments.h"
#include "stage/assets.h"

namespace pelage {

// Each command gives what it has for standard output, so that a failure prints nothing there.
std::string settingsCommand(const Arguments& arguments);
std::string infoCommand(const Arguments& arguments);
std::string gpuCommand(const Arguments& arguments);
std::string benchCommand(const Arguments& arguments, std::chrono::steady_clock::time_point started);
void renderCommand(const Arguments& arguments);
void exportCommand(const Arguments& arguments);

void printWarnings(const Model& model);
void printWarnings(const Groom& groom);
SceneAssets loadAssetsWithWarnings(const Scene& scene);

}  // namespace pelage
