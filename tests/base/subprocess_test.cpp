#include "base/system/subprocess.h"

#include "tests/support/fixtures.h"

namespace btz {
namespace {

Deadline soon() { return {.at = now() + 20}; }

TEST(Subprocess, TalksInLinesAlsoThroughDevStdin) {
  Subprocess process("head -n 2 /dev/stdin; printf unfinished");
  process.writeLine("one\ntwo");
  EXPECT_EQ(process.readLine(soon()), "one");
  EXPECT_EQ(process.readLine(soon()), "two");
  EXPECT_EQ(process.readLine({}), std::nullopt);
  process.writeLine("to nobody");
}

TEST(Subprocess, SilenceEndsAtTheDeadline) {
  EXPECT_EQ(Subprocess("sleep 600").readLine({.at = now() + 0.1}), std::nullopt);
}

TEST(Subprocess, LinesWithoutEndDoNotOutlastTheDeadline) {
  Subprocess process("yes line");
  ASSERT_EQ(process.readLine(soon()), "line");
  const Deadline deadline{.at = now() + 0.1};
  while (const auto line = process.readLine(deadline)) ASSERT_EQ(line, "line");
  EXPECT_TRUE(deadline.reached());
}

TEST(Subprocess, ALongLineIsReadAndAnEndlessOneIsNot) {
  Subprocess process("head -c 500000 /dev/zero; echo; cat /dev/zero");
  EXPECT_EQ(process.readLine({}), std::string(500'000, '\0'));
  EXPECT_EQ(process.readLine({}), std::nullopt);
}

TEST(Subprocess, WhatItStartedEndsWithIt) {
  const TemporaryFolder folder;
  const std::string fifo = (folder / "fifo").string();
  auto parent = std::make_unique<Subprocess>(
      "mkfifo " + fifo + "; echo made; (echo open; sleep 600) >" + fifo + " & wait");
  ASSERT_EQ(parent->readLine(soon()), "made");
  Subprocess reader("cat " + fifo + "; echo closed");
  ASSERT_EQ(reader.readLine(soon()), "open");
  parent.reset();
  EXPECT_EQ(reader.readLine(soon()), "closed");
}

}  // namespace

}  // namespace btz
