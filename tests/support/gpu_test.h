#pragma once

#include <gtest/gtest.h>

#include <optional>

#include "gpu/context.h"
#include "gpu/device.h"

namespace pelage {

// Kept from test to test, so that shaders compile once, and closed before the driver unloads.
class SharedContext : public testing::Environment {
 public:
  inline static std::optional<Context> context;
  void TearDown() override { context.reset(); }
};
inline const testing::Environment* const kSharedContext =
    testing::AddGlobalTestEnvironment(new SharedContext);

// A test with a current GL context, which fails if the driver reports an error.
class GpuTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!SharedContext::context) SharedContext::context.emplace(true);
  }
  void TearDown() override {
    for (const std::string& error : takeGlErrors()) ADD_FAILURE() << error;
  }
};

}  // namespace pelage
