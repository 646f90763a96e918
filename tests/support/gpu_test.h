#pragma once

#include <gtest/gtest.h>

#include "gpu/context.h"
#include "gpu/device.h"

namespace pelage {

// A test with a current GL context, which fails if the driver reports an error.
class GpuTest : public testing::Test {
 protected:
  void SetUp() override {
    // Kept to the end of the process, so that shaders compile once.
    [[maybe_unused]] static const Context* const context = new Context(true);
  }
  void TearDown() override {
    for (const std::string& error : takeGlErrors()) ADD_FAILURE() << error;
  }
};

}  // namespace pelage
