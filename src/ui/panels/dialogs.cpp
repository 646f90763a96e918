#include "ui/panels/dialogs.h"

#include <GLFW/glfw3.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/files.h"
#include "core/platform.h"
#include "core/text.h"
#include "ui/gui/gui.h"
#include "ui/gui/widgets.h"

namespace pelage {
namespace {

namespace fs = std::filesystem;

// False if it is not showing. It closes by itself once it is no longer `wanted`.
bool beginDialog(const char* id, bool wanted, glm::vec2 size) {
  const glm::vec2 screen = fromGui(ImGui::GetIO().DisplaySize);
  if (wanted && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  ImGui::SetNextWindowPos(toGui(0.5f * screen), ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize(toGui(glm::min(size, 0.95f * screen)));
  ImGui::PushStyleColor(ImGuiCol_PopupBg, theme::kPanel);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(lines(0.9f), lines(0.7f)));
  const bool shown = ImGui::BeginPopupModal(
      id, nullptr,
      ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (!shown || wanted) return shown;
  ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return false;
}

// Moves right, so that `count` buttons end the line, and returns their width.
float alignButtons(std::size_t count) {
  const float width = lines(5);
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float spare =
      ImGui::GetContentRegionAvail().x + gap - static_cast<float>(count) * (width + gap);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.f));
  return width;
}

// The key that opened a dialog must not answer it too.
bool dialogKey(int key) {
  return !ImGui::IsWindowAppearing() && keyPressed(key);
}

bool offers(const FileRequest& request, const std::string& name) {
  return std::ranges::count(request.extensions, extensionOf(name)) > 0;
}

}  // namespace

void drawQuestion(Session& session) {
  if (!beginDialog("question", session.question.has_value(), {lines(21), 0})) return;
  const Question question = session.question.value_or(Question());
  text(question.title, theme::kAccent);
  hint(question.text, theme::kText);
  ImGui::Dummy({0, lines(0.4f)});
  const float width = alignButtons(question.answers.size());
  const Question::Answer* given = dialogKey(GLFW_KEY_ESCAPE) ? &question.answers.back() : nullptr;
  for (const Question::Answer& answer : question.answers) {
    const bool pressed =
        (answer.usual ? accentButton : button)(answer.label.c_str(), width, {}, true);
    if (pressed || (answer.usual && dialogKey(GLFW_KEY_ENTER))) given = &answer;
    ImGui::SameLine();
  }
  if (given != nullptr) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  if (given == nullptr) return;
  session.question.reset();
  if (given->then) given->then();
}

void FileBrowser::enter(const fs::path& folder, const FileRequest& request) {
  folder_ = (folder / "").lexically_normal().parent_path();
  entries_.clear();
  std::error_code failure;
  for (fs::directory_iterator next(folder_, failure), end; next != end; next.increment(failure)) {
    const std::string name = utf8FromPath(next->path().filename());
    std::error_code unreadable;
    const bool file = !next->is_directory(unreadable);
    if (name.starts_with('.') || (file && !offers(request, name))) continue;
    entries_.push_back({file, lowerCase(name), name});
  }
  std::sort(entries_.begin(), entries_.end());
  problem_ = failure ? failure.message() : "";
  focusName_ = true;
}

void FileBrowser::drawPlaces(const Session& session, float height) {
  std::error_code none;
  std::vector<std::pair<std::string, fs::path>> places = {
      {"Home", pathFromUtf8(homeFolder())}, {"Working folder", fs::current_path(none)}};
  for (const std::string& file : session.preferences().recent) {
    const fs::path folder = pathFromUtf8(file).parent_path();
    const auto same = [&](const auto& place) { return place.second == folder; };
    if (std::ranges::none_of(places, same)) {
      places.emplace_back(utf8FromPath(folder.filename()), folder);
    }
  }
  ImGui::BeginChild("places", {lines(8), height}, 1);
  int id = 0;
  for (const auto& [name, folder] : places) {
    if (listItem(id++, name, folder == folder_, icons::kFolder))
      enter(folder, *session.fileRequest);
    tooltip(utf8FromPath(folder));
  }
  ImGui::EndChild();
}

bool FileBrowser::drawEntries(const FileRequest& request, float height) {
  bool chosen = false;
  std::optional<std::string> subfolder;
  ImGui::PushID(utf8FromPath(folder_).c_str());  // each folder scrolls on its own
  ImGui::BeginChild("entries", {0, height}, 1);
  if (entries_.empty()) hint("This folder has no files of this kind.");
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(entries_.size()));
  while (visible.Step()) {
    for (int i = visible.DisplayStart; i < visible.DisplayEnd; ++i) {
      const Entry& entry = entries_[i];
      listItem(i, entry.name, entry.name == name_, entry.file ? icons::kFile : icons::kFolder);
      if (!ImGui::IsItemClicked()) continue;
      const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      if (entry.file || request.newName.empty()) name_ = entry.name;
      if (twice && !entry.file) subfolder = entry.name;
      chosen = twice && entry.file;
    }
  }
  ImGui::EndChild();
  ImGui::PopID();
  if (subfolder && name_ == *subfolder) name_.clear();
  if (subfolder) enter(folder_ / pathFromUtf8(*subfolder), request);
  return chosen;
}

