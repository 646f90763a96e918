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

void printWarning(std::string_view text);
void printWarnings(const Model& model);
void printWarnings(const Groom& groom);
SceneAssets loadAssetsWithWarnings(const Scene& scene);

// Steps `job` to its end, showing progress if standard error is a terminal. Ctrl+C stops it.
// If it stops early, the message says how to carry on.
void runInTerminal(Job& job);

}  // namespace pelage
