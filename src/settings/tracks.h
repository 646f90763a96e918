#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "settings/scene.h"
#include "settings/setting.h"

// Edits of a scene's keyframes. A track is the list of them under one key.
namespace pelage {

// Keyframes closer than this are at one moment: it is half a step of the clock.
inline constexpr double kSameMoment = 0.5 / 60;  // s
inline constexpr double kLatestKeyframe = 1e6;   // s

// Stands for camera.position and camera.target together.
inline constexpr std::string_view kCameraTracks = "camera";
bool placesCamera(std::string_view key);
bool cameraKeyed(const Scene& scene);

// Whether keyframes of it would show.
bool takesKeyframes(const Setting& setting);
bool hasKeyframeAt(const std::vector<Keyframe>& track, double time);
// 0 with no keyframes.
float lastKeyframeTime(const Scene& scene);

// Keys the value that the setting has at `time`, on each object that the key goes to.
void addKeyframe(Scene& scene, const std::string& key, double time);

// For these, `key` is a setting's, or kCameraTracks, or empty for every track.
// A keyframe that was at `to` is replaced.
void moveKeyframes(Scene& scene, const std::string& key, double from, double to);
// A setting keeps the value of its last keyframe.
void removeKeyframes(Scene& scene, const std::string& key, double time);

}  // namespace pelage
