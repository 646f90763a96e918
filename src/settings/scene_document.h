#pragma once

#include <cstdint>
#include <string>

#include "settings/scene.h"

namespace pelage {

// The file that a scene came from, and what it held when Pelage last read or wrote it. An editor or
// another window may write it at any time.
class SceneDocument {
 public:
  // With no file: a model or a built-in scene.
  SceneDocument() = default;
  // Make it before reading the scene, so that a write between the two counts as a change.
  // An INPUT that is no scene file gives a document with no file.
  explicit SceneDocument(const std::string& input);

  const std::string& path() const { return path_; }

  // Whether the file now holds something else. One that is missing has nothing to lose.
  bool changedOnDisk() const;
  // The same, but true only once for each write, and it reads the file only after one.
  bool takeChange();
  // Whatever the file holds counts as a change.
  void forget();

  // Writes the scene, and becomes the document of `path`. A file there that holds more than Pelage
  // would write back, such as comments or someone else's change, is first copied to a new name
  // beside it, which this returns.
  std::string save(const Scene& scene, const std::string& path);

 private:
  std::string path_;
  std::string text_;
  std::int64_t stamp_ = 0;
  bool written_ = false;  // text_ is Pelage's own
};

}  // namespace pelage
