#include "daemon/server/library_logs.h"

#include <fmt/core.h>
#include <google/protobuf/stubs/common.h>
#include <grpc/support/log.h>

#include <utility>

// Debian's versions have logs of their own, and current ones use Abseil's.
#define ASTAR_LOGS_THROUGH_ABSEIL (GOOGLE_PROTOBUF_VERSION >= 4022000)

#if ASTAR_LOGS_THROUGH_ABSEIL
#include <absl/log/globals.h>
#include <absl/log/initialize.h>
#include <absl/log/log_sink_registry.h>
#else
#include <google/protobuf/stubs/logging.h>
#endif

namespace astar::daemon {
namespace {

// Never destroyed, since the libraries' threads outlast main.
const Log* library_log = nullptr;

void pass_on(bool fatal, std::string_view message) {
  (*library_log)(fatal ? Severity::error : Severity::debug, fmt::format("gRPC: {}", message));
}

}  // namespace

void capture_library_logs(Log log) {
  library_log = new Log(std::move(log));
#if !ASTAR_LOGS_THROUGH_ABSEIL
  gpr_set_log_function([](gpr_log_func_args* line) {
    pass_on(std::string_view(line->message).starts_with("assertion failed"), line->message);
  });
  using google::protobuf::LogLevel;
  google::protobuf::SetLogHandler([](LogLevel level, const char*, int, const std::string& message) {
    pass_on(level == LogLevel::LOGLEVEL_FATAL, message);
  });
#else
  struct Sink final : absl::LogSink {
    void Send(const absl::LogEntry& entry) override {
      pass_on(entry.log_severity() == absl::LogSeverity::kFatal, std::string(entry.text_message()));
    }
  };
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  absl::AddLogSink(new Sink);
#endif
}

}  // namespace astar::daemon
