#include "readers/grid_title.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr std::string_view kWallWords =
    "wall walls obstacle obstacles blocked occupied impassable barrier missing unknown null mask masked";
constexpr std::string_view kNoDataWords = "nodata fillvalue noedge noarc nolink noconnection";
constexpr std::string_view kFloorWords = "free floor open empty passable walkable";
constexpr std::string_view kLinkingWords = "is are means mean marks mark value values";

// Each number that a clause gives a meaning, and whether that is a wall. "Floor 2" and "Maze with 3 walls"
// give none. "Floor = 2" and "wall 3" do.
std::vector<std::pair<double, bool>> meanings_in(std::string_view clause) {
  const std::vector<std::string> words = words_of_prose(clause);
  const bool is_statement =
      clause.find('=') != std::string_view::npos ||
      std::ranges::any_of(words, [](const std::string& word) { return is_among(word, kLinkingWords); });
  const bool is_setting = is_statement || words.size() == 2;
  const bool may_name_floor = is_statement || (is_setting && clause.find(':') != std::string_view::npos);
  std::vector<double> numbers;
  std::vector<bool> walls;
  const auto add = [&](bool is_wall) {
    if (walls.empty() || walls.back() != is_wall) walls.push_back(is_wall);
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (const auto number = to_number(words[i])) numbers.push_back(*number);
    if (is_among(words[i], kNoDataWords) || (i > 0 && is_among(words[i - 1] + words[i], kNoDataWords)) ||
        (is_setting && is_among(words[i], kWallWords))) {
      add(true);
    }
    if (may_name_floor && is_among(words[i], kFloorWords)) add(false);
  }
  // In "Level 2: 1 = free 0 = wall", the last number goes with the last word, and so on backwards.
  std::vector<std::pair<double, bool>> meanings;
  for (; !numbers.empty() && !walls.empty(); numbers.pop_back()) {
    meanings.emplace_back(numbers.back(), walls.back());
    if (walls.size() > 1) walls.pop_back();
  }
  return meanings;
}

}  // namespace

void Titles::read(std::string_view title, std::size_t line) {
  constexpr std::size_t kLongestTitle = 1000;
  constexpr std::size_t kMostClaims = 1000;
  std::string_view rest = title.substr(0, kLongestTitle);
  // "nodata,255" is one statement in two fields, and "0 = free, 1 = wall" is two statements.
  const bool has_clauses = words_of_prose(rest).size() > 3;
  while (!rest.empty()) {
    const std::size_t end = has_clauses ? std::min(rest.find_first_of(",;("), rest.size()) : rest.size();
    for (const auto& [number, is_wall] : meanings_in(rest.substr(0, end)))
      claims_[number] = {.is_wall = is_wall, .line = line, .title = excerpt(trim(title))};
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  if (claims_.size() > kMostClaims)
    fail(Fault::over_limit, "the titles are past the limit of {} numbers with a meaning", kMostClaims);
}

void Titles::check(Input& input, const std::function<bool(double)>& is_wall, std::string_view advice) const {
  for (const auto& [number, claim] : claims_) {
    if (!claim.is_used || claim.is_wall == is_wall(number)) continue;
    input.blame(claim.line);
    reject("{} says what {} means, and a title is not read; say it with {}", claim.title, number, advice);
  }
}

}  // namespace astar::formats
