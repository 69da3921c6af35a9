#include "clients/cli/service/connection.h"

#include <fmt/core.h>
#include <grpc/grpc.h>
#include <grpcpp/channel.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "clients/cli/service/freeze_watch.h"
#include "daemon/server/library_logs.h"
#include "json/catalogue.h"
#include "solver/fail.h"
#include "wire/known_fields.h"
#include "wire/status.h"

namespace astar::cli {
namespace {

Connection* connect_over(const std::shared_ptr<grpc::Channel>& channel) {
  auto* connection = new Connection;
  connection->channel = channel;
  connection->search = v1::SearchService::NewStub(channel);
  connection->admin = v1::AdminService::NewStub(channel);
  return connection;
}

// Why TLS failed. gRPC gives that only in its log, among lines that mislead, such as "Corruption detected".
class TlsFailure {
 public:
  void note(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    if (line.find("SSL routines:") != std::string_view::npos) {
      reason_ = fmt::format("TLS: {}", line.substr(line.rfind(':') + 1));
    } else if (line.find("Invalid private key") != std::string_view::npos) {
      reason_ = "--tls-key is not the unencrypted key of --tls-cert";
    } else if (line.find("Invalid cert chain") != std::string_view::npos) {
      reason_ = "--tls-cert holds no certificate";
    } else if (line.find("Could not load any root") != std::string_view::npos) {
      reason_ = "--tls-ca holds no certificate";
    }
  }

  std::string reason_or(const std::string& otherwise) {
    const std::scoped_lock lock(mutex_);
    return reason_.empty() ? otherwise : reason_;
  }

 private:
  std::mutex mutex_;
  std::string reason_;
};

TlsFailure& tls_failure() {
  static TlsFailure failure;
  return failure;
}

// A balancer resets or ends the stream of a replica that dies: CANCELLED, UNKNOWN or INTERNAL.
bool may_pass(const grpc::Status& status) {
  return status.error_code() == grpc::StatusCode::UNAVAILABLE ||
         status.error_code() == grpc::StatusCode::CANCELLED ||
         status.error_code() == grpc::StatusCode::UNKNOWN ||
         (status.error_code() == grpc::StatusCode::INTERNAL &&
          status.error_message().find("RST_STREAM") != std::string::npos);
}

bool fits_a_header(const std::string& name) {
  constexpr std::size_t kLongest = 128;
  return !name.empty() && name.size() <= kLongest &&
         std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace

bool Connection::is_connected() const { return channel->GetState(false) == GRPC_CHANNEL_READY; }

grpc::Status Connection::with_retries(const std::string& map, const Attempt& attempt) {
  constexpr std::chrono::seconds kPatience(5);
  constexpr int kRetries = 11;  // whose pauses add up to about as long
  std::chrono::milliseconds pause(10);
  const std::jthread watch = watch_for_freeze(address);
  for (int retry = 0;; ++retry) {
    grpc::ClientContext context;
    // A balancer may choose the replica by this. A retry leaves it out, so that it can reach another.
    if (retry == 0 && !own_server && fits_a_header(map)) context.AddMetadata("astar-map", map);
    grpc::Status status = attempt(context);
    if (own_server) return status;
    // If the command has never reached the daemon, there is probably none, and retries would delay the error.
    was_connected = was_connected || is_connected();
    if (!may_pass(status) || !was_connected || retry == kRetries) return status;
    std::this_thread::sleep_for(pause);
    // Each attempt to connect to a frozen daemon would take gRPC twenty seconds to give up.
    if (!channel->WaitForConnected(std::chrono::system_clock::now() + kPatience)) return status;
    pause = std::min<std::chrono::milliseconds>(2 * pause, std::chrono::seconds(1));
  }
}

void Connection::check(const grpc::Status& status) const {
  if (status.ok()) return;
  const Fault fault = wire::fault_of(status.error_code());
  const auto says = [&](const char* words) {
    return status.error_message().find(words) != std::string::npos;
  };
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE && (says("timeout") || says("timed out")) &&
      !is_connected()) {
    fail(fault, "the daemon at {} does not answer; it may be frozen, or cut off ({})", address,
         status.error_message());
  }
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE && says("status: 50")) {
    fail(fault, "the balancer at {} has no replica that answers ({})", address, status.error_message());
  }
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE && !is_connected()) {
    if (was_connected) {
      fail(fault, "the daemon at {} has stopped or been cut off, and has not come back ({})", address,
           status.error_message());
    }
    if (address.starts_with("unix:") && says("Permission denied")) {
      fail(fault,
           "you have no permission to open {}; join the daemon's group, or have it started with --allow-user "
           "or "
           "--allow-group, and check that you can enter the socket's folder",
           address);
    }
    fail(fault, "no answer from a daemon at {}; {} ({})", address,
         uses_tls ? "if one is there, check that it speaks TLS, that its certificate is for this address and "
                    "from an authority that you trust, and whether it wants yours"
                  : "start one with `astard`, name another with --server, or add --tls-ca if it speaks TLS",
         tls_failure().reason_or(status.error_message()));
  }
  if (status.error_code() == grpc::StatusCode::UNAUTHENTICATED) {
    fail(fault, "{}; give one with --token-file or ASTAR_TOKEN", status.error_message());
  }
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE) {
    fail(fault, "{} cannot answer now: {}", address, status.error_message());
  }
  throw Error(fault, status.error_message());
}

