#include "clients/cli/text/numbers.h"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>

namespace astar::cli {
namespace {

// Each unit is a thousand of the one before.
std::string in_best_unit(double amount, std::initializer_list<std::string_view> units) {
  const auto* unit = units.begin();
  for (; amount >= 999.5 && unit + 1 != units.end(); ++unit) amount /= 1000;
  return amount < 999.5 ? fmt::format("{:.3g} {}", amount, *unit) : fmt::format("{:.0f} {}", amount, *unit);
}

}  // namespace

std::string grouped(std::uint64_t count) {
  return count < 1000 ? fmt::to_string(count) : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  if (count != 1 && !many.empty()) return fmt::format("{} {}", grouped(count), many);
  return fmt::format("{} {}{}", grouped(count), one, count == 1 ? "" : "s");
}

std::string rounded(double cost) {
  return std::abs(cost) < 1e6 ? fmt::format("{:.7g}", cost) : fmt::format("{:.15g}", std::round(cost));
}

std::string duration(double micros) { return in_best_unit(micros, {"µs", "ms", "s"}); }

std::string byte_size(std::uint64_t bytes) {
  return in_best_unit(static_cast<double>(bytes), {"B", "kB", "MB", "GB"});
}

}  // namespace astar::cli
