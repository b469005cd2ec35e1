#include "apps/server/server.h"

#include <csignal>

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/thread.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "base/input_error.h"
#include "base/system/log.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kUsualPort = 8064;
constexpr int kMaxRequestBytes = 1 << 20;
constexpr int kMaxHeaderBytes = 64 << 10;
constexpr std::size_t kMostSearches = 6;
/// A connection that is silent for so long is closed.
constexpr int kSilentSeconds = 3;

std::optional<std::string> headerOf(evhttp_request* request, const char* name) {
  const char* value = evhttp_find_header(evhttp_request_get_input_headers(request), name);
  return value != nullptr ? std::optional(value) : std::nullopt;
}

std::string bodyOf(evhttp_request* request) {
  evbuffer* input = evhttp_request_get_input_buffer(request);
  std::string body(evbuffer_get_length(input), '\0');
  evbuffer_remove(input, body.data(), body.size());
  return body;
}

void send(evhttp_request* request, const Reply& reply, const char* type = "application/json") {
  for (const auto& [name, value] :
       {std::pair("Content-Type", type),
        std::pair("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"),
        std::pair("X-Content-Type-Options", "nosniff"), std::pair("Cache-Control", "no-store"),
        // The body of a GET is never read, and must not pass for the next request.
        std::pair("Connection", "close")}) {
    evhttp_add_header(evhttp_request_get_output_headers(request), name, value);
  }
  if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD)
    evbuffer_add(evhttp_request_get_output_buffer(request), reply.body.data(), reply.body.size());
  evhttp_send_reply(request, reply.status, nullptr, nullptr);
}

/// A site that the user visits can make the browser call us, also by a name of its own that it
/// points here. The port may be any, since a tunnel changes it.
bool isOwnPage(evhttp_request* request) {
  const std::string host = lowerCase(headerOf(request, "Host").value_or(""));
  const std::vector<std::string> parts = split(host, ':');
  const bool local = (parts[0] == kLoopback || parts[0] == "localhost") &&
                     (parts.size() == 1 || (parts.size() == 2 && parseInteger(parts[1])));
  return local && headerOf(request, "Origin").value_or("http://" + host) == "http://" + host;
}

void sendFile(evhttp_request* request, const std::string& path) {
  static const std::map<std::string, const char*> kTypes{{"html", "text/html; charset=utf-8"},
                                                         {"css", "text/css"},
                                                         {"js", "text/javascript"},
                                                         {"svg", "image/svg+xml"}};
  const std::string name = path.size() < 2 ? "index.html" : path.substr(1);
  const auto files = pageFiles();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (file == files.end()) {
    send(request, refusal(404, "there is no such page"));
  } else {
    send(request, {.status = 200, .body = std::string(file->bytes)},
         kTypes.at(split(name, '.').back()));
  }
}

event_base* newLoop() {
  // A browser may hang up before it has its answer.
  std::signal(SIGPIPE, SIG_IGN);
  event_set_log_callback(
      [](int /*severity*/, const char* text) { logMessage(LogLevel::Debug, text); });
  event_base* loop = evthread_use_pthreads() == 0 ? event_base_new() : nullptr;
  if (loop == nullptr) throw std::runtime_error("cannot start the server");
  return loop;
}

int takePort(evhttp* http, std::optional<int> port) {
  const int wanted = port.value_or(kUsualPort);
  evhttp_bound_socket* bound = evhttp_bind_socket_with_handle(http, kLoopback, wanted);
  if (bound == nullptr && port.value_or(0) != 0)
    throw InputError("port {} is taken or not allowed; --port 0 takes any", wanted);
  if (bound == nullptr) bound = evhttp_bind_socket_with_handle(http, kLoopback, 0);
  sockaddr_in address{};
  socklen_t size = sizeof address;
  if (bound == nullptr || ::getsockname(evhttp_bound_socket_get_fd(bound),
                                        reinterpret_cast<sockaddr*>(&address), &size) != 0)
    throw std::runtime_error("cannot listen on 127.0.0.1");
  return ntohs(address.sin_port);
}

}  // namespace

Server::Server(NetCatalog catalog, std::optional<int> port)
    : catalog_(std::move(catalog)),
      loop_(newLoop(), event_base_free),
      http_(evhttp_new(loop_.get()), evhttp_free),
      searchEnded_(event_new(
                       loop_.get(), -1, 0,
                       [](evutil_socket_t /*none*/, short /*what*/, void* server) {
                         static_cast<Server*>(server)->sendFinishedSearches();
                       },
                       this),
                   event_free),
      port_(takePort(http_.get(), port)) {
  evhttp* http = http_.get();
  evhttp_set_allowed_methods(http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD | EVHTTP_REQ_POST);
  evhttp_set_max_body_size(http, kMaxRequestBytes);
  evhttp_set_max_headers_size(http, kMaxHeaderBytes);
  // Otherwise a client that is still sending too large a body would never see why it is refused.
  evhttp_set_flags(http, EVHTTP_SERVER_LINGERING_CLOSE);
  evhttp_set_timeout(http, kSilentSeconds);
  evhttp_set_gencb(
      http,
      [](evhttp_request* request, void* server) { static_cast<Server*>(server)->answer(request); },
      this);
}

std::string Server::address() const { return fmt::format("http://{}:{}/", kLoopback, port_); }

void Server::run() {
  if (event_base_dispatch(loop_.get()) < 0)
    throw std::runtime_error("the server stopped listening");
}

void Server::stop() { event_base_loopexit(loop_.get(), nullptr); }

void Server::answer(evhttp_request* request) {
  const char* named = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
  const std::string path = named != nullptr ? named : "";
  const Route* route = findRoute(path);
  if (!isOwnPage(request)) {
    send(request, refusal(403, "this server only answers its own page"));
  } else if (headerOf(request, "Content-Encoding")) {
    send(request, refusal(411, "a request must be plain, and state its length"));
  } else if (evhttp_request_get_command(request) != EVHTTP_REQ_POST) {
    sendFile(request, path);
  } else if (route == nullptr) {
    send(request, refusal(404, "there is no such route"));
  } else if (!route->searches) {
    send(request, replyTo(*route, bodyOf(request), catalog_));
  } else if (searches_.size() < kMostSearches) {
    startSearch(*route, request);
  } else {
    send(request, refusal(503, "the server is busy"));
  }
}

void Server::startSearch(const Route& route, evhttp_request* request) {
  const auto reply = std::make_shared<std::promise<Reply>>();
  RunningSearch search{.request = request, .reply = reply->get_future()};
  search.thread->start([this, &route, body = bodyOf(request), reply] {
    reply->set_value(replyTo(route, body, catalog_));
    event_active(searchEnded_.get(), 0, 0);
  });
  searches_.push_back(std::move(search));
}

void Server::sendFinishedSearches() {
  for (RunningSearch& search : searches_) {
    if (search.reply.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
      send(search.request, search.reply.get());
  }
  std::erase_if(searches_, [](const RunningSearch& search) { return !search.reply.valid(); });
}

}  // namespace btz
