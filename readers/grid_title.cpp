#include "readers/grid_title.h"

#include <algorithm>
#include <string>
#include <vector>

#include "readers/text.h"
#include "solver/fail.h"
#include "solver/map/node.h"

namespace astar::formats {
namespace {

constexpr std::string_view kWallWords = "wall walls obstacle obstacles blocked occupied impassable barrier";
constexpr std::string_view kFloorWords = "free floor open empty passable walkable";
constexpr std::string_view kUnknownWords = "nodata missing unknown null mask masked fillvalue";
constexpr std::string_view kLinkingWords = "is are means mean marks mark value values";

// "Floor 2" and "Maze with 3 walls" are titles. "Floor = 2" and "wall 3" are not.
bool contradicts_defaults(std::string_view clause) {
  std::vector<std::string> words = words_of_prose(clause);
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (is_among(words[i - 1] + words[i], "nodata fillvalue")) words[i] = "nodata";
  }
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, list); });
  };
  const bool is_statement = clause.find('=') != std::string_view::npos || has(kLinkingWords);
  const bool is_setting = is_statement || words.size() == 2;
  const bool has_colon = clause.find(':') != std::string_view::npos;
  for (const std::string& word : words) {
    const auto number = to_number(word);
    if (!number || *number == kInfinity) continue;
    if (has(kUnknownWords) && (is_setting || has("nodata")) && *number >= 0) return true;
    const bool agrees =
        (*number == 1 && has(kWallWords)) || (*number == 0 && has(kFloorWords)) || *number < 0;
    if (agrees) continue;
    if (has(kWallWords) && is_setting) return true;
    if (has(kFloorWords) && (is_statement || (is_setting && has_colon))) return true;
  }
  // In "1 = free 0 = wall", each number has its word somewhere, so their order decides.
  const auto place_of = [&](std::string_view list) {
    return std::ranges::find_if(words, [&](const std::string& word) { return is_among(word, list); });
  };
  return is_statement && has(kWallWords) && has(kFloorWords) && has("0") && has("1") &&
         (place_of("1") < place_of("0")) != (place_of(kWallWords) < place_of(kFloorWords));
}

}  // namespace

void check_grid_title(std::string_view title, const LoadOptions& options) {
  if (!options.wall.empty() || !options.terrain.empty()) return;
  constexpr std::size_t kLongestTitle = 1000;
  // "nodata,255" is one statement in two fields, and "0 = free, 1 = wall" is two statements.
  const bool has_clauses = words_of_prose(title.substr(0, kLongestTitle)).size() > 3;
  for (std::string_view rest = title.substr(0, kLongestTitle); !rest.empty();) {
    const std::size_t end = has_clauses ? std::min(rest.find_first_of(",;("), rest.size()) : rest.size();
    if (contradicts_defaults(rest.substr(0, end))) {
      reject("{} says what the cells mean, and a title is not read; say it with --wall or --terrain",
             excerpt(trim(title)));
    }
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
}

}  // namespace astar::formats
