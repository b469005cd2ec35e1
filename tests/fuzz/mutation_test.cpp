#include "base/random.h"
#include "base/text.h"
#include "tests/fuzz/targets.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

std::string mutated(std::string text, Random& random) {
  static const std::vector<std::string> kSplices{
      "0", "-1",  "99999999999999999999", "1e308", " ", "\n", "/", "[", "{", "\"", "'", "&a ", "*a",
      ":", "\xff"};
  for (int edits = 1 + random.below(3); edits > 0; --edits) {
    const std::size_t at = random.below(text.size() + 1);
    const std::size_t length = random.below(8);
    switch (random.below(4)) {
      case 0:
        text.erase(at, length);
        break;
      case 1:
        text.replace(at, 1, 1, static_cast<char>(random.bits()));
        break;
      case 2:
        text.insert(at, text.substr(random.below(text.size() + 1), length));
        break;
      default:
        text.replace(at, length / 4, kSplices[random.below(kSplices.size())]);
    }
  }
  return text;
}

TEST(DamagedInput, EveryParserReadsItSoundlyOrRefusesIt) {
  constexpr int kCopies = 1500;
  for (const FuzzTarget& target : fuzzTargets()) {
    SCOPED_TRACE(target.name);
    for (const std::string& good : target.goodInputs) target.read(good);
    Random random(1);
    int refused = 0;
    for (int copy = 0; copy < kCopies; ++copy) {
      const std::string text = mutated(target.goodInputs[copy % target.goodInputs.size()], random);
      try {
        target.read(text);
      } catch (const InputError&) {
        ++refused;
      } catch (const std::exception& error) {
        FAIL() << error.what() << ", after " << testing::PrintToString(text);
      }
    }
    // Or the test would reach only half the code.
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(0), testing::Lt(kCopies)));
  }
}

}  // namespace
}  // namespace btz
