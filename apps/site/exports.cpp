// What the page's worker calls. An answer lasts until the next call.
#include "apps/web/routes.h"
#include "catalog/shipped.h"
#include "nn/resnet/without_torch.h"

namespace btz {
namespace {

std::shared_ptr<const Net> makeSiteNet(const Model& model) {
  return makeNetWithoutTorch(model, "and a site plays only sparse and resnet");
}

std::optional<NetCatalog> siteCatalog;
std::string lastAnswer;

}  // namespace

/// A site has only the net that it was made with.
std::span<const EmbeddedFile> shippedModels() { return {}; }

/// The page calls the net by its file's name. Returns why it cannot be played, or nothing.
extern "C" const char* btzeroOpen(const char* file) {
  try {
    siteCatalog.emplace(file, makeSiteNet);
    lastAnswer.clear();
  } catch (const std::exception& error) {
    lastAnswer = error.what();
  }
  return lastAnswer.c_str();
}

/// Returns the three digits of the status, and then the body.
extern "C" const char* btzeroAsk(const char* path, const char* request) {
  const Route* route = findRoute(path);
  const Reply reply = route != nullptr && siteCatalog ? replyTo(*route, request, *siteCatalog)
                                                      : refusal(404, "there is no such route");
  lastAnswer = std::to_string(reply.status) + reply.body;
  return lastAnswer.c_str();
}

}  // namespace btz
