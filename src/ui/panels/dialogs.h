#pragma once

#include <filesystem>

#include "ui/session/session.h"

namespace pelage {

// Shows the session's file request, if it has one.
class FileBrowser {
 public:
  void draw(Session& session);

 private:
  struct Entry {
    bool file = false;  // so that folders sort first
    std::string order;
    std::string name;

    auto operator<=>(const Entry&) const = default;
  };

  void enter(const std::filesystem::path& folder, const FileRequest& request);
  void drawPlaces(const Session& session, float height);
  bool drawEntries(const FileRequest& request, float height);
  std::optional<std::string> accept(const FileRequest& request);

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string name_;     // as typed: a name in the folder, or any path
  std::string problem_;  // with the folder or the name
  bool focusName_ = false;
};

// Shows the session's question, if it has one.
void drawQuestion(Session& session);

}  // namespace pelage
