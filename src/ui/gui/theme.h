#pragma once

#include <imgui.h>

namespace pelage {

// Near-neutral greys, so that the panels do not tint the eye's sense of the coat, and one accent.
namespace theme {
inline constexpr ImU32 kCanvas = IM_COL32(18, 19, 21, 255);
inline constexpr ImU32 kBar = IM_COL32(26, 27, 30, 255);
inline constexpr ImU32 kPanel = IM_COL32(33, 34, 38, 255);
inline constexpr ImU32 kOverlay = IM_COL32(26, 27, 30, 238);
inline constexpr ImU32 kField = IM_COL32(49, 51, 57, 255);
inline constexpr ImU32 kFieldHot = IM_COL32(63, 66, 73, 255);
inline constexpr ImU32 kLine = IM_COL32(56, 58, 64, 255);
inline constexpr ImU32 kText = IM_COL32(232, 230, 226, 255);
inline constexpr ImU32 kLabel = IM_COL32(190, 190, 190, 255);
inline constexpr ImU32 kFaint = IM_COL32(142, 144, 150, 255);
inline constexpr ImU32 kAccent = IM_COL32(236, 166, 84, 255);
inline constexpr ImU32 kAccentHot = IM_COL32(248, 188, 116, 255);
inline constexpr ImU32 kFill = IM_COL32(122, 90, 54, 255);
inline constexpr ImU32 kFillHot = IM_COL32(150, 108, 60, 255);
// Behind light lines in the view, so that they show on any coat.
inline constexpr ImU32 kOutline = IM_COL32(0, 0, 0, 110);
inline constexpr ImU32 kDanger = IM_COL32(240, 108, 96, 255);
inline constexpr ImU32 kGood = IM_COL32(132, 196, 140, 255);
}  // namespace theme

ImGuiStyle themeStyle(float scale);

}  // namespace pelage
