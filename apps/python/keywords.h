#pragma once

#include "api/common/match_runner.h"
#include "base/thread_pool.h"

namespace btz {

/// A call's keyword arguments as text, so that they are checked as the command line's are.
class Keywords {
 public:
  explicit Keywords(std::map<std::string, std::string> given) : given_(std::move(given)) {}

  [[nodiscard]] std::optional<std::string> text(const std::string& name) const {
    const auto found = given_.find(name);
    return found != given_.end() ? std::optional(found->second) : std::nullopt;
  }

  template <class Number>
  [[nodiscard]] std::optional<Number> number(const std::string& name, Range range) const {
    const std::optional<std::string> given = text(name);
    return given ? std::optional(static_cast<Number>(range.require(name, *given))) : std::nullopt;
  }

  [[nodiscard]] std::optional<int> threads() const { return number<int>("threads", kThreadsRange); }

  [[nodiscard]] TimeControl timeControl() const {
    TimeControl control;
    for (const auto& [name, value] : given_) control.set(name, value);
    return control;
  }

 private:
  std::map<std::string, std::string> given_;
};

}  // namespace btz
