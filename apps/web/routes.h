#pragma once

#include <string_view>

#include <nlohmann/json.hpp>

#include "catalog/net_catalog.h"

namespace btz {

/// A question that the page can ask. Each request carries its whole game, so the server keeps none.
struct Route {
  const char* path;
  /// It may take seconds.
  bool searches;
  /// Throws InputError or nlohmann::json::exception for a bad request.
  nlohmann::json (*answer)(const nlohmann::json& request, const NetCatalog& catalog);
};

/// Null if there is none.
const Route* findRoute(std::string_view path);

/// An HTTP status, and JSON.
struct Reply {
  int status;
  std::string body;
};

Reply refusal(int status, const std::string& cause);

/// A bad request gets a refusal, not an exception.
Reply replyTo(const Route& route, std::string_view request, const NetCatalog& catalog);

}  // namespace btz
