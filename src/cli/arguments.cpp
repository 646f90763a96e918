#include "cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>

#include "core/text.h"
#include "core/words.h"
#include "settings/scene.h"

namespace pelage {
namespace {

constexpr const char* kExamples = R"(Examples:
  pelage fox.glb
  pelage render colossus --compare --duration 3 -o colossus.mp4
  pelage render fox.glb --set fur.preset=fox --set fur.count=200000 -o fox.png
  pelage export fox.glb -o fox.usda

`pelage COMMAND --help` describes a command, and `pelage settings` lists the keys of --set.)";

// "1920x1080" or "0:24"
std::optional<glm::ivec2> parsePair(std::string_view text, char separator) {
  glm::ivec2 pair;
  const char* end = text.data() + text.size();
  const auto first = std::from_chars(text.data(), end, pair.x);
  if (first.ec != std::errc() || first.ptr == end || *first.ptr != separator) return {};
  const auto second = std::from_chars(first.ptr + 1, end, pair.y);
  if (second.ec != std::errc() || second.ptr != end) return {};
  return pair;
}

// Adds options to one command. `read` gives false for text that is not of the option's form.
class OptionList {
 public:
  OptionList(CLI::App& command, Arguments& arguments) : command_(command), arguments_(arguments) {
    add("--set", "KEY=VALUE", "Change a setting; give it any number of times",
        [&arguments](const std::string& text) {
          arguments.assignments.push_back(text);
          return text.find('=') != std::string::npos;
        });
  }

  CLI::Option* add(const std::string& name, const char* form, const std::string& help,
                   const std::function<bool(const std::string&)>& read) {
    const auto readAll = [=](const CLI::results_t& texts) {
      for (const std::string& text : texts) {
        if (text.empty()) throw CLI::ValidationError(name + " is empty");
        if (read(text)) continue;
        throw CLI::ValidationError(fmt::format("{} takes {}, not \"{:.200}\"", name, form, text));
      }
      return true;
    };
    CLI::Option* option = command_.add_option(name, readAll, help)->type_name(form);
    return option->nonpositional() ? option->take_all() : option;
  }

  CLI::Option* text(const char* name, const char* form, std::string& field,
                    const std::string& help) {
    return add(name, form, help, [&field](const std::string& word) {
      field = word;
      return true;
    });
  }

  template <class Field>
  void number(const char* name, const char* form, Field& field, const char* help) {
    add(name, form, help, [&field](const std::string& word) {
      const std::optional<double> value = parseNumber(word);
      field = value.value_or(0);
      return value.has_value();
    });
  }

  CLI::Option* input() {
    return text("INPUT", "", arguments_.input,
                "A model (.glb, .gltf, .fbx, .obj), a groom (.abc, .hair, .tfx), a scene file "
                "(.toml), or a built-in scene: " +
                    alternatives(builtinScenes()));
  }

  void size(const char* help) {
    add("--size", "WIDTHxHEIGHT", help, [&size = arguments_.size](const std::string& word) {
      size = parsePair(lowerCase(word), 'x');
      return size.has_value();
    });
  }

  void output(const char* kinds) {
    RenderRequest& request = arguments_.request;
    text("-o,--output", "FILE", request.path, kinds)->required();
    number("--time", "SECONDS", request.time, "When the first frame is; 0 is the settled state");
    number("--duration", "SECONDS", request.duration, "Length of a video, sequence or loop");
    number("--fps", "NUMBER", arguments_.fps, "Frames a second (default record.fps: 30)");
    add("--frames", "A:B", "Only frames A to B-1 of the whole",
        [&request](const std::string& word) {
          const std::optional<glm::ivec2> range = parsePair(word, ':');
          if (range) request.frames = {range->x, range->y};
          return range.has_value();
        })
        ->take_last();
  }

  CLI::Option* flag(const char* name, bool& field, const char* help) {
    return command_.add_flag_callback(
        name, [&field] { field = true; }, help);
  }

