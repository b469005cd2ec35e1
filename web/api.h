#pragma once

#include <functional>

#include <nlohmann/json.hpp>

#include "core/evaluator.h"

namespace btz {

struct NetChoice {
  /// All that the page may say of it; never a path.
  std::string id;
  std::string label;
  std::string game;
};

/// The nets that the page may choose from. Both are called from many threads.
struct NetShelf {
  std::function<std::vector<NetChoice>()> list;
  std::function<std::shared_ptr<const Net>(const NetChoice&)> load;
};

/// A question that the page can ask. Each request carries its whole game, so the server keeps none.
struct Route {
  const char* path;
  /// It may take seconds.
  bool thinks;
  /// Throws InputError or nlohmann::json::exception for a bad request.
  nlohmann::json (*answer)(const nlohmann::json& request, const NetShelf& shelf);
};

std::span<const Route> routes();

}  // namespace btz
