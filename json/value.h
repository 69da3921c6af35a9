#pragma once

// JSON for reports. Answers, of which there may be millions, are written straight out with text.h instead.

#include <nlohmann/json.hpp>
#include <string>

namespace astar {

using Json = nlohmann::ordered_json;

// Infinity and NaN are written as null, and bytes that are not UTF-8 as U+FFFD.
inline std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline std::string json_line(const Json& value) { return json_text(value) + '\n'; }

}  // namespace astar
