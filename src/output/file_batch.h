#pragma once

#include <deque>
#include <string>

#include "core/atomic_file.h"

namespace pelage {

// The files of one export, which appear together or not at all. Close each once it is written.
class FileBatch {
 public:
  // The reference stays valid, and one other thread may write through it.
  AtomicFile& add(const std::string& path) { return files_.emplace_back(path); }

  void commit() {
    for (AtomicFile& file : files_) file.close();  // a full disk shows before anything is replaced
    for (AtomicFile& file : files_) file.commit();
  }

 private:
  std::deque<AtomicFile> files_;
};

}  // namespace pelage
