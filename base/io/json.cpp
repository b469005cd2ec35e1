#include "base/io/json.h"

#include "base/text.h"

namespace btz {

nlohmann::json parseJson(std::string_view text) { return nlohmann::json::parse(text); }

std::vector<nlohmann::json> parseJsonLines(std::string_view text) {
  std::vector<nlohmann::json> objects;
  for (const std::string_view line : split(text, '\n')) {
    nlohmann::json parsed = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
    if (parsed.is_object()) objects.push_back(std::move(parsed));
  }
  return objects;
}

std::vector<nlohmann::json> readJsonLines(const fs::path& path) {
  return parseJsonLines(contentOrNothing(path));
}

void appendJsonLine(const fs::path& path, const nlohmann::ordered_json& json) {
  std::string lines = contentOrNothing(path);
  if (!lines.empty() && !lines.ends_with('\n')) lines += '\n';
  writeAtomically(path, lines + jsonText(json) + '\n');
}

std::string jsonText(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string jsonText(const nlohmann::ordered_json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace btz
