#pragma once

#include <string>
#include <vector>

#include "nn/family.h"

namespace btz {

struct NetChoice {
  /// Never a path, so that a request can name no file.
  std::string id;
  std::string label;
  std::string game;
};

/// The nets that someone may choose to play: the user's own with its snapshots, then the shipped
/// ones. Any number of threads may use it.
class NetCatalog {
 public:
  /// `own` names a net, or is "shipped". Throws InputError if it cannot be played.
  NetCatalog(std::string own, MakeNet makeNet);

  /// Read anew each time, since the run may be training.
  [[nodiscard]] std::vector<NetChoice> list() const;
  [[nodiscard]] std::shared_ptr<const Net> load(const NetChoice& choice) const;

 private:
  std::string own_;
  std::string ownGame_;
  MakeNet makeNet_;
};

}  // namespace btz
