#include "readers/python_dict.h"

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// Takes the text before the first `end` that is outside brackets and strings, or all of it.
std::string_view take_python_value(std::string_view& text, char end) {
  std::size_t at = 0;
  char quote = 0;
  for (int depth = 0; at < text.size() && (quote != 0 || depth > 0 || text[at] != end); ++at) {
    const char c = text[at];
    if (quote != 0) {
      if (c == '\\') ++at;
      if (c == quote) quote = 0;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else {
      depth += static_cast<int>(c == '(' || c == '[' || c == '{') -
               static_cast<int>(c == ')' || c == ']' || c == '}');
    }
  }
  std::string_view value = trim(text.substr(0, at));
  text.remove_prefix(std::min(at + 1, text.size()));
  if (const std::size_t open = value.find('(');
      value.starts_with("np.") && value.ends_with(')') && open < value.size()) {
    value = value.substr(open + 1, value.size() - open - 2);
  }
  const bool is_string = value.size() >= 2 && (value.front() == '\'' || value.front() == '"');
  return is_string ? value.substr(1, value.size() - 2) : value;
}

}  // namespace

std::vector<std::pair<std::string_view, std::string_view>> split_python_dict(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('{') || !text.ends_with('}')) reject("{} is not a Python dictionary", excerpt(text));
  std::vector<std::pair<std::string_view, std::string_view>> entries;
  for (text = text.substr(1, text.size() - 2); !trim(text).empty();) {
    const std::string_view key = take_python_value(text, ':');
    entries.emplace_back(key, take_python_value(text, ','));
  }
  return entries;
}

}  // namespace astar::formats