  CLI::Option* json() { return flag("--json", arguments_.json, "Print JSON"); }

 private:
  CLI::App& command_;
  Arguments& arguments_;
};

void addCommands(CLI::App& app, Arguments& arguments) {
  const auto command = [&](const char* name, Command kind, const char* help) {
    CLI::App* added = app.add_subcommand(name, help);
    added->callback([&arguments, kind] { arguments.command = kind; });
    return OptionList(*added, arguments);
  };

  OptionList render = command("render", Command::Render, "Write a picture, a sequence or a video");
  render.input()->required();
  render.output(".png, .exr, f_%04d.png, .mp4, .webm or .gif");
  render.size("The whole picture's size (default record.width and record.height: 1920x1080)");
  render.flag("--compare", arguments.request.compare, "Still on the left, animated on the right");

  OptionList exporter =
      command("export", Command::Export, "Write the subject's strands or surface");
  exporter.input()->required();
  exporter.output(".hair, .usda, .glb or .obj; .png bakes the paint to maps");

  OptionList bench = command("bench", Command::Bench, "Time the frame and each of its passes");
  bench.input()->required();
  bench.size("The picture's size (default 1920x1080)");
  bench.text("--replay", "FILE", arguments.replay, "Apply recorded actions during the run");
  bench.json();

  OptionList info = command("info", Command::Info, "Describe the subject's model, or the GPU");
  CLI::Option* subject = info.input();
  info.flag("--gpu", arguments.gpu, "Describe the GPU and its driver, for a bug report")
      ->excludes(subject);
  info.json();

  OptionList settings = command("settings", Command::Settings, "List every key of --set");
  settings.flag("--markdown", arguments.markdown, "Print the reference page")
      ->excludes(settings.json());
}

// In `pelage rendr fox.glb`, "rendr" is taken for the window's INPUT.
void refuseMistypedCommand(const CLI::App& app, const std::vector<std::string>& input) {
  if (input.empty() || input[0].find_first_of("./") != std::string::npos) return;
  std::vector<std::string> words = builtinScenes();
  for (const CLI::App* command : app.get_subcommands({})) words.push_back(command->get_name());
  const std::string nearest = nearestWord(input[0], words);
  if (nearest == input[0]) return;
  throw UsageError(fmt::format("{:.200}: no such command. Did you mean {}? See `pelage --help`.",
                               input[0], nearest));
}

}  // namespace

Arguments parseArguments(std::vector<std::string> words) {
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  Arguments arguments;
  CLI::App app("Simulated strand fur and wind. With no command, opens the window.", "pelage");
  app.allow_windows_style_options(false);
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "pelage " PELAGE_VERSION);
  addCommands(app, arguments);
  app.footer(kExamples);

  OptionList window(app, arguments);
  const CLI::Option* windowInput = window.input();
  window.size("The window's size");
  window.text("--record-actions", "FILE", arguments.actionLog,
              "Keep what you do, for bench --replay");

  const auto usageError = [&](const std::string& cause) {
    const auto chosen = app.get_subcommands();
    const std::string command = chosen.empty() ? "" : chosen.front()->get_name() + " ";
    return UsageError(fmt::format("{}. See `pelage {}--help`.", cause, command));
  };
  try {
    std::reverse(words.begin(), words.end());  // as CLI11 takes them
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return {.command = Command::Print, .text = app.help()};
  } catch (const CLI::CallForVersion& version) {
    return {.command = Command::Print, .text = fmt::format("{}\n", version.what())};
  } catch (const CLI::ParseError& error) {
    if (!app.remaining().empty()) refuseMistypedCommand(app, windowInput->results());
    throw usageError(error.what());
  }
  if (arguments.command == Command::Info && !arguments.gpu &&
      app.get_subcommand("info")->count("INPUT") == 0) {
    throw usageError("INPUT is required");
  }
  if (arguments.command != Command::Window && windowInput->count() > 0) {
    throw usageError("The command must come before INPUT");
  }
  return arguments;
}

}  // namespace pelage
