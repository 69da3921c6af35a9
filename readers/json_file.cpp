#include "readers/json_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {

Json read_json(Input& input, const std::function<bool(const Json&)>& take) {
  const std::string_view text = input.whole();
  try {
    return Json::parse(text, [&](int depth, Json::parse_event_t event, const Json& value) {
      if (depth > kMaxNesting) fail(Fault::over_limit, "values nest past the limit of {}", kMaxNesting);
      return !(take && depth == 2 && event == Json::parse_event_t::object_end && take(value));
    });
  } catch (const Json::parse_error& error) {
    const std::string_view before = text.substr(0, error.byte - 1);
    input.blame(1 + std::ranges::count(before, '\n'));
    if (before.size() == text.size()) reject("the JSON is cut off");
    reject("the JSON is faulty at {}", excerpt(text.substr(before.size())));
  } catch (const Json::out_of_range&) {
    reject("the JSON has a number that is too large");
  }
}

bool has_json_key(std::string_view head, std::string_view key) {
  return from_first_mark(head).starts_with('{') &&
         head.find(fmt::format("\"{}\"", key)) != std::string_view::npos;
}

const Json& member(const Json& value, std::string_view key) {
  static const Json nothing;
  const auto found = value.find(key);
  return found == value.end() ? nothing : *found;
}

std::string text_in(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_null() ? "" : value.dump();
}

std::optional<double> number_in(const Json& value) {
  if (value.is_number()) return value.get<double>();
  return value.is_string() ? to_number(trim(value.get_ref<const std::string&>())) : std::nullopt;
}

}  // namespace astar::formats
