#include "tests/support/plain_rules.h"

#include <algorithm>
#include <sstream>

namespace btz {
namespace {

std::string nameOf(int file, int rank) {
  return static_cast<char>('a' + file) + std::to_string(rank + 1);
}

}  // namespace

PlainGame::PlainGame(int width, int height, int rows, bool dualthru)
    : ranks_(height, std::string(width, '.')), dualthru_(dualthru) {
  for (int row = 0; row < rows; ++row) {
    ranks_[row].assign(width, 'P');
    ranks_[height - 1 - row].assign(width, 'p');
  }
}

char PlainGame::at(int file, int rank) const {
  const bool onBoard =
      rank >= 0 && rank < std::ssize(ranks_) && file >= 0 && file < std::ssize(ranks_[0]);
  return onBoard ? ranks_[rank][file] : '#';
}

std::optional<char> PlainGame::arrived() const {
  const int needed = dualthru_ ? 2 : 1;
  if (std::ranges::count(ranks_.back(), 'P') >= needed) return 'P';
  if (std::ranges::count(ranks_.front(), 'p') >= needed) return 'p';
  return std::nullopt;
}

std::set<std::string> PlainGame::moves() const {
  std::set<std::string> found;
  if (arrived()) return found;
  for (int rank = 0; rank < std::ssize(ranks_); ++rank) {
    for (int file = 0; file < std::ssize(ranks_[0]); ++file) {
      if (at(file, rank) != mover_ || nameOf(file, rank) == frozen_) continue;
      for (const int side : {-1, 0, 1}) {
        const char there = at(file + side, rank + forward());
        if (there == '.' || (there == enemy() && side != 0)) {
          found.insert(nameOf(file, rank) + nameOf(file + side, rank + forward()));
        }
      }
    }
  }
  return found;
}

void PlainGame::play(const std::string& move) {
  char fromFile = 0;
  char toFile = 0;
  int fromRank = 0;
  int toRank = 0;
  std::istringstream(move) >> fromFile >> fromRank >> toFile >> toRank;
  const int file = toFile - 'a';
  const int rank = toRank - 1;
  ranks_[fromRank - 1][fromFile - 'a'] = '.';
  ranks_[rank][file] = mover_;
  frozen_ = '-';
  if (--movesLeft_ == 0) {
    mover_ = enemy();
    movesLeft_ = dualthru_ ? 2 : 1;
  } else if (at(file - 1, rank + forward()) == enemy() ||
             at(file + 1, rank + forward()) == enemy()) {
    frozen_ = nameOf(file, rank);
  }
}

std::optional<char> PlainGame::winner() const {
  if (arrived()) return arrived();
  return moves().empty() ? std::optional(enemy()) : std::nullopt;
}

std::string PlainGame::fen() const {
  std::string text;
  for (std::size_t rank = ranks_.size(); rank-- > 0;) text += ranks_[rank] + (rank > 0 ? "/" : " ");
  for (std::size_t run = text.find('.'); run != std::string::npos; run = text.find('.')) {
    const std::size_t length = text.find_first_not_of('.', run) - run;
    text.replace(run, length, std::to_string(length));
  }
  text += mover_ == 'P' ? 'w' : 'b';
  return dualthru_ ? text + ' ' + std::to_string(movesLeft_) + ' ' + frozen_ : text;
}

}  // namespace btz
