#include "daemon/program/flags.h"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <fmt/core.h>

#include <array>
#include <iomanip>
#include <sstream>

namespace astar::daemon {
namespace {

// What a client sent must neither forge a line of the log nor steer a terminal.
std::string printable(std::string_view line) {
  std::string plain;
  for (const unsigned char byte : line) {
    plain +=
        byte >= ' ' && byte <= '~' ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:02x}", byte);
  }
  return plain;
}

// Printable ASCII needs no other escapes in JSON than these.
std::string in_quotes(const std::string& plain) { return (std::ostringstream() << std::quoted(plain)).str(); }

}  // namespace

void LogFlags::declare(CLI::App& app) {
  app.add_option("--log-level", level_, "At debug, every refused call is logged")
      ->check(CLI::IsMember({"debug", "info", "warning", "error", "off"}))
      ->capture_default_str();
  app.add_option("--log-format", format_, "json is one object to a line")
      ->check(CLI::IsMember({"plain", "json"}))
      ->capture_default_str();
}

Log LogFlags::open() const {
  const bool json = format_ == "json";
  const auto logger = spdlog::stderr_color_mt("astard");
  logger->set_pattern(json ? R"({"time": "%Y-%m-%dT%H:%M:%S.%e%z", "level": "%l", "message": %v})"
                           : "%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  logger->set_level(spdlog::level::from_str(level_));
  return [logger, json](Severity severity, std::string_view line) {
    constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                    spdlog::level::err};
    const auto level = kLevels.at(static_cast<std::size_t>(severity));
    if (logger->should_log(level))
      logger->log(level, "{}", json ? in_quotes(printable(line)) : printable(line));
  };
}

}  // namespace astar::daemon
