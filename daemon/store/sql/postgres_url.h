#pragma once

#include <string>

namespace astar::daemon {

// Says where a URL leads, without its password. Throws for one that libpq would misread, because its errors
// would then quote pieces of the password as a host, a port or a database.
std::string describe_postgres_url(const std::string& url);

}  // namespace astar::daemon
