#include "daemon/net/connections.h"

#include <linux/sockios.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <utility>

#include "daemon/net/peer.h"

namespace astar::daemon {
namespace {

ino_t inode_of(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

// Returns 0 while there is room to write, since an idle client of a Unix socket may leave a ping unread for a
// while.
int bytes_in_full_socket(int socket) {
  pollfd room = {.fd = socket, .events = POLLOUT};
  int unsent = 0;
  if (poll(&room, 1, 0) == 0) ioctl(socket, SIOCOUTQ, &unsent);
  return unsent;
}

int peer_port(int socket) {
  sockaddr_in6 peer{};  // IPv4 has its port in the same place
  socklen_t size = sizeof peer;
  getpeername(socket, reinterpret_cast<sockaddr*>(&peer), &size);
  return peer.sin6_family == AF_UNIX ? 0 : ntohs(peer.sin6_port);
}

// gRPC's write then fails, and it closes the socket.
void hang_up(int socket) {
  const linger drop_unsent = {.l_onoff = 1, .l_linger = 0};
  setsockopt(socket, SOL_SOCKET, SO_LINGER, &drop_unsent, sizeof drop_unsent);
  shutdown(socket, SHUT_RDWR);
}

}  // namespace

bool Connections::admit(int socket, bool health_only) {
  // Counting looks at every connection, which is too slow to do for each new one of a flood.
  constexpr std::chrono::milliseconds kBetweenCounts(10);
  const std::scoped_lock lock(mutex_);
  const std::size_t limit = health_only ? (limit_ + 1) / 2 : limit_;
  open_.erase(socket);
  if (open_.size() >= limit && std::chrono::steady_clock::now() > counted_ + kBetweenCounts) forget_closed();
  if (open_.size() >= limit) return false;
  open_.emplace(socket, Connection{inode_of(socket)});
  return true;
}

std::size_t Connections::count() {
  const std::scoped_lock lock(mutex_);
  forget_closed();
  return open_.size();
}

void Connections::look_for_jams() {
  const std::scoped_lock lock(mutex_);
  forget_closed();
  for (auto& [socket, connection] : open_) {
    const int unsent = bytes_in_full_socket(socket);
    if (std::exchange(connection.unsent_bytes, unsent) != unsent || unsent == 0)
      connection.last_moved = counted_;
  }
}

std::size_t Connections::hang_up_jammed_since(Moment moment) {
  const std::scoped_lock lock(mutex_);
  forget_closed();
  return std::erase_if(open_, [moment](const auto& entry) {
    const bool jammed = entry.second.unsent_bytes > 0 && entry.second.last_moved < moment;
    if (jammed) hang_up(entry.first);
    return jammed;
  });
}

bool Connections::hang_up_idle(const std::set<int>& busy_ports) {
  // An idle client may leave a ping unread. It takes this much in one read, before it notices the hang-up.
  constexpr std::size_t kOneRead = 4096;
  const std::scoped_lock lock(mutex_);
  forget_closed();
  std::erase_if(open_, [&](const auto& entry) {
    const bool idle = !busy_ports.contains(peer_port(entry.first)) && unread_bytes(entry.first) < kOneRead;
    // Those look-ups take long enough for gRPC to have closed the socket.
    if (idle && inode_of(entry.first) == entry.second.inode) shutdown(entry.first, SHUT_RDWR);
    return idle;
  });
  return open_.empty();
}

void Connections::hang_up_all() {
  const std::scoped_lock lock(mutex_);
  forget_closed();
  for (const auto& [socket, connection] : open_) hang_up(socket);
}

void Connections::forget_closed() {
  std::erase_if(open_, [](const auto& entry) { return inode_of(entry.first) != entry.second.inode; });
  counted_ = std::chrono::steady_clock::now();
}

}  // namespace astar::daemon
