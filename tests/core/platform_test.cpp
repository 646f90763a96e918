#include "core/platform.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <chrono>
#include <thread>

#include "core/files.h"
#include "core/platform/process.h"
#include "support/test_files.h"

namespace pelage {
namespace {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

// What the child prints, with the line ends that it meant.
std::string heardBy(Words words) {
  words.insert(words.begin(), {PELAGE_TEST_CHILD, "say"});
  std::string heard = Child(words).finish().errors;
  std::erase(heard, '\r');
  return heard;
}

TEST(Child, ArgumentsStayText) {
  const std::string awkward = "a b; $(echo c) %PATH% ^& 'd' \"e\" \\ 毛 ソ\\";
  EXPECT_EQ(heardBy({awkward, "", "*"}), awkward + "\n\n*\n");
}

RC_GTEST_PROP(Child, AnyMixOfQuotesSpacesAndBackslashesArrives, ()) {
  const auto word = rc::gen::container<std::string>(rc::gen::elementOf(std::string("\\\" \ta")));
  const Words words = *rc::gen::resize(12, rc::gen::container<Words>(word));
  std::string expected;
  for (const std::string& each : words) expected += each + "\n";
  RC_ASSERT(heardBy(words) == expected);
}

TEST(Child, ATalkativeChildDoesNotBlock) {
  Child child({PELAGE_TEST_CHILD, "copy"});
  EXPECT_TRUE(child.write(std::string(1U << 20U, 'x')) && child.write("end"));
  const Child::Result result = child.finish();
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(result.errors.ends_with("xend"));
  EXPECT_LT(result.errors.size(), 10'000U);
}

TEST(Child, ADeadChildFailsTheWrite) {
  Child child({PELAGE_TEST_CHILD, "fail"});
  EXPECT_FALSE(child.write(std::string(1U << 22U, 'x')));
  EXPECT_EQ(child.finish().status, 1);
}

TEST(Child, AMissingProgramIsNamed) {
  const auto start = [] { Child({"pelage-no-such-program"}); };
  EXPECT_THROW(start(), ProgramMissing);
  EXPECT_TRUE(mentions(errorFrom(start), {"pelage-no-such-program", "PATH"}));
}

TEST(Child, AnUnfinishedChildIsKilledAndNotWaitedFor) {
  const TempFolder folder;
  const std::string idFile = folder.path("id");
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  const auto inTime = [&] { return std::chrono::steady_clock::now() < deadline; };
  int id = 0;
  {
    const Child child({PELAGE_TEST_CHILD, "linger", idFile});
    while (!isFile(idFile) && inTime()) std::this_thread::sleep_for(5ms);
    id = std::stoi(readFile(idFile));
    EXPECT_TRUE(processAlive(id));
  }
  EXPECT_FALSE(processAlive(id));
  EXPECT_TRUE(inTime());
}

TEST(Platform, WindowsQuotingGuardsQuotesAndTrailingBackslashes) {
  EXPECT_EQ(quotedForWindows(""), R"("")");
  EXPECT_EQ(quotedForWindows(R"(C:\a b\)"), R"("C:\a b\\")");
  EXPECT_EQ(quotedForWindows(R"(a\"b"c)"), R"("a\\\"b\"c")");
}

}  // namespace
}  // namespace pelage
