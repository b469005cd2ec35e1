#include "base/refuse.h"

#include "base/input_error.h"

namespace btz {

void throwInputError(const std::string& message) { throw InputError("{}", message); }

}  // namespace btz
