#include "cli/output.h"

#include <iostream>

#include <unistd.h>

#include "base/input_error.h"

namespace btz {

fs::path preparedOutput(const std::string& name) {
  const fs::path folder = fs::absolute(name).parent_path();
  std::error_code error;
  if (fs::exists(name, error) && !fs::is_regular_file(name, error)) {
    throw InputError("cannot write {}: it is no ordinary file", name);
  }
  fs::create_directories(folder, error);
  if (!error && ::access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error) throw InputError("cannot write {}: {}", name, error.message());
  return name;
}

Json orNull(std::optional<double> number) { return number ? Json(*number) : Json(); }

Json scoreJson(int wins, int games) {
  return {{"games", games}, {"score", games > 0 ? Json(1.0 * wins / games) : Json()}};
}

Json eloJson(const EloEstimate& estimate) {
  return {{"elo", orNull(estimate.elo)},
          {"elo_low", orNull(estimate.low)},
          {"elo_high", orNull(estimate.high)}};
}

Json winsInJson(Outlook outlook) {
  return outlook.decided() ? Json(static_cast<int>(outlook.verdict) * outlook.winnersMoves())
                           : Json();
}

std::string jsonText(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void printJson(const Json& json) { std::cout << jsonText(json) << '\n'; }

}  // namespace btz
