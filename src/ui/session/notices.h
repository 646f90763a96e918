#pragma once

#include <algorithm>
#include <exception>
#include <string>
#include <vector>

namespace pelage {

// The messages that float over the view. An error stays until it is closed.
class Notices {
 public:
  enum class Kind { News, Warning, Error };
  struct Notice {
    Kind kind = Kind::News;
    std::string text;
    double age = 0;  // s
  };

  void inform(const std::string& text) { add(Kind::News, text); }
  void warn(const std::string& text) { add(Kind::Warning, text); }
  void error(const std::string& text) { add(Kind::Error, text); }

  // Runs `work`, and shows what it throws. False if it threw.
  template <class Work>
  bool attempt(const Work& work) {
    try {
      work();
      return true;
    } catch (const std::bad_alloc&) {
      error("There is too little memory for that: lower fur.count, or close a program.");
    } catch (const std::exception& failure) {
      error(failure.what());
    }
    return false;
  }

  void advance(double seconds) {
    constexpr double kNewsLasts = 5;  // s
    constexpr double kWarningLasts = 12;
    for (Notice& notice : all_) notice.age += std::min(seconds, 1.);
    std::erase_if(all_, [](const Notice& notice) {
      return notice.kind != Kind::Error &&
             notice.age > (notice.kind == Kind::News ? kNewsLasts : kWarningLasts);
    });
  }

  void remove(const std::string& text) {
    std::erase_if(all_, [&](const Notice& notice) { return notice.text == text; });
  }
  void close(std::size_t index) { all_.erase(all_.begin() + static_cast<std::ptrdiff_t>(index)); }
  void clear() { all_.clear(); }
  const std::vector<Notice>& all() const { return all_; }

 private:
  void add(Kind kind, const std::string& text) {
    constexpr std::size_t kMost = 4;
    remove(text);
    if (all_.size() == kMost) all_.erase(all_.begin());
    all_.push_back({kind, text});
  }

  std::vector<Notice> all_;
};

}  // namespace pelage
