#include "daemon/api/api.h"

#include <google/protobuf/arena.h>

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "daemon/api/openapi.h"
#include "daemon/api/route.h"
#include "daemon/http/forms.h"
#include "daemon/http/http_caller.h"
#include "readers/format.h"
#include "readers/text.h"

namespace astar::daemon::api {
namespace {

// Half of the listener's connections, so that health checks and metrics are still answered.
constexpr std::size_t kMaxRequests = 256;

void add_shared_parameters(Route& route) {
  if (route.files != Files::none) {
    route.parameters.push_back(
        {.name = "filename",
         .help =
             "Says that the body is a file, and what it is called. Some formats are told by their names."});
  }
  if (route.outputs.size() == 1) return;
  Parameter output = {.name = "output",
                      .help = "The form of the reply. Without it, the Accept header decides."};
  for (const Output choice : route.outputs) output.choices.emplace_back(names_of(choice).word);
  route.parameters.push_back(std::move(output));
}

// Of the types in an Accept header, the first that the route has wins.
Output output_for(const Route& route, const Request& request) {
  const std::string_view word = request.arguments.text("output");
  const std::string_view accepted = request.exchange.header("Accept");
  return std::ranges::min(route.outputs, {}, [&](Output output) -> std::size_t {
    if (word.empty()) return accepted.find(names_of(output).media_type);
    return names_of(output).word == word ? 0 : 1;
  });
}

enum class BodyKind : std::uint8_t { json, pairs, file };

// The type of a form tells little, since curl gives it to any body.
BodyKind kind_of(std::string_view body, const Route& route, const Request& request) {
  if (request.arguments.has("filename")) return BodyKind::file;
  const std::string_view head = body.substr(0, formats::kHeadBytes);
  if (route.files == Files::map &&
      (formats::kTiledMap.has_signature(head) || formats::kGeojson.has_signature(head)))
    return BodyKind::file;
  const std::string_view type = request.exchange.header("Content-Type");
  const std::size_t first = body.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos || body[first] == '{' || body[first] == '[' ||
      type.starts_with("application/json"))
    return BodyKind::json;
  const bool says_form = type.starts_with("application/x-www-form-urlencoded");
  if (route.files == Files::none) return says_form ? BodyKind::pairs : BodyKind::json;
  // A grid would otherwise be read as one long row.
  if (says_form && request.exchange.header("User-Agent").starts_with("curl/") &&
      body.find_first_of("\r\n") == std::string_view::npos && formats::is_utf8(body)) {
    reject(
        "the file has no line breaks, which curl's -d drops; send it with -T or --data-binary, or give its "
        "'filename'");
  }
  return BodyKind::file;
}

void read_pairs(std::string_view text, Arguments& arguments) {
  for (const auto& [name, value] : http::pairs_of_query(text)) arguments.read_text(name, value);
}

void read_body(std::string_view body, const Route& route, Request& request) {
  Arguments& arguments = request.arguments;
  const auto check_size = [&](std::string_view text) {
    const std::size_t limit = request.call.resources().limits.request_bytes;
    if (text.size() > limit)
      fail(Fault::over_limit, "parameters may have {} bytes; send the map as a file", limit);
  };
  if (const auto parts = http::parts_of_form(request.exchange.header("Content-Type"), body)) {
    for (const http::FormPart& part : *parts) {
      // A street profile is a parameter, though people keep it in a file.
      if (!part.file_name || part.name == "profile") {
        check_size(part.bytes);
        arguments.read_text(part.name, part.bytes);
      } else if (route.files == Files::none) {
        reject("this route takes no file");
      } else if (!part.file_name->empty() || !part.bytes.empty()) {  // or else a form's file was not chosen
        request.files.push_back({*part.file_name, part.bytes});
      }
    }
  } else if (const BodyKind kind = kind_of(body, route, request); kind == BodyKind::file) {
    request.files.push_back({arguments.is_on("filename") ? arguments.text("filename") : "the file", body});
  } else if (kind == BodyKind::pairs) {
    read_pairs(body, arguments);
  } else if (!body.empty()) {
    check_size(body);
    arguments.read_json(body);
  }
}

// The body is read only here, so that nobody fills memory before their token has been accepted.
void read_and_handle(const Route& route, Request& request) {
  http::Exchange& exchange = request.exchange;
  read_pairs(exchange.query(), request.arguments);

  MapStore& maps = request.call.resources().maps;
  Quota::Share memory = maps.begin_upload();
  const std::string body =
      route.files == Files::map
          ? exchange.read_body(http::kMaxUploadBytes, [&](std::size_t bytes) { maps.reserve(memory, bytes); })
          : exchange.read_body(request.call.resources().limits.request_bytes);
  read_body(body, route, request);
  for (const std::string_view name : route.required) {
    if (!request.arguments.has(name)) reject("the parameter '{}' is missing", name);
  }
  request.response.choose(output_for(route, request));
  route.handle(request);
}

void serve(const Route& route, Resources& resources, Commons& commons, http::Exchange& exchange) {
  // Otherwise an EventSource would ask its question again for ever.
  if (exchange.method() == "GET" && exchange.header("Last-Event-ID") == kLastEventId)
    return exchange.reply({.status = 204});

  // Both last until the reply has been sent, which a daemon that is stopping waits for.
  Quota::Share place(commons.requests);
  Quota::Share thread(resources.call_threads);
  Response response(exchange);
  const auto run = [&](Call& call) {
    if (!place.resize(1) || !thread.resize(1))
      fail(Fault::over_limit, "the daemon is at its limit of requests over HTTP; try again");
    google::protobuf::Arena arena;
    google::protobuf::Message& message = *route.request.New(&arena);
    Request request = {call,
                       commons,
                       exchange,
                       response,
                       message,
                       {route.parameters, message},
                       http::percent_decoded(http::match(route.path, exchange.path()).value_or(""))};
    read_and_handle(route, request);
  };
  http::HttpCaller caller(exchange);
  response.finish(
      Call::serve(resources, caller, route.counterpart.name, route.counterpart.needed, std::cref(run)));
}

}  // namespace

void add_routes(http::Listener& listener, Server& server) {
  Resources& resources = server.resources();
  const auto routes = std::make_shared<std::vector<Route>>(query_routes());
  for (Route& route : catalogue_routes()) routes->push_back(std::move(route));
  const auto commons = std::make_shared<Commons>(kMaxRequests, resources.limits.search_memory.leased_bytes);

  for (Route& route : *routes) {
    add_shared_parameters(route);
    formats::Words methods(route.methods);
    for (std::string_view method; !(method = methods.next()).empty();) {
      listener.route(std::string(method), std::string(route.path), http::Audience::allowed_sites,
                     [&route, &resources, routes, commons](http::Exchange& exchange) {
                       serve(route, resources, *commons, exchange);
                     });
    }
  }
  listener.route("GET", "/v1/openapi.json", http::Audience::allowed_sites,
                 [routes](http::Exchange& exchange) {
                   static const std::string description = describe_in_openapi(*routes);
                   exchange.reply({.type = "application/json", .body = description});
                 });
}

}  // namespace astar::daemon::api
