#include "solver/map/terrain.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "solver/fail.h"
#include "solver/map/map.h"
#include "solver/portable/parse_double.h"

namespace astar {
namespace {

constexpr std::size_t kMaxClassNameBytes = 256;
constexpr std::size_t kMaxNamesOfClass = 64;
constexpr std::size_t kMaxPricingBytes = std::size_t{1} << 20U;

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::optional<double> terrain_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const std::optional<double> number = text == "∞" ? kInfinity : parse_double(text);
  // Adding zero turns -0 into 0.
  return number && !std::isnan(*number) ? std::optional(*number + 0.0) : std::nullopt;
}

std::string plain_spelling(std::string_view name) {
  const std::optional<double> number = terrain_number(name);
  return number ? fill_in("{}", {*number}) : std::string(name);
}

// The cost of the cells that a name stands for on a map without classes.
std::optional<double> implied_cost(std::string_view name) {
  if (name == ".") return 1;
  if (name == "@" || name == "#") return kInfinity;
  const std::optional<double> number = terrain_number(name);
  return number && is_cell_cost(*number) ? number : std::nullopt;
}

[[noreturn]] void reject_class(std::string_view name, const std::vector<TerrainClass>& classes) {
  constexpr std::size_t kMostListed = 200;
  std::set<std::string_view> names;
  for (const TerrainClass& terrain : classes) names.insert(terrain.names.back());
  std::string list;
  for (const std::string_view known : names)
    list += list.size() > kMostListed ? "" : fill_in(" '{:.40}'", {known});
  reject("the map has no class '{:.80}'; {}{}{}", name,
         classes.empty() ? "its cells go by their costs" : "it has", list,
         list.size() > kMostListed ? " and perhaps more" : "");
}

}  // namespace

AnyMap Map::priced(const Pricing& /*pricing*/) const {
  reject("terrain cannot be used on a {}, which has no classes of cell", kind_name());
}

Pricing::Pricing(std::string_view text) {
  if (text.size() > kMaxPricingBytes)
    fail(Fault::over_limit, "terrain is {} bytes long, past the limit of {}", text.size(), kMaxPricingBytes);
  for (std::size_t position = 0; !without_blanks(text).empty(); ++position) {
    const std::string_view entry = without_blanks(text.substr(0, text.find(',')));
    text.remove_prefix(std::min(text.find(','), text.size() - 1) + 1);
    const std::size_t equals = entry.find('=', 1);
    const auto cost = equals == std::string_view::npos
                          ? std::nullopt
                          : terrain_number(without_blanks(entry.substr(equals + 1)));
    if (!cost || !is_cell_cost(*cost)) {
      reject(
          "--terrain has '{:.80}'; give letters, numbers or names with costs of zero or more, such as "
          "S=3,12=8,W=inf",
          entry);
    }
    prices_[plain_spelling(without_blanks(entry.substr(0, equals)))] = {*cost, position};
  }
}

std::optional<double> Pricing::cost_of(const TerrainClass& terrain) const {
  const Price* latest = nullptr;
  for (const std::string& name : terrain.names) {
    const auto found = prices_.find(plain_spelling(name));
    if (found != prices_.end() && (latest == nullptr || found->second.position > latest->position))
      latest = &found->second;
  }
  return latest != nullptr ? std::optional(latest->cost) : std::nullopt;
}

ClassId CellClasses::add(TerrainClass terrain) {
  if (classes_.size() == kMaxClasses)
    fail(Fault::over_limit, "the map has more than the limit of {} classes", kMaxClasses);
  if (terrain.names.empty() || terrain.names.size() > kMaxNamesOfClass)
    reject("a class has {} names; it must have from 1 to {}", terrain.names.size(), kMaxNamesOfClass);
  if (!is_cell_cost(terrain.cost))
    reject("the class '{:.80}' costs {}, which no cell can", terrain.names[0], terrain.cost);
  const auto id = static_cast<ClassId>(classes_.size() + 1);
  for (const std::string& name : terrain.names) {
    if (name.empty() || name.size() > kMaxClassNameBytes)
      reject("the name '{:.80}' of a class must have from 1 to {} bytes", name, kMaxClassNameBytes);
    first_by_name_.try_emplace(plain_spelling(name), id);
    name_bytes_ += 2 * (sizeof(std::string) + name.size());
  }
  classes_.push_back(std::move(terrain));
  if (classes_.size() > UINT8_MAX) high_.resize(low_.size());
  return id;
}

