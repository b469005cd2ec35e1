#include "api/evaluate.h"
#include "base/io/csv.h"
#include "base/system/text_file.h"

namespace btz {
namespace {

/// Each column's name, and where the match's JSON has its value.
std::vector<std::pair<std::string, std::string>> columns() {
  std::vector<std::pair<std::string, std::string>> all{{"player", "/players/0"},
                                                       {"opponent", "/players/1"}};
  const auto add = [&](const std::string& prefix, const std::string& path, const char* names) {
    for (const std::string& name : words(names)) all.emplace_back(prefix + name, path + name);
  };
  constexpr const char* kScore = "games score score_low score_high";
  add("", "/", kScore);
  add("", "/", "elo elo_low elo_high wins draws losses");
  add("white_", "/as_white/", kScore);
  add("black_", "/as_black/", kScore);
  add("", "/", "forfeits repeated_games generation seconds game seed");
  all.insert(all.end(), {{"sprt", "/sprt/result"},
                         {"player_limits", "/limits/0"},
                         {"opponent_limits", "/limits/1"},
                         {"player_ms_per_move", "/ms_per_move/0"},
                         {"opponent_ms_per_move", "/ms_per_move/1"}});
  return all;
}

std::string cellOf(const Json& value) {
  if (value.is_null()) return {};
  if (value.is_string()) return decodeText(value.get<std::string>());
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  if (!value.is_object()) return jsonText(value);
  std::vector<std::string> settings;
  for (const auto& [key, number] : value.items()) settings.push_back(key + '=' + cellOf(number));
  return joined(settings, " ");
}

}  // namespace

std::string csvHeaderOfMatches() {
  std::vector<std::string> names;
  for (const auto& [name, path] : columns()) names.push_back(name);
  return csvLine(names);
}

std::string csvRow(const EvalResult& result) {
  const Json json = toJson(result);
  std::vector<std::string> cells;
  for (const auto& [name, path] : columns())
    cells.push_back(cellOf(json.value(Json::json_pointer(path), Json())));
  return csvLine(cells);
}

}  // namespace btz
