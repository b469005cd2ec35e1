#pragma once

#include "arena/external_player.h"
#include "arena/players/players.h"

namespace btz {

/// The limits that a user sets on one player's thinking.
struct TimeControl {
  Limits limits;
  std::optional<GameClock> clock;

  /// `key` is nodes, depth, movetime or clock; false for any other. Throws InputError.
  bool set(const std::string& key, const std::string& value);
  [[nodiscard]] bool empty() const;
  /// "10 ms a move".
  [[nodiscard]] std::string text() const;
};

/// A player as a user names it: SOURCE[,KEY=VALUE]..., as in "baseline,depth=4". A path that
/// exists is a source, whatever it looks like.
struct PlayerSpec {
  static constexpr std::string_view kEnginePrefix = "engine:";
  static constexpr std::string_view kPolicyPrefix = "policy:";

  /// Throws InputError.
  explicit PlayerSpec(const std::string& text);

  [[nodiscard]] bool isExternalEngine() const { return source.starts_with(kEnginePrefix); }

  /// False for the players that are no net.
  [[nodiscard]] bool mayBeNet() const {
    return !isExternalEngine() && source != "baseline" && source != "rollouts" &&
           source != "random";
  }

  /// If `source` ends in what looks like a setting: a message that says it is none, and what is.
  [[nodiscard]] std::optional<std::string> unknownSetting() const;

  /// Without `kPolicyPrefix`.
  std::string source;
  /// Set for a net's policy alone, and only for that.
  std::optional<double> temperature;
  /// What to call it in results, without control characters.
  std::string label;
  /// The label was given by "name=".
  bool named = false;
  TimeControl timeControl;
  /// As on the page of `play`.
  std::optional<int> level;
  OptionList options;

 private:
  /// Takes the settings off the end of `source`.
  void readSettings();
};

}  // namespace btz
