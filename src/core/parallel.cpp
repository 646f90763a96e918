#include "core/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace pelage {

void parallelRanges(std::size_t count, std::size_t grain,
                    const std::function<void(std::size_t, std::size_t)>& work) {
  if (count <= grain) {
    work(0, count);
    return;
  }
  using Range = tbb::blocked_range<std::size_t>;
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(Range(0, count, grain),
                      [&](Range range) { work(range.begin(), range.end()); });
  });
}

}  // namespace pelage
