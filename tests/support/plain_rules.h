#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace btz {

/// Breakthrough and Dualthru, square by square and from White's side, sharing no code with core/.
class PlainGame {
 public:
  PlainGame(int width, int height, int rows, bool dualthru);

  [[nodiscard]] std::set<std::string> moves() const;
  void play(const std::string& move);
  /// 'P' or 'p'.
  [[nodiscard]] std::optional<char> winner() const;
  [[nodiscard]] std::string fen() const;

 private:
  [[nodiscard]] char at(int file, int rank) const;
  [[nodiscard]] char enemy() const { return mover_ == 'P' ? 'p' : 'P'; }
  [[nodiscard]] int forward() const { return mover_ == 'P' ? 1 : -1; }
  [[nodiscard]] std::optional<char> arrived() const;

  std::vector<std::string> ranks_;
  bool dualthru_;
  char mover_ = 'P';
  int movesLeft_ = 1;
  std::string frozen_ = "-";
};

}  // namespace btz