std::optional<std::string> FileBrowser::accept(const FileRequest& request) {
  focusName_ = true;
  if (name_.empty()) return {};
  const std::string typed = name_.starts_with("~/") ? homeFolder() + name_.substr(1) : name_;
  const fs::path path = (folder_ / pathFromUtf8(typed)).lexically_normal();
  std::error_code none;
  if (fs::is_directory(path, none)) {
    name_ = request.newName;
    enter(path, request);
    return {};
  }
  const bool writing = !request.newName.empty();
  if (writing ? !fs::is_directory(path.parent_path(), none) : !fs::exists(path, none)) {
    problem_ = writing ? "There is no such folder." : "There is no such file.";
    return {};
  }
  return utf8FromPath(path) + (writing && !offers(request, typed) ? request.extensions[0] : "");
}

void FileBrowser::draw(Session& session) {
  const bool fresh = !ImGui::IsPopupOpen("files");
  if (!beginDialog("files", session.fileRequest.has_value(), {lines(36), lines(24)})) return;
  const FileRequest request = session.fileRequest.value_or(FileRequest());
  if (fresh) {
    name_ = request.newName;
    enter(pathFromUtf8(session.folder), request);
  }
  text(request.title, theme::kAccent);
  if (iconButton("up", icons::kUp, "The folder above")) enter(folder_.parent_path(), request);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (const auto typed = textField("folder", utf8FromPath(folder_))) {
    enter(folder_ / pathFromUtf8(*typed), request);
  }
  const float height = -2 * ImGui::GetFrameHeightWithSpacing() - lines(0.3f);
  drawPlaces(session, height);
  ImGui::SameLine();
  bool chosen = drawEntries(request, height);

  if (!ImGui::IsAnyItemActive() && std::exchange(focusName_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  liveText("file name", name_, "A name, or a whole path", ImGuiInputTextFlags_AutoSelectAll);
  chosen = chosen || (dialogKey(GLFW_KEY_ENTER) && !focusName_);
  ImGui::Dummy({0, lines(0.1f)});
  ImGui::AlignTextToFramePadding();
  text(problem_.empty() ? fmt::format("{}", fmt::join(request.extensions, "  ")) : problem_,
       problem_.empty() ? theme::kFaint : theme::kDanger);
  ImGui::SameLine();
  const float width = alignButtons(2);
  chosen = accentButton(request.newName.empty() ? "Open" : "Save", width) || chosen;
  ImGui::SameLine();
  const bool cancelled = button("Cancel", width) || dialogKey(GLFW_KEY_ESCAPE);

  const std::optional<std::string> path = chosen ? accept(request) : std::nullopt;
  if (path || cancelled) {
    ImGui::CloseCurrentPopup();
    session.fileRequest.reset();
  }
  ImGui::EndPopup();
  if (!path) return;
  session.folder = utf8FromPath(pathFromUtf8(*path).parent_path());
  request.then(*path);
}

}  // namespace pelage
