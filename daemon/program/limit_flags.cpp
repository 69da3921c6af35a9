#include "daemon/program/flags.h"

#include <fmt/core.h>

#include <charconv>
#include <chrono>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <type_traits>

namespace astar::daemon {
namespace {

using Seconds = std::chrono::duration<double>;

// CLI11 knows the units, but takes no fractions.
std::optional<double> bytes_in(const std::string& text) try {
  double number = 0;
  const auto [unit, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
  std::string one = fmt::format("1 {}", unit);
  const CLI::AsSizeValue to_bytes(true);
  to_bytes(one);
  return number * std::stod(one);
} catch (const CLI::ValidationError&) {
  return std::nullopt;
}

class LimitFlags {
 public:
  explicit LimitFlags(CLI::App& app) : app_(app) {}

  template <class Number>
  void count(const char* flag, Number& value, int most, const char* meaning) {
    finish(app_.add_option(flag, value, meaning)->check(CLI::Range(1, most).description("")), "N",
           std::to_string(value));
  }

  template <class Number>
  void size(const char* flag, Number& bytes, std::size_t least, const char* meaning) {
    const auto set = [&bytes, flag, least](const std::string& text) {
      constexpr auto kMost = std::numeric_limits<std::make_signed_t<Number>>::max();
      const std::optional<double> given = bytes_in(text);
      if (!given)
        throw CLI::ValidationError(flag, fmt::format("'{}' is not a size such as 512MiB or 1.5GiB", text));
      if (*given < static_cast<double>(least) || *given > static_cast<double>(kMost)) {
        throw CLI::ValidationError(
            flag, fmt::format("it must be from {}MiB to {}MiB, and '{}' is {:.0f} bytes", least >> 20U,
                              kMost >> 20U, text, *given));
      }
      bytes = static_cast<Number>(*given);
    };
    finish(app_.add_option_function<std::string>(flag, set, meaning), "SIZE",
           fmt::format("{}MiB", bytes >> 20U));
  }

  template <class Duration>
  void time(const char* flag, Duration& value, Seconds least, const char* meaning) {
    // gRPC counts milliseconds in an int.
    constexpr Seconds kMost = std::chrono::days(24);
    const std::map<std::string, double> units = {{"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
    const auto set = [&value, flag, least, kMost](double seconds) {
      if (!(seconds >= least.count() && seconds <= kMost.count())) {
        throw CLI::ValidationError(flag, fmt::format("it must be from {:g}s to 576h", least.count()));
      }
      value = std::chrono::round<Duration>(Seconds(seconds));
    };
    finish(app_.add_option_function<double>(flag, set, meaning)
               ->transform(CLI::AsNumberWithUnit(units).description("")),
           "TIME", fmt::format("{:g}s", Seconds(value).count()));
  }

 private:
  static void finish(CLI::Option* option, const char* type, const std::string& usual) {
    option->type_name(type)->default_str(usual)->group(
        "Limits (TIME as 500ms, 10s, 5m or 1h; SIZE as 512MiB or 2GiB)");
  }

  CLI::App& app_;
};

}  // namespace

void declare(Limits& limits, CLI::App& app) {
  constexpr int kMillion = 1'000'000;
  constexpr std::size_t kMiB = std::size_t{1} << 20U;
  constexpr Seconds kMoment(0.01);
  LimitFlags add(app);

  add.count("--threads", limits.search_threads, 1024, "Searches that advance at once");
  add.count("--max-calls", limits.calls, kMillion, "Calls that are running, queued or streaming");
  add.count("--max-connections", limits.connections, kMillion, "Open gRPC connections");
  add.count("--max-health-watchers", limits.health_watchers, kMillion,
            "Open Health.Watch and reflection streams");
  add.count("--max-preparations", limits.preparations, 1024, "Indexes that clients are having built at once");
  add.time("--max-search-time", limits.search_time, Seconds(0.001), "Computing for one query");
  add.time("--turn", limits.turn, Seconds(0.0001), "How long a search keeps a thread that others wait for");
  add.time("--stall-timeout", limits.stall, kMoment, "For a reply left unread, or an upload left silent");
  add.time("--handshake-timeout", limits.handshake, kMoment, "For a new connection to begin speaking gRPC");
  add.time("--keepalive", limits.keepalive, Seconds(0.1), "Between pings, and for the answer to one");

  add.size("--max-request-size", limits.request_bytes, kMiB, "One message from a client");
  add.size("--search-memory", limits.search_memory.leased_bytes, kMiB, "Memory that searches hold at once");
  add.size("--idle-search-memory", limits.search_memory.idle_bytes, 0,
           "Search memory that is kept for reuse");
  add.count("--max-maps", limits.maps, 100 * kMillion, "Maps, named and unnamed");
  add.size("--map-memory", limits.map_bytes, kMiB, "Memory for maps and uploads in progress");
  add.time("--unnamed-map-idle", limits.unnamed_map_idle, kMoment, "How long an unused upload is kept");

  add.size("--plugin-memory", limits.plugin_bytes, 64 * kMiB, "For each contained plugin's process");
  add.time("--plugin-call-timeout", limits.plugin_call, Seconds(0.1), "For one call of a contained plugin");
  add.time("--plugin-setup-timeout", limits.plugin_setup, Seconds(0.1),
           "For a contained plugin to open a map");

  add.time("--drain-notice", limits.drain_notice, {}, "After SIGTERM, how long to stay open while unready");
  add.time("--shutdown-grace", limits.shutdown_grace, {}, "Then, how long calls in flight may take");
}

}  // namespace astar::daemon
