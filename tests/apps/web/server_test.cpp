#include "apps/server/server.h"

#include <future>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/scope_exit.h"
#include "catalog/nets.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

using nlohmann::json;

/// A server on a thread of its own. The client is a bare socket.
class ServerTest : public testing::Test {
 public:
  ServerTest(const ServerTest&) = delete;
  ServerTest& operator=(const ServerTest&) = delete;

 protected:
  ServerTest() = default;
  ~ServerTest() override { server_.stop(); }

  [[nodiscard]] std::string exchange(const std::string& request) const {
    const int connection = ::socket(AF_INET, SOCK_STREAM, 0);
    const ScopeExit hangUp([&] { ::close(connection); });
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(server_.port());
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    EXPECT_EQ(::connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    EXPECT_EQ(::write(connection, request.data(), request.size()), std::ssize(request));
    std::string response;
    std::array<char, 4096> piece{};
    for (ssize_t size = 0; (size = ::read(connection, piece.data(), piece.size())) > 0;) {
      response.append(piece.data(), size);
    }
    return response;
  }

  [[nodiscard]] json post(const std::string& route, const json& body) const {
    const std::string text = body.dump();
    const std::string response =
        exchange(fmt::format("POST /api/{} HTTP/1.1\r\nHost: localhost\r\nContent-Type: "
                             "application/json\r\nContent-Length: {}\r\n\r\n{}",
                             route, text.size(), text));
    return json::parse(response.substr(response.find("\r\n\r\n")));
  }

 private:
  Server server_{NetCatalog(kShippedName, fakeBackend().netMaker()), 0};
  std::future<void> running_ = std::async(std::launch::async, [this] { server_.run(); });
};

TEST_F(ServerTest, SendsItsPageOnlyToItsOwnHost) {
  EXPECT_THAT(exchange("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"), testing::HasSubstr("<title>"));
  EXPECT_THAT(exchange("GET / HTTP/1.1\r\nHost: example.invalid\r\n\r\n"),
              testing::StartsWith("HTTP/1.1 403"));
}

TEST_F(ServerTest, EveryRouteAnswersWhileOthersDo) {
  const json record =
      post("read", {{"game", "breakthrough"}, {"text", "ppp/3/1P1/3/3 w"}})[0]["record"];
  const json request{{"record", record}, {"opponent", "baseline"}, {"level", 4}};
  std::map<std::string, std::future<json>> answers;
  for (const char* route : {"setup", "view", "move", "analyse", "review"}) {
    answers[route] = std::async(std::launch::async, [&, route] { return post(route, request); });
  }
  EXPECT_EQ(answers["setup"].get()["nets"][0]["game"], "breakthrough");
  EXPECT_EQ(answers["view"].get()["plies"][0]["legal"].size(), 3U);
  EXPECT_THAT(answers["move"].get()["move"].get<std::string>(), testing::StartsWith("b3"));
  EXPECT_EQ(answers["analyse"].get()["lines"][0]["chance"], 0) << "one pawn cannot pass three";
  EXPECT_EQ(answers["review"].get()[0]["chance"], 0);
}

TEST_F(ServerTest, ABadRequestGetsItsCause) {
  EXPECT_THAT(post("view", {{"level", 1}})["error"].get<std::string>(),
              testing::HasSubstr("record"));
}

}  // namespace

}  // namespace btz
