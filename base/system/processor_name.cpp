#include "base/system/processor_name.h"

#include <uv.h>

#include "base/text.h"

namespace btz {

std::string processorName() {
  uv_cpu_info_t* cores = nullptr;
  int count = 0;
  if (uv_cpu_info(&cores, &count) != 0) return "unknown";
  std::string name(count > 0 ? trimmed(cores[0].model) : "unknown");
  uv_free_cpu_info(cores, count);
  return name;
}

}  // namespace btz
