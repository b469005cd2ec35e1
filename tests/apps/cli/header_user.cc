// A bot author's program, in C++17. For each FEN on standard input, it prints the value and each
// legal move with its logit. With --speed, it prints the positions that it evaluates in a second.
#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "net.h"

namespace {

constexpr int kFiles = btzero_net::kFiles;
constexpr int kSquares = kFiles * btzero_net::kRanks;

std::string nameOf(int square) {
  return static_cast<char>('a' + square % kFiles) + std::to_string(square / kFiles + 1);
}

void printAnswer(const std::string& fen) {
  float policy[btzero_actions];
  const float value = btzero_evaluate(fen.c_str(), policy);
  std::cout << value;
  const int forward = fen.find(" w") != std::string::npos ? kFiles : -kFiles;
  for (int from = 0; from < kSquares && !std::isnan(value); ++from) {
    for (int to = from + forward - 1; to <= from + forward + 1; ++to) {
      if (to < 0 || to >= kSquares || to / kFiles != (from + forward + kFiles) / kFiles - 1)
        continue;
      const float logit = policy[btzero_action(from, to)];
      if (logit > -1e8F) std::cout << ' ' << nameOf(from) << nameOf(to) << ' ' << logit;
    }
  }
  std::cout << '\n';
}

void printSpeed(const std::vector<std::string>& fens) {
  using Clock = std::chrono::steady_clock;
  std::vector<const char*> texts;
  for (const std::string& fen : fens) texts.push_back(fen.c_str());
  const char* const* const end = texts.data() + texts.size();
  float policy[btzero_actions];
  float sum = btzero_evaluate(texts[0], policy);
  std::size_t count = 0;
  for (const auto until = Clock::now() + std::chrono::seconds(1); Clock::now() < until;
       count += texts.size()) {
    for (const char* const* fen = texts.data(); fen != end; ++fen)
      sum += btzero_evaluate(*fen, policy);
  }
  std::cout << (std::isnan(sum) ? 0 : count) << '\n';
}

}  // namespace

int main(int argc, char**) {
  std::vector<std::string> fens;
  for (std::string line; std::getline(std::cin, line);) fens.push_back(line);
  if (argc > 1) {
    printSpeed(fens);
  } else {
    for (const std::string& fen : fens) printAnswer(fen);
  }
}
