#include "daemon/api/response.h"

#include <fmt/core.h>

#include <utility>

#include "json/geojson.h"
#include "solver/fail.h"

namespace astar::daemon::api {
namespace {

// A list in one piece of JSON is of no use until it is whole, so holding it back delays nobody.
constexpr std::size_t kListHeldBackBytes = std::size_t{16} << 20U;

int http_status_of(const grpc::Status& failure) {
  switch (failure.error_code()) {
    case grpc::StatusCode::INVALID_ARGUMENT:
      return 400;
    case grpc::StatusCode::UNAUTHENTICATED:
      return 401;
    case grpc::StatusCode::PERMISSION_DENIED:
      return 403;
    case grpc::StatusCode::NOT_FOUND:
      return 404;
    case grpc::StatusCode::ALREADY_EXISTS:
    case grpc::StatusCode::ABORTED:
      return 409;
    case grpc::StatusCode::FAILED_PRECONDITION:
      return 422;
    case grpc::StatusCode::RESOURCE_EXHAUSTED:
      // Clients repeat a request after 429, which only helps where the daemon says so.
      return failure.error_message().ends_with("try again") ? 429 : 422;
    case grpc::StatusCode::CANCELLED:
    case grpc::StatusCode::UNAVAILABLE:
      return 503;
    default:
      return 500;
  }
}

}  // namespace

Response::Response(http::Exchange& exchange) : exchange_(exchange) {
  body_.send = [this](std::string_view piece) {
    has_begun_ = true;
    body_.piece_bytes = LongText().piece_bytes;
    if (!exchange_.stream(names_of(output_).media_type, piece))
      fail(Fault::cancelled, "the call was cancelled");
  };
}

void Response::begin_list(std::string_view opening) {
  is_list_ = true;
  if (output_ != Output::json && output_ != Output::geojson) return;
  body_.text += opening;
  body_.piece_bytes = kListHeldBackBytes;
}

void Response::begin_result() {
  if (output_ == Output::events) {
    body_.text += "event: result\ndata: ";
  } else if (std::exchange(has_results_, true) && output_ != Output::ndjson) {
    body_.text += ",\n";
  }
}

void Response::end_result() {
  if (body_.text.ends_with('\n')) body_.text.pop_back();
  if (output_ == Output::events) body_.text += '\n';
  if (output_ == Output::events || output_ == Output::ndjson || !is_list_) body_.text += '\n';
  if (is_list_) body_.send_if_full();
}

void Response::send_event(std::string_view name, std::string_view json) {
  if (output_ != Output::events) return;
  body_.text.append("event: ").append(name).append("\ndata: ").append(json).append("\n\n");
  body_.flush();
}

void Response::send_progress(double fraction) {
  if (output_ == Output::events) send_event("progress", fmt::format(R"({{"fraction": {}}})", fraction));
}

void Response::send_results() {
  if (!body_.text.empty() && (output_ == Output::events || output_ == Output::ndjson)) body_.flush();
}

void Response::end_with(const grpc::Status& failure) {
  const int status = exchange_.body_was_too_long() ? 413 : http_status_of(failure);
  const http::Reply error = http::error_reply(status, failure.error_message());
  if (!has_begun_) {
    if (status == 401) exchange_.add_header("WWW-Authenticate", "Bearer");
    if (status == 429 || status == 503) exchange_.add_header("Retry-After", "1");
    exchange_.reply(error);
  } else if (output_ == Output::events) {
    exchange_.stream({},
                     fmt::format("{}event: error\nid: {}\ndata: {}\n", body_.text, kLastEventId, error.body));
  } else {
    // With the reply cut short, no client takes what came before for all of it.
    exchange_.stream({}, body_.text + (output_ == Output::ndjson ? "" : "\n") + error.body);
    exchange_.cut_short();
  }
}

void Response::finish(const grpc::Status& status) {
  if (!status.ok()) return end_with(status);
  if (output_ == Output::events)
    body_.text += fmt::format("event: done\nid: {}\ndata: {{}}\n\n", kLastEventId);
  if (is_list_ && output_ == Output::json) body_.text += "]\n";
  if (is_list_ && output_ == Output::geojson) body_.text += kFeaturesEnd;
  if (has_begun_) {
    exchange_.stream({}, body_.text);
  } else {
    exchange_.reply({status_, std::string(names_of(output_).media_type), std::move(body_.text)});
  }
}

}  // namespace astar::daemon::api
