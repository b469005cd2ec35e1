#pragma once

#include <future>
#include <list>
#include <optional>
#include <span>

#include "apps/web/routes.h"
#include "base/embedded.h"
#include "base/task_thread.h"

struct event;
struct event_base;
struct evhttp;
struct evhttp_request;

namespace btz {

/// Serves the page and its routes on 127.0.0.1. One thread does all the talking, and each search
/// has another.
class Server {
 public:
  /// Port 0 is any; without one, it is the usual one if that is free. Throws InputError if the port
  /// is taken.
  Server(NetCatalog catalog, std::optional<int> port);

  [[nodiscard]] int port() const { return port_; }
  /// The URL to open in a browser.
  [[nodiscard]] std::string address() const;

  /// Answers requests until another thread calls `stop`.
  void run();
  void stop();

 private:
  template <class Thing>
  using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

  struct RunningSearch {
    evhttp_request* request;
    std::future<Reply> reply;
    std::unique_ptr<TaskThread> thread = std::make_unique<TaskThread>();
  };

  void answer(evhttp_request* request);
  void startSearch(const Route& route, evhttp_request* request);
  void sendFinishedSearches();

  NetCatalog catalog_;
  Owned<event_base> loop_;
  Owned<evhttp> http_;
  Owned<event> searchEnded_;
  int port_;
  /// Last, so that their threads end before what they use.
  std::list<RunningSearch> searches_;
};

/// The files of apps/web/page/.
std::span<const EmbeddedFile> pageFiles();

}  // namespace btz
