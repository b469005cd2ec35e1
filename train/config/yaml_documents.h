#pragma once

#include <string>
#include <vector>

#include <yaml-cpp/yaml.h>

namespace btz {

/// YAML::LoadAll, which left to itself never returns from a stray comma. Throws YAML::Exception.
std::vector<YAML::Node> yamlDocuments(const std::string& text);

}  // namespace btz
