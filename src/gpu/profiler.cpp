#include "gpu/profiler.h"

#include <algorithm>

#include "gpu/sync.h"

namespace pelage {

void Profiler::begin(std::string_view name) {
  if (depth_++ > 0 || !enabled_) return;
  auto found = std::ranges::find(passes_, name, &PassTime::name);
  if (found == passes_.end()) found = passes_.insert(found, {name});

  Frame& frame = ring_[current_];
  if (frame.used == frame.spans.size()) {
    GLuint id = 0;
    glCreateQueries(GL_TIME_ELAPSED, 1, &id);
    frame.spans.push_back({0, Handle(id, [](GLuint query) { glDeleteQueries(1, &query); })});
  }
  Span& span = frame.spans[frame.used];
  span.pass = found - passes_.begin();
  if (device().software) {
    glFinish();
    began_ = std::chrono::steady_clock::now();
  } else {
    glBeginQuery(GL_TIME_ELAPSED, span.query.id());
  }
}

void Profiler::end() {
  if (--depth_ > 0 || !enabled_) return;
  Frame& frame = ring_[current_];
  Span& span = frame.spans[frame.used++];
  if (device().software) {
    glFinish();
    const auto took = std::chrono::steady_clock::now() - began_;
    span.wallMs = std::chrono::duration<double, std::milli>(took).count();
  } else {
    glEndQuery(GL_TIME_ELAPSED);
  }
}

void Profiler::collect(Frame& frame) {
  if (!frame.ended) return;
  if (gpuLost()) frame.used = 0;  // its timers will never finish
  for (PassTime& pass : passes_) pass.lastMs = 0;
  for (const Span& span : std::span(frame.spans).first(frame.used)) {
    GLuint64 nanoseconds = 0;
    if (!device().software) glGetQueryObjectui64v(span.query.id(), GL_QUERY_RESULT, &nanoseconds);
    const double ms = span.wallMs + 1e-6 * static_cast<double>(nanoseconds);
    passes_[span.pass].lastMs += ms;
    passes_[span.pass].totalMs += ms;
  }
  frame.used = 0;
  frame.ended = false;
  ++frames_;
}

void Profiler::endFrame() {
  ring_[current_].ended = true;
  if (device().software) collect(ring_[current_]);
  current_ = (current_ + 1) % ring_.size();
  collect(ring_[current_]);
}

void Profiler::finish() {
  for (std::size_t i = 1; i < ring_.size(); ++i) collect(ring_[(current_ + i) % ring_.size()]);
}

void Profiler::reset() {
  finish();
  ring_[current_].used = 0;
  passes_.clear();
  frames_ = 0;
}

Pass::Pass(std::string_view name) {
  glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, static_cast<GLsizei>(name.size()), name.data());
  profiler().begin(name);
}

Pass::~Pass() {
  profiler().end();
  glPopDebugGroup();
}

}  // namespace pelage
