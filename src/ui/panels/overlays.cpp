#include "ui/panels/overlays.h"

#include <fmt/format.h>

#include <utility>

#include "gpu/profiler.h"
#include "ui/gui/widgets.h"

namespace pelage {
namespace {

void figureLine(std::string_view name, const std::string& figure, ImU32 colour = theme::kFaint) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  text(name, colour);
  ImGui::SameLine(right - ImGui::CalcTextSize(figure.c_str()).x);
  text(figure, theme::kLabel);
}

std::string msText(double ms) {
  return fmt::format("{:.{}f} ms", ms, ms < 10 ? 2 : 1);
}

ImU32 colourOf(Notices::Kind kind) {
  if (kind == Notices::Kind::Error) return theme::kDanger;
  return kind == Notices::Kind::Warning ? theme::kAccent : theme::kGood;
}

}  // namespace

void FrameTimes::add(double seconds) {
  constexpr double kReadingInterval = 0.5;  // s
  ms_.at(added_++ % ms_.size()) = static_cast<float>(1000 * seconds);
  sinceReading_ += seconds;
  ++framesSinceReading_;
  if (sinceReading_ < kReadingInterval && meanMs_ > 0) return;
  meanMs_ = 1000 * std::exchange(sinceReading_, 0) / std::exchange(framesSinceReading_, 0);
  counts_.reset();
  passMs_.clear();
  for (const PassTime& pass : profiler().passes()) passMs_.emplace_back(pass.name, pass.lastMs);
}

void FrameTimes::drawPasses(Session& session) {
  if (!counts_) counts_ = session.counts();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, -lines(0.1f)));
  for (const auto& [name, ms] : passMs_) figureLine(name, msText(ms));
  ImGui::Dummy({0, lines(0.5f)});
  figureLine("strands", grouped(counts_->strands));
  figureLine("drawn", grouped(counts_->strandsDrawn));
  if (counts_->bladesDrawn > 0) figureLine("blades", grouped(counts_->bladesDrawn));
  figureLine("GPU memory", fmt::format("{} MiB", gpuUsage().bytes >> 20U));
  ImGui::PopStyleVar();
}

void FrameTimes::draw(Workspace& workspace, const Area& view) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(lines(0.5f), lines(0.3f)));
  beginOverlay("times", view.at({1, 0}) + lines(0.5f) * glm::vec2(-1, 1), {1, 0}, lines(9));
  ImGui::PopStyleVar();
  figureLine(msText(meanMs_),
             fmt::format("{:.{}f} fps", 1000 / std::max(meanMs_, 0.1), meanMs_ > 100 ? 1 : 0),
             theme::kText);
  const std::size_t count = std::min(added_, ms_.size());
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
  ImGui::PlotLines("##plot", ms_.data(), static_cast<int>(count),
                   static_cast<int>(added_ % std::max<std::size_t>(count, 1)), nullptr, 0,
                   static_cast<float>(2.5 * meanMs_),
                   {ImGui::GetContentRegionAvail().x, lines(1.3f)});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (fold("Passes")) drawPasses(workspace.session);
  ImGui::End();
}

void drawSpinner() {
  ImGui::Dummy({lines(1), ImGui::GetFrameHeight()});
  const auto turn = static_cast<float>(std::fmod(6 * ImGui::GetTime(), 2 * glm::pi<double>()));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PathArcTo(toGui(Area::ofLastItem().centre()), lines(0.35f), turn, turn + 4.5f, 20);
  list.PathStroke(theme::kAccent, ImDrawFlags_None, lines(0.1f));
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
}

void drawActivity(Session& session, const Area& view) {
  const OutputTask& output = session.output();
  if (!output.busy() && !session.editor().loading()) return;
  beginOverlay("activity", view.at({0.5f, 0}) + glm::vec2(0, lines(0.5f)), {0.5f, 0},
               output.job() != nullptr ? lines(18) : 0);
  if (const Job* job = output.job()) {
    const float cancelWidth = lines(3.5f);
    text(job->progress().text(), theme::kText);
    ImGui::ProgressBar(job->progress().share, {-cancelWidth - lines(0.4f), 0}, "");
    ImGui::SameLine();
    if (button("Cancel##job", cancelWidth)) session.cancelRecording();
  } else if (const LiveTake* take = output.take()) {
    ImGui::AlignTextToFramePadding();
    text(fmt::format("Recording {:.0f} s", take->seconds()), theme::kDanger);
    ImGui::SameLine();
    const bool stop = accentButton("Stop and save");
    ImGui::SameLine();
    if (button("Cancel##job")) session.cancelRecording();
    if (stop) session.finishTake();
  } else {
    drawSpinner();
    text(output.busy() ? "Starting" : "Loading", theme::kText);
  }
  ImGui::End();
}

void drawNotices(Notices& notices, const Area& view) {
  constexpr std::size_t kLongest = 1200;  // bytes: a compiler's message can run to pages
  if (notices.all().empty()) return;
  const float width = std::min(lines(28), view.size().x - lines(1));
  beginOverlay("notices", view.at({0.5f, 1}) - glm::vec2(0, lines(0.5f)), {0.5f, 1}, width);
  std::optional<std::size_t> closed;
  for (std::size_t i = 0; i < notices.all().size(); ++i) {
    const Notices::Notice& notice = notices.all()[i];
    if (i > 0) ImGui::Separator();
    ImGui::SetCursorPosX(lines(1.1f));
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(width - lines(2));
    text(std::string_view(notice.text).substr(0, kLongest), theme::kText);
    ImGui::PopTextWrapPos();
    const Area words = Area::ofLastItem();
    ImGui::GetWindowDrawList()->AddRectFilled({words.min.x - lines(0.55f), words.min.y},
                                              {words.min.x - lines(0.4f), words.max.y},
                                              colourOf(notice.kind));
    ImGui::SameLine(width - lines(1.7f));
    ImGui::PushID(static_cast<int>(i));
    if (iconButton("close notice", icons::kClose, {})) closed = i;
    ImGui::PopID();
  }
  ImGui::End();
  if (closed) notices.close(*closed);
}

}  // namespace pelage
