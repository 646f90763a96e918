#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pelage {

// Lists of parts, materials or clips, as settings hold them. `Body, Tail` is the plain form.
// `["a,b", 'c']`, with TOML's quotes, can hold any name.

// Given `isName`, plain items that are no names, but make one together with the commas between
// them, are that name: `a,b` finds a part called "a,b".
std::vector<std::string> splitNames(std::string_view list,
                                    const std::function<bool(std::string_view)>& isName = {});

// In the plain form where that reads back the same.
std::string joinNames(std::span<const std::string> names);

}  // namespace pelage
