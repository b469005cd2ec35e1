#include "arena/player_spec.h"

#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(PlayerSpec, SettingsComeOffTheEndAndOtherCommasStay) {
  const PlayerSpec name(
      "engine:bot --x a,b=c,Nodes=1e3, clock=2+0.5,option.Move Overhead=9,name=bot");
  EXPECT_EQ(name.source, "engine:bot --x a,b=c");
  EXPECT_EQ(name.label, "bot");
  EXPECT_EQ(name.timeControl.text(), "1000 nodes a move, 2+0.5 s a game");
  EXPECT_THAT(name.options, testing::ElementsAre(testing::Pair("Move Overhead", "9")));
  EXPECT_TRUE(PlayerSpec("runs/a,b").timeControl.empty());
}

TEST(PlayerSpec, APathThatExistsKeepsWhatLooksLikeASetting) {
  const TemporaryFolder folder;
  const std::string plain = folder / "wide";
  const std::string odd = plain + ",depth=2";
  for (const std::string& path : {plain, odd}) fs::create_directory(path);
  EXPECT_EQ(PlayerSpec(odd).source, odd);
  EXPECT_TRUE(PlayerSpec(odd).timeControl.empty());
  EXPECT_EQ(PlayerSpec(odd + ",nodes=5").source, odd);
  EXPECT_EQ(PlayerSpec(odd + "@3,nodes=5").source, odd + "@3");
  EXPECT_EQ(PlayerSpec(plain + "@3,depth=2").source, plain + "@3");
  EXPECT_EQ(PlayerSpec(plain + "/,depth=2").timeControl.text(), "depth 2");
}

TEST(PlayerSpec, WhatLooksLikeASettingButIsNoneIsNamed) {
  const auto fault = [](const char* text) { return PlayerSpec(text).unknownSetting(); };
  for (const char* text : {"engine:bot,movtime=5", "engine:bot,Movetime:5,name=a"}) {
    EXPECT_THAT(fault(text), testing::Optional(testing::HasSubstr("did you mean movetime?")));
  }
  EXPECT_THAT(fault("engine:bot,hash=5"), testing::Optional(testing::HasSubstr("option.NAME=")));
  for (const char* text : {"engine:bot --x a,b", "engine:bot 'a,mode=1'", "engine:bot,depth=2"}) {
    EXPECT_EQ(fault(text), std::nullopt) << text;
  }
}

TEST(PlayerSpec, ALabelHasNoControlCharacters) {
  EXPECT_EQ(PlayerSpec("random,name=a\033[2J\x7f\u009b\u00e9\u00a9").label, "a?[2J??\u00e9\u00a9");
  EXPECT_EQ(PlayerSpec("engine:a\nb").label, "engine:a?b");
  EXPECT_EQ(PlayerSpec("engine:a\nb").source, "engine:a\nb");
}

TEST(PlayerSpec, ABadLimitIsRefused) {
  for (const auto& [text, cause] : {std::pair("a,depth=1.5", "depth must be a whole number"),
                                    std::pair("a,movetime=0", "movetime must be"),
                                    std::pair("a,clock=40/60", "SECONDS+INCREMENT"),
                                    std::pair("a,clock=1,movetime=1", "not both")}) {
    EXPECT_THAT([given = text] { return PlayerSpec(given); }, isRefused(cause));
  }
}

}  // namespace
}  // namespace btz
