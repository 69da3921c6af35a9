#pragma once

#include <sys/types.h>

#include <set>
#include <string>
#include <vector>

#include "daemon/log.h"

namespace astar::daemon {

// The users of this machine whom the daemon serves where no token or certificate decides: its own, root, and
// those that the operator adds. On a Unix socket, the socket's group too. Any thread may use it.
class LocalUsers {
 public:
  struct Others {
    std::vector<std::string> users;  // by name or number, as are the groups
    std::vector<std::string> groups;
    bool all = false;
  };

  // Throws for a name that the system does not know.
  LocalUsers(const Others& others, Log log);

  bool has_others() const { return has_others_; }
  // Why the other end of a connection is not served, in words for it, or "" if it is. There are only two
  // such texts.
  std::string refusal(int socket) const;

 private:
  std::set<uid_t> users_;
  std::set<gid_t> groups_;
  bool all_;
  bool has_others_;
  Log log_;
};

}  // namespace astar::daemon