void CellClasses::push_back(ClassId id, std::size_t count) {
  if (id > classes_.size()) reject("a cell has the class {}, but the map has only {}", id, classes_.size());
  if (count == 1) {
    low_.push_back(static_cast<std::uint8_t>(id));
  } else {
    low_.resize(low_.size() + count, static_cast<std::uint8_t>(id));
  }
  if (classes_.size() > UINT8_MAX) high_.resize(low_.size(), id >> 8U);
}

bool CellClasses::try_append(std::string_view letters, const std::uint8_t* ids) {
  const std::size_t before = low_.size();
  low_.resize(before + letters.size());
  std::uint8_t* next = low_.data() + before;
  bool all_known = true;
  for (const unsigned char letter : letters) all_known &= (*next++ = ids[letter]) != kNoClass;
  if (!all_known) low_.resize(before);
  if (classes_.size() > UINT8_MAX) high_.resize(low_.size());
  return all_known;
}

void CellClasses::take_costs(const std::function<double(std::size_t)>& cost_at) {
  std::vector<std::uint8_t> is_known(classes_.size() + 1);
  is_known[kNoClass] = 1;
  for (std::size_t index = 0, left = classes_.size(); index < cell_count() && left > 0; ++index) {
    if (is_known[at(index)] != 0) continue;
    is_known[at(index)] = 1;
    classes_[at(index) - 1].cost = cost_at(index);
    --left;
  }
}

std::optional<ClassId> CellClasses::find(std::string_view name) const {
  const auto found = first_by_name_.find(plain_spelling(name));
  return found == first_by_name_.end() ? std::nullopt : std::optional(found->second);
}

double CellClasses::cost_named(std::string_view name) const {
  if (const std::optional<ClassId> id = find(name)) return (*this)[*id].cost;
  const std::optional<double> implied = empty() ? implied_cost(name) : std::nullopt;
  if (!implied) reject_class(name, classes_);
  return *implied;
}

void CellClasses::check_has_one_cost(std::string_view name) const {
  const double first = cost_named(name);
  for (const auto& [names, cost] : classes_) {
    if (cost != first && std::ranges::count(names, name) != 0)
      reject("'{:.80}' names classes that cost {} and {}; give a name that only one of them has", name, first,
             cost);
  }
}

bool CellClasses::follow_from_costs() const {
  std::set<double> costs;
  for (const auto& [names, cost] : classes_) {
    if (names.size() > 1 || implied_cost(names[0]) != cost || !costs.insert(cost).second) return false;
    // Among digits, a price for 1 must not reach the dots.
    if (cost != 1 && cost != kInfinity && find(".")) return false;
  }
  return true;
}

void CellClasses::fill(std::size_t first, std::size_t count, ClassId id) {
  std::fill_n(low_.data() + first, count, static_cast<std::uint8_t>(id));
  if (!high_.empty()) std::fill_n(high_.data() + first, count, id >> 8U);
}

std::size_t CellClasses::run_from(std::size_t index) const {
  const ClassId id = at(index);
  std::size_t end = index + 1;
  while (end < cell_count() && at(end) == id) ++end;
  return end - index;
}

CellClasses CellClasses::priced(const Pricing& pricing) const {
  CellClasses result;
  for (const TerrainClass& terrain : classes_)
    result.add({terrain.names, pricing.cost_of(terrain).value_or(terrain.cost)});
  for (const auto& [name, price] : pricing.prices()) {
    if (name.size() != 1 && !terrain_number(name) && !find(name)) reject_class(name, classes_);
    const std::optional<double> old_cost = empty() ? implied_cost(name) : std::nullopt;
    if (!old_cost) continue;
    Pricing::Price& kept = result.new_costs_.try_emplace(*old_cost, price).first->second;
    if (price.position > kept.position) kept = price;
  }
  return result;
}

}  // namespace astar
