#include "core/platform.h"

#include <gtest/gtest.h>

#include "core/platform/process.h"

namespace pelage {
namespace {

TEST(Child, ArgumentsStayText) {
  const std::string awkward = "a b; $(echo c) 'd' \"e\" \\ 毛";
  Child child({"printf", "%s", awkward});
  const Child::Result result = child.finish();
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.errors, awkward);
}

TEST(Child, ATalkativeChildDoesNotBlock) {
  Child child({"cat"});
  EXPECT_TRUE(child.write(std::string(1U << 20U, 'x')) && child.write("end"));
  const Child::Result result = child.finish();
  EXPECT_TRUE(result.errors.ends_with("xend"));
  EXPECT_LT(result.errors.size(), 10'000U);
}

TEST(Child, O1_ADeadChildFailsTheWrite) {
  Child child({"false"});
  EXPECT_FALSE(child.write(std::string(1U << 22U, 'x')));
  EXPECT_EQ(child.finish().status, 1);
}

TEST(Child, O1_AMissingProgramIsNamed) {
  EXPECT_THROW(Child({"pelage-no-such-program"}), ProgramMissing);
}

TEST(Child, AnUnfinishedChildIsKilled) {
  const Child child({"sleep", "100000"});
}

TEST(Platform, WindowsQuotingGuardsQuotesAndTrailingBackslashes) {
  EXPECT_EQ(quotedForWindows(""), R"("")");
  EXPECT_EQ(quotedForWindows(R"(C:\a b\)"), R"("C:\a b\\")");
  EXPECT_EQ(quotedForWindows(R"(a\"b"c)"), R"("a\\\"b\"c")");
}

}  // namespace
}  // namespace pelage
