#include "train/config/schema.h"

#include <map>

#include <yaml-cpp/yaml.h>

#include "base/machine.h"
#include "train/config/renamed_keys.h"
#include "train/config/settings.h"
#include "train/config/yaml_documents.h"

namespace btz {
namespace {

constexpr const char* kExtends = "extends";

std::string shownDefault(const Setting& setting) {
  if (setting.isDerived()) return "`auto`";
  const std::string text = std::get<const char*>(setting.byDefault);
  return text.empty() ? "empty" : '`' + text + '`';
}

/// The value, written so that readers of YAML 1.1, such as PyYAML, and of 1.2 agree on its type.
std::string yamlValue(const Field& field) {
  std::string text = field.text();
  if (field.kind == Field::Kind::Number) {
    // YAML 1.1 would read "1e-05" as text.
    const std::size_t exponent = text.find('e');
    if (exponent != std::string::npos && text.find('.') == std::string::npos)
      text.insert(exponent, ".0");
    return text;
  }
  constexpr std::array kOtherTypes{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
  const bool isPlainWord = field.kind == Field::Kind::Word && !text.empty() && text[0] >= 'a' &&
                           std::ranges::count(kOtherTypes, text) == 0;
  // Single quotes, since a backslash in double ones begins an escape.
  return isPlainWord || field.kind == Field::Kind::Switch
             ? text
             : '\'' + joined(split(text, '\''), "''") + '\'';
}

/// Assigns values to one config's settings. `place` is where a value was given, for messages.
class Reader {
 public:
  Reader(Config& config, Families families)
      : config_(config), settings_(settingsOf(config, families)) {
    for (const Setting& setting : settings_) {
      if (setting.isDerived()) continue;
      assign(setting.key, std::get<const char*>(setting.byDefault), "defaults");
    }
    config_.givenKeys.clear();
  }

  void read(const ConfigSource& source) {
    const YAML::Node map = mapOf(source);
    extending_.push_back(&source);
    for (const auto& entry : map) {
      if (currentKey(entry.first.Scalar()) != kExtends) continue;
      read(baseOf(source, entry.second, placeOf(source.origin, entry.first.Mark())));
      break;
    }
    extending_.pop_back();
    lines_.clear();
    readMap(map, "", source.origin);
  }

  void readOverride(std::string_view assignment, const std::string& flag = "--set") {
    const std::string place = flag + ' ' + inQuotes(assignment);
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) throw InputError("{}: it must be KEY=VALUE", place);
    assign(keyOf(assignment), assignment.substr(equals + 1), place);
  }

 private:
  static std::string placeOf(const std::string& origin, const YAML::Mark& mark) {
    return mark.is_null() ? origin : fmt::format("{}:{}", origin, mark.line + 1);
  }

  /// Null if the config is empty.
  static YAML::Node mapOf(const ConfigSource& source) {
    const auto& [yaml, origin, file] = source;
    for (int number = 1; const std::string& line : split(withPlainSpacing(yaml), '\n')) {
      if (line.find(kUndecodable) < line.find('#'))
        throw InputError("{}:{}: this line is not UTF-8: save the file as UTF-8", origin, number);
      ++number;
    }
    std::optional<YAML::Node> map;
    try {
      for (const YAML::Node& document : yamlDocuments(withPlainSpacing(yaml))) {
        if (document.IsNull()) continue;
        const std::string place = placeOf(origin, document.Mark());
        if (map)
          throw InputError("{}: a config is one YAML document, and a second begins here", place);
        if (!document.IsMap())
          throw InputError("{}: a config is made of lines of \"key: value\"", place);
        map.emplace(document);
      }
    } catch (const YAML::Exception& error) {
      throw InputError(
          "{}: this is not valid YAML: {}{}", placeOf(origin, error.mark), error.msg,
          yaml.find('\t') != std::string::npos ? " (indent with spaces, not tabs)" : "");
    }
    return map.value_or(YAML::Node());
  }

  /// The config that `source` extends. One that is no file can extend only a shipped one.
  [[nodiscard]] ConfigSource baseOf(const ConfigSource& source, const YAML::Node& value,
                                    const std::string& place) const {
    const std::string name(trimmed(value.Scalar()));
    if (name.empty()) throw InputError("{}: extends must name one file or shipped config", place);
    std::optional<ConfigSource> base = source.file ? std::nullopt : shippedConfig(name);
    if (!base)
      base = withOrigin(place,
                        [&] { return findConfig(name, source.file.value_or("").parent_path()); });

    std::vector<std::string> circle;
    for (const ConfigSource* earlier : extending_) {
      if (!circle.empty() || (base->file && areOneFile(earlier->file.value_or(""), *base->file)))
        circle.push_back(earlier->origin);
    }
    if (circle.empty()) return std::move(*base);
    throw InputError("{}: these configs extend each other in a circle: {} -> {}", place,
                     joined(circle, " -> "), circle[0]);
  }

  /// Descends only into sections that exist, so no nesting or alias can make it slow.
  void readMap(const YAML::Node& map, const std::string& prefix, const std::string& origin) {
    for (const auto& entry : map) {
      const std::string key = currentKey(prefix + entry.first.Scalar());
      const std::string place = placeOf(origin, entry.first.Mark());
      const YAML::Node& value = entry.second;
      if (isSection(key) && (value.IsMap() || value.IsNull())) {
        readMap(value, key + '.', origin);
        continue;
      }
      if (const auto [earlier, fresh] = lines_.emplace(key, entry.first.Mark().line + 1); !fresh) {
        throw InputError("{}: {} is given twice, here and on line {}", place, key, earlier->second);
      }
      if (key == kExtends) continue;
      const Setting& setting = find(key, place);
      if (!value.IsScalar()) {
        throw InputError("{}: {} must be {}, but has {}", place, key, setting.field.allowed,
                         value.IsNull() ? "no value" : "a list or keys under it");
      }
      assign(key, value.Scalar(), place);
    }
  }

  void assign(const std::string& key, std::string_view text, const std::string& place) {
    const Setting& setting = find(key, place);
    const Field& field = setting.field;
    if (setting.isDerived() && lowerCase(trimmed(text)) == "auto") {
      config_.givenKeys.erase(key);
      return;
    }
    config_.givenKeys.insert(key);
    if (withOrigin(place, [&] { return field.assign(trimmed(text)); })) return;
    const bool hasComma = text.find(',') != std::string_view::npos;
    throw InputError("{}: {} must be {}, not {}{}", place, key, field.allowed, inQuotes(text),
                     hasComma ? " (write numbers as 0.5 or 1_000_000, without commas)" : "");
  }

  [[nodiscard]] std::vector<std::string> keysIn(const std::string& section) const {
    std::vector<std::string> keys;
    for (const Setting& setting : settings_) {
      if (setting.key.starts_with(section + '.')) keys.push_back(setting.key);
    }
    return keys;
  }

  [[nodiscard]] bool isSection(const std::string& key) const { return !keysIn(key).empty(); }

  /// A key of the same name in another section, or else a key or a section that is spelled alike.
  [[nodiscard]] std::optional<std::string> suggestion(const std::string& unknown) const {
    const std::string ending = '.' + split(unknown, '.').back();
    std::vector<std::string> names{kExtends};
    for (const Setting& setting : settings_) {
      if (('.' + setting.key).ends_with(ending)) return setting.key;
      names.insert(names.end(), {setting.key, split(setting.key, '.').front()});
    }
    return likelyMeant(unknown, names);
  }

  [[nodiscard]] const Setting& find(const std::string& key, const std::string& place) const {
    const auto found = std::ranges::find(settings_, key, &Setting::key);
    if (found != settings_.end()) return *found;
    if (isSection(key)) {
      throw InputError("{}: {} takes no value of its own; its keys are {}", place, key,
                       joined(keysIn(key), ", "));
    }
    if (split(key, '.').back() == kExtends)
      throw InputError("{}: extends belongs in a config file, outside any section", place);
    const auto meant = suggestion(key);
    throw InputError("{}: unknown key {}{}", place, inQuotes(key),
                     meant ? fmt::format(" (did you mean \"{}\"?)", *meant) : "");
  }

  Config& config_;
  std::vector<Setting> settings_;
  /// Of the keys in the file that is being read.
  std::map<std::string, int> lines_;
  /// The configs that wait for the one that they extend.
  std::vector<const ConfigSource*> extending_;
};

}  // namespace

Config ConfigSchema::parse(const std::string& yaml, const std::string& origin,
                           std::span<const std::string> overrides) const {
  return parse(ConfigSource{.yaml = yaml, .origin = origin}, overrides);
}

Config ConfigSchema::parse(const ConfigSource& source,
                           std::span<const std::string> overrides) const {
  Config config;
  Reader reader(config, families_);
  reader.read(source);
  for (const std::string& assignment : overrides) reader.readOverride(assignment);
  if (config.threads == 0) config.givenKeys.erase("threads");
  if (config.inference.device == Device::Auto) config.givenKeys.erase("device");
  deriveWhatIsNotGiven(config);
  return config;
}

void ConfigSchema::deriveWhatIsNotGiven(Config& config) const {
  const auto derives = [&](const std::string& key) {
    if (config.givenKeys.contains(key)) return false;
    config.derivedKeys.insert(key);
    return true;
  };
  // The machine first, since the rest follows it.
  const Family& family = familyOf(config);
  if (derives("threads")) config.threads = availableCores();
  if (derives("device"))
    config.inference.device =
        chooseDevice_ && family.suitsGpu ? chooseDevice_(Device::Auto) : Device::Cpu;

  for (const Setting& setting : settingsOf(config, families_)) {
    if (!setting.isDerived() || !derives(setting.key)) continue;
    if (!setting.field.assign(std::get<DefaultRule>(setting.byDefault)(config, family)))
      throw std::logic_error(setting.key + " was derived out of its range");
  }
}

Config ConfigSchema::read(const fs::path& path, std::span<const std::string> overrides) const {
  return parse(configFile(path), overrides);
}

void ConfigSchema::requireValid(std::string_view assignment, const std::string& flag) const {
  Config unused;
  Reader(unused, families_).readOverride(assignment, flag);
}

void ConfigSchema::deriveForItsNet(Config& config) const {
  for (const Setting& setting : settingsOf(config, families_)) {
    if (setting.fixedForRun) config.givenKeys.insert(setting.key);
  }
  deriveWhatIsNotGiven(config);
}

std::map<std::string, std::string> ConfigSchema::values(Config config) const {
  std::map<std::string, std::string> all;
  for (const Setting& setting : settingsOf(config, families_))
    all[setting.key] = setting.field.text();
  return all;
}

std::string ConfigSchema::toYaml(Config config) const {
  std::string yaml;
  std::string section;
  for (const Setting& setting : settingsOf(config, families_)) {
    const std::vector<std::string> path = split(setting.key, '.');
    if (path.size() > 1 && path[0] != section) yaml += (section = path[0]) + ":\n";
    yaml += fmt::format("{}{}: {}\n", path.size() > 1 ? "  " : "", path.back(),
                        yamlValue(setting.field));
  }
  return yaml;
}

std::vector<ConfigSchema::Change> ConfigSchema::changes(Config before, Config after) const {
  const std::vector<Setting> old = settingsOf(before, families_);
  const std::vector<Setting> current = settingsOf(after, families_);
  std::vector<Change> found;
  for (std::size_t i = 0; i < old.size(); ++i) {
    Change change{.key = old[i].key,
                  .before = old[i].field.text(),
                  .after = current[i].field.text(),
                  .fixedForRun = old[i].fixedForRun,
                  .given = after.pins(old[i].key),
                  .isDerived = old[i].isDerived()};
    if (change.before != change.after) found.push_back(std::move(change));
  }
  return found;
}

void ConfigSchema::undo(const Change& change, Config& config) const {
  const std::vector<Setting> settings = settingsOf(config, families_);
  const auto setting = std::ranges::find(settings, change.key, &Setting::key);
  if (setting == settings.end() || !setting->field.assign(change.before)) {
    throw InputError("{} cannot be {} in this btzero", change.key, inQuotes(change.before));
  }
}

std::string ConfigSchema::reference() const {
  Config unused;
  std::string table = "| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n";
  for (const Setting& setting : settingsOf(unused, families_)) {
    table += fmt::format("| `{}` | {} | {} | {}{} |\n", setting.key, shownDefault(setting),
                         setting.field.allowed, setting.help,
                         setting.fixedForRun ? " Fixed for a run." : "");
  }
  return table;
}

}  // namespace btz
