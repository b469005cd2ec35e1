#include "api/version.h"

#include <btzero_commit.h>

namespace btz {

const char* version() { return BTZERO_VERSION; }

const char* commit() { return BTZERO_COMMIT; }

std::string versionText(const std::string& program) {
  return program + " " BTZERO_VERSION "\ncommit " BTZERO_COMMIT;
}

}  // namespace btz
