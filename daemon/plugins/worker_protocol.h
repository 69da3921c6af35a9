#pragma once

// What the daemon and a worker say to each other beside gRPC. Both are the same program, so structs travel as
// they are, one to a packet.

#include <array>
#include <chrono>
#include <climits>
#include <cstdint>
#include <type_traits>

#include "daemon/limits.h"
#include "daemon/meter.h"

namespace astar::daemon {

// `astard --plugin-worker FILE` starts with these open.
inline constexpr const char* kWorkerFlag = "--plugin-worker";
inline constexpr int kControlDescriptor = 3;  // brings the daemon's Limits, and takes WorkerReports
inline constexpr int kCallsDescriptor = 4;    // a gRPC connection
inline constexpr int kLibraryDescriptor = 5;  // the private copy of FILE

inline constexpr std::chrono::milliseconds kHeartbeat(100);

struct WorkerReport {
  enum class Kind : std::uint8_t { heartbeat, loaded, refused, hung };

  Kind kind = Kind::heartbeat;
  Work work;                          // since the last heartbeat
  std::array<char, 65> name{};        // when loaded
  std::array<char, PATH_MAX> text{};  // the description, why it was refused, or where it hung
};

static_assert(std::is_trivially_copyable_v<Limits> && std::is_trivially_copyable_v<WorkerReport>);

}  // namespace astar::daemon
