#include "readers/directions.h"

#include <algorithm>
#include <tuple>

#include "readers/graph_limits.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// With what spreadsheets call true and false in other languages.
constexpr std::string_view kYesWords =
    "yes true y t x 1 wahr vrai verdadero vero verdadeiro waar ja oui si sim";
constexpr std::string_view kNoWords = "no false n f 0 falsch faux falso onwaar nein nee non";

// The words and arrows that mean the same in any column.
std::optional<Flow> way_called(std::string_view text) {
  if (is_among(text, "<-> <=> <> ↔")) return Flow::street;
  if (is_among(text, "-> => > →")) return Flow::forwards;
  if (is_among(text, "<- <= < ←")) return Flow::backwards;
  const std::string key = Columns::key_of(text);
  if (is_among(key, "undirected mutual")) return Flow::both;
  if (is_among(key, "both bothways bothdirections twoway twoways 2way bidir bidirectional alternating"))
    return Flow::street;
  if (is_among(key, "forward forwards oneway directed ft")) return Flow::forwards;
  if (is_among(key, "backward backwards reverse reversed tf")) return Flow::backwards;
  return std::nullopt;
}

// "tags.oneway", "Is one-way street" and "oneway_yn" are all "oneway". A column of one-way fares is not.
std::string_view without_filler(std::string_view key) {
  for (const std::string_view prefix : {"properties", "tags", "tag", "osm", "is"}) {
    if (key.starts_with(prefix)) key.remove_prefix(prefix.size());
  }
  for (const std::string_view suffix : {"yn", "flag", "street", "road", "traffic"}) {
    if (key.ends_with(suffix)) key.remove_suffix(suffix.size());
  }
  return key;
}

}  // namespace

DirectionColumns::DirectionColumns(Input& input, const Columns& columns, ColumnPair ends)
    : input_(input), columns_(columns) {
  for (std::size_t i = columns.size(); i-- > 0;) {
    const std::string_view key = without_filler(columns.key(i));
    if (i == ends.first || i == ends.second) continue;
    if (is_among(key, "direction dir")) heading_ = i;
    if (is_among(key, "type edgetype")) type_ = i;
    if (key == "junction") junction_ = i;
    const bool is_one_way = is_among(key, "oneway directed");
    if (!is_one_way && !is_among(key, "twoway bothways bidirectional undirected")) continue;
    flag_ = i;
    yes_is_one_way_ = is_one_way;
    is_about_streets_ = !key.ends_with("directed");
  }
}

std::optional<Flow> DirectionColumns::read(const Fields& row, bool is_optional) {
  if (type_ && way_called(row[*type_]) == Flow::both) return Flow::both;
  if (flag_) return read_flag(row, row[*flag_], is_optional);
  if (heading_) {
    const auto number = to_number(row[*heading_]);
    if (number == 0 || number == -1) note(heading_number_);
    seen_other_heading_ |= number && number != 0 && number != 1 && number != -1;
    if (const auto way = way_called(row[*heading_])) return way;
    if (is_among(row[*heading_], "B b") && !is_optional)
      reject("{} is B, which could be both or backward; write the word", excerpt(columns_.name(*heading_)));
  }
  const auto way = type_ ? way_called(row[*type_]) : std::nullopt;
  return way == Flow::street ? way : std::nullopt;
}

std::optional<Flow> DirectionColumns::read_flag(const Fields& row, std::string_view text, bool is_optional) {
  const Flow two_way = is_about_streets_ ? Flow::street : Flow::both;
  const auto answer = [&](bool yes) { return yes == yes_is_one_way_ ? Flow::forwards : two_way; };
  const auto number = to_number(text);
  const std::string key = Columns::key_of(text);
  if (is_missing(text) || is_among(key, "null none unknown")) {
    if (!is_about_streets_) return std::nullopt;
    // OpenStreetMap leaves the tag off a roundabout.
    return junction_ && row[*junction_] == "roundabout" ? Flow::forwards : answer(false);
  }
  if (yes_is_one_way_ && is_about_streets_) {
    // Geofabrik's extracts have B for both, F for forwards and T for backwards.
    seen_b_ |= key == "b";
    seen_ft_ |= key == "ft" || key == "tf";
    if (text == "T" || text == "F") note(capital_t_or_f_);
    if (key == "n") note(letter_n_);
    if (text == "F") return Flow::forwards;
    if (text == "T" || number == -1) return Flow::backwards;
    // osm2pgrouting has 2 for no, and 3 for reversible.
    if (key == "b" || number == 2) return Flow::street;
    if (key == "reversible" || number == 3) return Flow::reversible;
    // OSMnx lists the values of the streets that it has joined into one.
    if (text.starts_with('[') && is_among(key, "true truefalse falsetrue")) return Flow::forwards;
  }
  if (number ? number == 1 : is_among(key, kYesWords)) return answer(true);
  if (number ? number == 0 : is_among(key, kNoWords)) return answer(false);
  if (const auto way = way_called(text); way || is_optional) return way;
  reject("{} is {}, which is no direction; write yes, no, or -1 for a street that goes backwards",
         excerpt(columns_.name(flag_.value_or(0))), excerpt(text));
}

void DirectionColumns::finish() const {
  if (capital_t_or_f_ && !seen_b_) {
    input_.blame(*capital_t_or_f_);
    reject("T and F could be true and false, or backwards and forwards; write yes, no or -1");
  }
  if (letter_n_ && seen_ft_) {
    input_.blame(*letter_n_);
    reject("beside FT and TF, N could mean two-way or closed; write no, or remove the row");
  }
  if (heading_number_ && !seen_other_heading_) {
    input_.blame(*heading_number_);
    reject(
        "{} may say which way each edge goes; call it oneway if 0 is two-way, 1 forwards and -1 backwards, "
        "and "
        "otherwise remove it",
        excerpt(columns_.name(heading_.value_or(0))));
  }
}

std::vector<std::size_t> TwoWayStreets::add_ways_back(std::vector<Arc>& arcs) const {
  if (rows_.empty()) return {};
  using Key = std::tuple<NodeId, NodeId, std::uint32_t>;
  std::vector<Key> listed;
  listed.reserve(rows_.size());
  for (const Row& row : rows_) listed.emplace_back(arcs[row.arc].tail, arcs[row.arc].head, row.street);
  std::ranges::sort(listed);
  const auto lacks_twin = [&](const Row& row) {
    return !std::ranges::binary_search(listed, Key(arcs[row.arc].head, arcs[row.arc].tail, row.street));
  };
  const std::size_t alone = std::ranges::count_if(rows_, lacks_twin);
  if (alone == 0) return {};
  // An export that lists streets twice may have lost a few rows to a filter. In a table that lists them once,
  // a row between the same ends is another street.
  const bool lists_twice = 10 * alone < rows_.size();

  std::vector<Arc> all;
  std::vector<std::size_t> originals;
  auto row = rows_.begin();
  for (std::size_t arc = 0; arc < arcs.size(); ++arc) {
    const bool is_street = row != rows_.end() && row->arc == arc;
    append_edge(all, arcs[arc],
                is_street && arcs[arc].tail != arcs[arc].head && (!lists_twice || lacks_twin(*row)));
    if (is_street) ++row;
    originals.resize(all.size(), arc);
  }
  arcs = std::move(all);
  return originals;
}

}  // namespace astar::formats
