#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace astar::daemon {

// Sorts after every character that a given name can begin with.
inline constexpr std::string_view kUnnamedPrefix = "~";

// Throws unless a client may give a map this name.
void check_map_name(std::string_view name);
// Whether a map could have this name, be it given or made up.
bool is_possible_name(std::string_view name);
// A name for an unnamed map, which cannot be guessed.
std::string make_up_name();

// Throws for a request's key that is too long.
void check_key(std::string_view key);

[[noreturn]] void fail_not_found(std::string_view name);

}  // namespace astar::daemon
