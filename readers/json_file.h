#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "readers/input.h"

namespace astar::formats {

using Json = nlohmann::json;

// Reads the rest of the input. `take` sees each object that stands in a list of the outermost one, and
// returns true to have it dropped, so that a long list need not be held.
Json read_json(Input& input, const std::function<bool(const Json&)>& take = {});
// Whether the bytes start a JSON object, and have this key somewhere.
bool has_json_key(std::string_view head, std::string_view key);

// Null if the value is no object, or lacks the key.
const Json& member(const Json& value, std::string_view key);
// A string as it is, null as nothing, and anything else as JSON.
std::string text_in(const Json& value);
// Also takes a number that is written as a string.
std::optional<double> number_in(const Json& value);

}  // namespace astar::formats
