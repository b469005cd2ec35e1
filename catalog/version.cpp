#include "catalog/version.h"

#include <btzero_commit.h>

namespace btz {

const char* version() { return BTZERO_VERSION; }

const char* commit() { return BTZERO_COMMIT; }

const char* sourcesDigest() { return BTZERO_SOURCES_DIGEST; }

const char* gamesDigest() { return BTZERO_GAMES_DIGEST; }

std::string buildText() {
  const std::string games = gamesDigest();
  return BTZERO_COMMIT " " BTZERO_SOURCES_DIGEST + (games.empty() ? "" : ' ' + games);
}

std::string versionText(const std::string& program) {
  return program + " " BTZERO_VERSION "\ncommit " BTZERO_COMMIT;
}

}  // namespace btz
