#include "daemon/metrics/routes.h"

namespace astar::daemon {

void add_monitoring_routes(http::Listener& listener, const Server& server, PrometheusMeter& meter,
                           const Tokens* tokens) {
  using http::Audience;
  using http::Reply;
  listener.get("/healthz", Audience::anyone, [](const std::string&) { return Reply{.body = "ok\n"}; });
  listener.get("/readyz", Audience::anyone, [&server](const std::string&) {
    return server.ready() ? Reply{.body = "ready\n"} : Reply{.status = 503, .body = "not ready\n"};
  });
  // Another site's page has no token, so with tokens a scraper may use any host name.
  listener.get(
      "/metrics", tokens != nullptr ? Audience::anyone : Audience::own_site,
      [&server, &meter, tokens](const std::string& authorization) {
        if (tokens != nullptr && !tokens->right_of(authorization)) {
          return Reply{.status = 401, .body = "/metrics needs a bearer token that this daemon accepts.\n"};
        }
        return Reply{.type = "text/plain; version=0.0.4; charset=utf-8", .body = meter.scrape(server)};
      });
}

}  // namespace astar::daemon