// The daemon is asked only when it matters, by sending it a field that no version has.
void Connection::check_understood(const google::protobuf::Message& request) {
  if (own_server || refuses_unknown_fields) return;
  const std::string field = wire::added_field_in(request);
  if (field.empty()) return;
  constexpr int kNoSuchField = 1000;
  v1::ListHeuristicsRequest probe;
  v1::ListHeuristicsRequest::GetReflection()->MutableUnknownFields(&probe)->AddVarint(kNoSuchField, 1);
  v1::ListHeuristicsResponse unused;
  const grpc::Status status = with_retries(
      {}, [&](grpc::ClientContext& context) { return search->ListHeuristics(&context, probe, &unused); });
  if (status.ok())
    reject("the daemon at {} is older than this command, and would ignore '{}'; upgrade it", address, field);
  if (status.error_code() != grpc::StatusCode::INVALID_ARGUMENT) check(status);
  refuses_unknown_fields = true;
}

Service Service::at(const std::string& address, const Access& access) {
  // Whoever sets gRPC's own variable wants its log as it is.
  static std::once_flag capturing;
  if (std::getenv("GRPC_VERBOSITY") == nullptr) {
    std::call_once(capturing, daemon::capture_library_logs,
                   [](daemon::Severity severity, std::string_view line) {
                     if (severity == daemon::Severity::error) fmt::print(stderr, "{}\n", line);
                     tls_failure().note(line);
                   });
  }
  Connection* connection = connect_over(open_channel(address, access));
  connection->address = address;
  connection->uses_tls = access.uses_tls();
  return Service(connection);
}

Service Service::in_process(PluginSet plugins, unsigned threads) {
  grpc_init();  // or gRPC would start and stop its threads several times while the server is set up
  daemon::Server::Settings settings = {.limits = daemon::Limits::for_one_user()};
  if (threads != 0) settings.limits.search_threads = threads;
  auto server = std::make_unique<daemon::Server>(std::move(plugins), settings);
  Connection* connection = connect_over(server->channel());
  connection->own_server = std::move(server);
  return Service(connection);
}

std::vector<HeuristicInfo> Service::heuristics() const {
  const auto response =
      connection_->ask(*connection_->search, &SearchStub::ListHeuristics, v1::ListHeuristicsRequest());
  std::vector<HeuristicInfo> heuristics;
  for (const auto& plugin : response.heuristics())
    heuristics.push_back({plugin.name(), plugin.description(), json_of(plugin)});
  return heuristics;
}

std::vector<PluginChange> Service::reload_plugins() const {
  using Change = v1::ReloadPluginsResponse::Change;
  const auto response =
      connection_->ask(*connection_->admin, &AdminStub::ReloadPlugins, v1::ReloadPluginsRequest());
  std::vector<PluginChange> changes;
  for (const Change& change : response.changes()) {
    changes.push_back({change.kind() == Change::KIND_FAILED, change.message(), json_of(change)});
  }
  return changes;
}

}  // namespace astar::cli
