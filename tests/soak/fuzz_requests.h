#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// Makes one call of a server in this process. The first byte chooses the method, and the rest is its request;
// for a method that takes a stream, "|||" separates the messages. Aborts unless the daemon copes.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace astar::fuzz {

// Inputs that are valid, and reach every method and most options.
std::vector<std::string> request_seeds();
// Whether the call of an input succeeds.
bool is_accepted(const std::string& input);

}  // namespace astar::fuzz
