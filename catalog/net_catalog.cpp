#include "catalog/net_catalog.h"

#include <fmt/format.h>

#include "catalog/nets.h"
#include "storage/layout/run_layout.h"

namespace btz {
namespace {

std::vector<NetChoice> choicesIn(const std::string& name, const std::string& game) {
  const bool isRun = fs::is_directory(name);
  const std::string label = fs::weakly_canonical(name).filename().string();
  std::vector<NetChoice> choices{{"own", isRun ? label + ", best net" : label, game}};
  if (!isRun) return choices;
  const std::vector<std::uint64_t> generations = generationsIn(RunLayout{name}.snapshots());
  for (auto index = generations.size(); index-- > 0;) {
    choices.push_back({fmt::format("@{}", generations[index]),
                       fmt::format("{}, generation {}", label, generations[index]), game});
  }
  return choices;
}

}  // namespace

NetCatalog::NetCatalog(std::string own, MakeNet makeNet)
    : own_(std::move(own)), makeNet_(std::move(makeNet)) {
  const NamedModels models({&own_, 1}, {});
  ownGame_ = models.game().name();
  std::ignore = models.net(own_, makeNet_);
}

std::vector<NetChoice> NetCatalog::list() const {
  std::vector<NetChoice> choices;
  if (own_ != kShippedName) choices = choicesIn(own_, ownGame_);
  for (const std::string& game : shippedGames())
    choices.push_back({kShippedName, "The shipped net", game});
  return choices;
}

std::shared_ptr<const Net> NetCatalog::load(const NetChoice& choice) const {
  std::string name = kShippedName;
  if (choice.id != kShippedName) name = choice.id == "own" ? own_ : own_ + choice.id;
  return NamedModels({&name, 1}, choice.game).net(name, makeNet_);
}

}  // namespace btz
