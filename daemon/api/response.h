#pragma once

#include <grpcpp/support/status.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "daemon/http/exchange.h"
#include "json/text.h"

namespace astar::daemon::api {

enum class Output : std::uint8_t { json, geojson, ndjson, events, file };

struct OutputNames {
  std::string_view word;  // for the parameter `output`
  std::string_view media_type;
  std::string_view schema;  // in openapi.json, unless the route has its own
};

constexpr OutputNames names_of(Output output) {
  constexpr auto kNames =
      std::to_array<OutputNames>({{"json", "application/json"},
                                  {"geojson", "application/geo+json", "FeatureCollection"},
                                  {"ndjson", "application/x-ndjson", "Text"},
                                  {"events", "text/event-stream", "Event"},
                                  {"file", "text/plain; charset=utf-8", "Text"}});
  return kNames.at(static_cast<std::size_t>(output));
}

// The id of a stream's last event. An EventSource sends it back when it connects again.
inline constexpr std::string_view kLastEventId = "done";

// The reply to one request. Its beginning is held back, so that most failures can still get their status.
// Writing throws once the client has gone.
class Response {
 public:
  explicit Response(http::Exchange& exchange);

  void choose(Output output) { output_ = output; }
  Output output() const { return output_; }
  void set_status(int status) { status_ = status; }
  LongText& body() { return body_; }

  // Says that the results are the items of a list, which may have none.
  void begin_list(std::string_view opening = "[");
  // write(text) appends one JSON value, on one line.
  void add_result(const auto& write) {
    begin_result();
    write(body_.text);
    end_result();
  }
  void add_line(std::string_view json) {
    add_result([json](std::string& text) { text += json; });
  }
  // Sends it at once if the client has asked for events, and otherwise does nothing.
  void send_event(std::string_view name, std::string_view json);
  void send_progress(double fraction);
  // Passes the results so far to a client that takes them one by one.
  void send_results();

  void finish(const grpc::Status& status);

 private:
  void begin_result();
  void end_result();
  void end_with(const grpc::Status& failure);

  http::Exchange& exchange_;
  Output output_ = Output::json;
  int status_ = 200;
  LongText body_;
  bool is_list_ = false;
  bool has_results_ = false;
  bool has_begun_ = false;  // the status has been sent
};

}  // namespace astar::daemon::api
