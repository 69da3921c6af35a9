#pragma once

// What the kernel knows about the other end of a connection.

#include <sys/types.h>

#include <cstddef>
#include <optional>
#include <vector>

namespace astar::daemon {

struct Peer {
  uid_t user;
  std::vector<gid_t> groups;  // of its process, which only a Unix socket tells
};

// Who made the socket at the other end. Nothing if that is on another machine or in another network
// namespace, if it has been closed, or if its user has no number in this user namespace.
std::optional<Peer> peer_of(int socket);

// How much of what was sent the other end has yet to read. Across a network, only what has yet to arrive.
std::size_t unread_bytes(int socket);

bool has_hung_up(int socket);

}  // namespace astar::daemon
