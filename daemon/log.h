#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace astar::daemon {

enum class Severity : std::uint8_t { debug, info, warning, error };

// Takes one line at a time, from any thread. The line may quote what a client sent.
using Log = std::function<void(Severity, std::string_view)>;

}  // namespace astar::daemon
