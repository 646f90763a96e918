#pragma once

// Where toml++ is compiled from its headers, as for Windows, it would abort on some malformed text
// that it otherwise goes on to report.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <optional>
#include <string>
#include <string_view>

// What the reader, the writer and --set share of TOML.
namespace pelage {

// Errors name the file, the line and, for the usual slips, the cause.
toml::table parseToml(std::string_view text, const std::string& path);

// A value in the plain form that Setting::parse takes, so that there is one set of messages.
std::string textOfNode(const toml::node& node);

// The same for a value on its own, such as `200_000` or `[0, 1, 0]`. None unless it is valid TOML.
std::optional<std::string> textOfTomlValue(std::string_view value);

// The characters that `node`, which lies on one line, was read from.
std::string_view spellingOf(const toml::node& node, std::string_view text);

// TOML has no spelling for bytes that are not UTF-8, and a name or a path may hold some. Such text
// is written as { bytes = "K%F6rper" }.
std::string tomlString(const std::string& text);
bool holdsBytes(const toml::node& node);

}  // namespace pelage
