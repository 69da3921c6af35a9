#pragma once

// The table of routes. Serving them and describing them in OpenAPI both follow from it.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/api/arguments.h"
#include "daemon/api/response.h"
#include "daemon/service/methods.h"
#include "readers/read_map.h"

namespace astar::daemon::api {

// What all requests share.
struct Commons {
  Commons(std::size_t max_requests, std::size_t max_gathered_bytes)
      : requests(max_requests), gathered_bytes(max_gathered_bytes) {}

  Quota requests;
  Quota gathered_bytes;  // files of queries, and fields and matrices until they are sent
  // A map counts against the daemon's memory only once it has been read, so one is read at a time.
  InterruptibleMutex reading_a_map;
};

// A request that has been admitted and read.
struct Request {
  // The route's own type of request, with the arguments in it.
  template <class Message>
  Message& as() const {
    return dynamic_cast<Message&>(message);
  }

  Call& call;
  Commons& commons;
  http::Exchange& exchange;
  Response& response;
  google::protobuf::Message& message;
  Arguments arguments;
  std::string name;  // of the map, from the address
  std::vector<NamedBytes> files;
};

// The gRPC method that a route stands for. It has that method's request, right and metrics.
struct Counterpart {
  template <class In, class Out>
  Counterpart(const Method<In, Out>& method) : name(method.name), needed(method.needed) {}

  std::string_view name;
  Right needed;
};

// What a route's body may be, besides an object of parameters.
enum class Files : std::uint8_t { none, table, map };

struct Route {
  std::string_view methods;  // between spaces
  std::string_view path;
  std::string_view id;
  std::string_view summary;
  Counterpart counterpart;
  const google::protobuf::Message& request;
  Parameters parameters;
  std::vector<std::string_view> required;
  Files files = Files::none;
  std::string_view reply;  // a schema in openapi.json
  std::vector<Output> outputs = {Output::json};
  void (*handle)(Request&);
};

std::vector<Route> query_routes();
std::vector<Route> catalogue_routes();

}  // namespace astar::daemon::api
