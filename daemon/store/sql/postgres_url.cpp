#include "daemon/store/sql/postgres_url.h"

#include <libpq-fe.h>

#include <fmt/core.h>

#include <memory>
#include <string_view>

#include "solver/fail.h"

namespace astar::daemon {
namespace {

[[noreturn]] void reject_url() {
  reject(
      "the URL of --store is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE, "
      "with names that libpq knows; in a password, write @ as %40, / as %2F, ? as %3F, & as %26 and % as "
      "%25");
}

}  // namespace

std::string describe_postgres_url(const std::string& url) {
  const std::string_view rest = std::string_view(url).substr(url.find("//") + 2);
  const std::size_t last_at = rest.rfind('@');
  if (last_at != std::string_view::npos && last_at != rest.find_first_of("@/?")) reject_url();

  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options) reject_url();
  std::string description = "PostgreSQL";
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val == nullptr) continue;
    const std::string_view key = option->keyword;
    const std::string_view value = option->val;
    if (key == "port" && value.find_first_not_of("0123456789,") != std::string_view::npos) reject_url();
    if (key == "host" || key == "port" || key == "dbname") description += fmt::format(" {}={}", key, value);
  }
  return description;
}

}  // namespace astar::daemon
