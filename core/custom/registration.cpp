#include "core/custom/registration.h"

#include "base/input_error.h"
#include "base/text.h"

namespace btz {

std::vector<const Registration*>& Registration::list() {
  static std::vector<const Registration*> registrations;
  return registrations;
}

const CustomGame& Registration::game() const {
  try {
    return make_();
  } catch (const InputError& error) {
    throw InputError("the game {}: {}", inQuotes(spec_.name), error.what());
  }
}

}  // namespace btz
