#pragma once

#include <cstddef>
#include <functional>

namespace pelage {

// Calls work(begin, end) on all cores, for ranges of about `grain` that together cover 0 to
// `count`. An exception reaches the caller.
void parallelRanges(std::size_t count, std::size_t grain,
                    const std::function<void(std::size_t, std::size_t)>& work);

// Calls work(i) for each i below `count`. The default grain suits work of some nanoseconds each.
template <class Work>
void parallelFor(std::size_t count, const Work& work, std::size_t grain = 4096) {
  parallelRanges(count, grain, [&work](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) work(i);
  });
}

}  // namespace pelage
