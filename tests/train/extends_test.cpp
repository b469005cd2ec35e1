#include "tests/support/fixtures.h"

namespace btz {
namespace {

class Extends : public testing::Test {
 protected:
  fs::path write(const std::string& name, const std::string& yaml) {
    const fs::path path = folder_ / name;
    fs::create_directories(path.parent_path());
    writeAtomically(path, yaml);
    return path;
  }

  auto reading(const std::string& yaml) {
    return [path = write("mine.yaml", yaml)] { return testSchema().read(path); };
  }

  TemporaryFolder folder_;
};

TEST_F(Extends, EachFileLiesOverItsBaseWhichIsFoundBesideIt) {
  write("lab/first.yaml", "extends: 6x6\nseed: 3\nnet: {hidden: 8, value_hidden: 4}\n");
  write("lab/second.yaml", "seed: 4\nnet.hidden: auto\nextends: first.yaml\n");
  const Config config = reading("Extends: lab/second.yaml\r\nnet:\r\n  blocks: 5\r\n")();
  EXPECT_EQ(testSchema().values(config),
            testSchema().values(
                configWith({"game=breakthrough-6x6", "stop.seconds=60", "seed=4",
                            "exact.positions=200", "net.value_hidden=4", "net.blocks=5"})));
}

TEST_F(Extends, AFileGoesBeforeAShippedConfigButNotForAShippedOne) {
  write("quick.yaml", "extends: quick\nseed: 9\n");
  EXPECT_EQ(reading("extends: quick.yaml")().seed, 9U);
  EXPECT_EQ(reading("extends: quick.yaml")().stop.seconds, 60);
  EXPECT_EQ(reading("extends: 7x7")().seed, 1U);
}

TEST_F(Extends, AFaultIsNamedWithItsFileAndLine) {
  write("a.yaml", "seed: 1\n\nextends: ./mine.yaml\n");
  write("wrong.yaml", "\nsead: 1\n");
  EXPECT_THAT(reading("extends: a.yaml"), isRefused("a.yaml:3: these configs extend each other"));
  EXPECT_THAT(reading("extends: mine.yaml"), isRefused("mine.yaml:1: these configs extend"));
  EXPECT_THAT(reading("\nextends: gone.yaml"), isRefused("mine.yaml:2: \"gone.yaml\" is neither"));
  EXPECT_THAT(reading("\nextends: lab/gone.yaml"), isRefused("mine.yaml:2: cannot open"));
  EXPECT_THAT(reading("extends: wrong.yaml"), isRefused("wrong.yaml:2: unknown key"));
  EXPECT_THAT(reading("extends: [quick, 5x5]"), isRefused("mine.yaml:1: extends must name one"));
  EXPECT_THAT(reading("extends: quick\nextends: 5x5"), isRefused("given twice"));
  EXPECT_THAT(reading("extend: quick"), isRefused("did you mean \"extends\""));
  EXPECT_THAT(reading("net:\n  extends: quick"), isRefused("outside any section"));
  EXPECT_THAT([] { configWith({"extends=quick"}); }, isRefused("belongs in a config file"));
}

}  // namespace
}  // namespace btz
