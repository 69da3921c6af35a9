#include "daemon/metrics/routes.h"

namespace astar::daemon {

void add_monitoring_routes(http::Listener& listener, const Server& server, PrometheusMeter& meter,
                           const Tokens* tokens) {
  using http::Audience;
  using http::Exchange;
  listener.route("GET", "/healthz", Audience::anyone,
                 [](Exchange& exchange) { exchange.reply({.body = "ok\n"}); });
  listener.route("GET", "/readyz", Audience::anyone, [&server](Exchange& exchange) {
    exchange.reply(server.ready() ? http::Reply{.body = "ready\n"}
                                  : http::Reply{.status = 503, .body = "not ready\n"});
  });
  // Another site's page has no token, so with tokens a scraper may use any host name.
  const Audience scrapers = tokens != nullptr ? Audience::anyone : Audience::own_site;
  listener.route("GET", "/metrics", scrapers, [&server, &meter, tokens](Exchange& exchange) {
    if (tokens != nullptr && !tokens->right_of(exchange.header("Authorization"))) {
      return exchange.reply(
          {.status = 401, .body = "/metrics needs a bearer token that this daemon accepts.\n"});
    }
    exchange.reply({.type = "text/plain; version=0.0.4; charset=utf-8", .body = meter.scrape(server)});
  });
}

}  // namespace astar::daemon
