// Where names on the command line become nets and players, and LibTorch is wired in.
#pragma once

#include <optional>
#include <span>

#include "arena/player.h"
#include "nn/torch/nets.h"
#include "train/learner.h"

namespace btz {

Backend torchBackend(Device device);

struct LoadedNet {
  std::string name;
  Game game;
  std::shared_ptr<const Net> net;
};

/// From FILE, RUN or RUN@GENERATION. Throws InputError, naming the file.
LoadedNet loadNet(const std::string& name);

/// The game that the nets and the --game flag agree on, or Breakthrough. Throws InputError if they
/// do not agree.
Game chooseGame(std::span<const LoadedNet> nets, const std::optional<std::string>& flag);

/// The two kinds of searcher, each within `bytes` of memory.
PlayerFactory searcher(const Game& game, std::shared_ptr<const Net> net, std::size_t bytes,
                       const SearchOptions& options = {}, int threads = 1);
PlayerFactory baseline(const Game& game, std::size_t bytes);

}  // namespace btz
