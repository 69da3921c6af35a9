#pragma once

#include <memory>
#include <string>

#include "daemon/store/sql/database.h"

namespace astar::daemon {

// Takes a libpq URL, and connects on first use. No error quotes the URL, which may hold a password.
std::shared_ptr<Database> open_postgres(const std::string& url);

}  // namespace astar::daemon
