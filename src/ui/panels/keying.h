#pragma once

#include <string>

#include "ui/panels/workspace.h"

// What the panels, menus and keys do with time and keyframes.
namespace pelage {

// Seconds that the timeline spans: the recording and every keyframe, or with none, a longer clip.
double timelineSpan(const Workspace& workspace);
// Where the playhead stands. With no keyframes the clock runs on, and the playhead comes round.
double playheadTime(const Workspace& workspace);
// The time of the nearest frame of the recording.
float nearestFrame(const Workspace& workspace, double time);
// Once a frame: a scene with keyframes plays round and round.
void loopKeyedShot(Workspace& workspace);

// In order, those under a track's name, kCameraTracks, or with an empty `key`, all.
std::vector<float> keyframeTimes(const Scene& scene, const std::string& key);
// These pause. `way` is 1 or -1.
void stepFrame(Workspace& workspace, int way);
void jumpToKeyframe(Workspace& workspace, int way);

// Pauses, and keys a setting or the camera where the playhead stands.
void keyNow(Workspace& workspace, const std::string& key);
// Where the selected object is, or with none selected, the camera.
void keySelection(Workspace& workspace);

// The diamond that keys a setting. `name` is its place's.
inline constexpr float kKeyButtonLines = 0.8f;
void drawKeyButton(Workspace& workspace, const std::string& key, const std::string& name);
void drawDiamond(glm::vec2 centre, ImU32 colour, bool filled = true);

}  // namespace pelage
