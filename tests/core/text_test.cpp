#include <gtest/gtest.h>

#include <random>

#include "core/name_list.h"
#include "core/utf8.h"

namespace pelage {
namespace {

using Names = std::vector<std::string>;

std::string randomText(std::mt19937& random, std::string_view letters) {
  std::string text(random() % 6, ' ');
  for (char& letter : text) letter = letters[random() % letters.size()];
  return text;
}

TEST(NameLists, TakeCommasOrQuotes) {
  EXPECT_EQ(splitNames(" Body,, Big Tail "), (Names{"Body", "Big Tail"}));
  EXPECT_EQ(splitNames(R"(["a,b", 'c\d', "e\"f",])"), (Names{"a,b", "c\\d", "e\"f"}));
  EXPECT_EQ(splitNames("[LOD0], [LOD1]"), (Names{"[LOD0]", "[LOD1]"}));
  EXPECT_EQ(joinNames(Names{"Body", "Tail"}), "Body, Tail");
}

TEST(NameLists, APlainListFindsANameWithAComma) {
  const auto isName = [](std::string_view name) { return name == "a,b" || name == "c"; };
  EXPECT_EQ(splitNames("c, a,b, slip, c", isName), (Names{"c", "a,b", "slip", "c"}));
}

TEST(NameLists, AnyNamesReadBackAsTheyWereJoined) {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    Names names(random() % 4);
    for (std::string& name : names) name = randomText(random, "ab ,\"'\\[]");
    ASSERT_EQ(splitNames(joinNames(names)), names) << joinNames(names);
  }
}

TEST(Utf8, OnlyWellFormedTextPasses) {
  EXPECT_TRUE(isUtf8("aé毛🦊"));
  for (const char* bad :
       {"K\xF6rper", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE6\xAF"}) {
    EXPECT_FALSE(isUtf8(bad)) << escapeBytes(bad);
  }
}

TEST(Utf8, AnyBytesEscapeToTextAndBack) {
  EXPECT_EQ(escapeBytes("K\xF6rper 毛 5%"), "K%F6rper 毛 5%25");
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round) {
    const std::string bytes = randomText(random, "%4F\n毛🦊");
    ASSERT_TRUE(isUtf8(escapeBytes(bytes)));
    ASSERT_EQ(unescapeBytes(escapeBytes(bytes)), bytes);
  }
}

}  // namespace
}  // namespace pelage
