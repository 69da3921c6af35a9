#include "daemon/net/peer.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <cstring>
#include <fstream>
#include <limits>
#include <mutex>

#include "daemon/descriptor.h"

namespace astar::daemon {
namespace {

template <class Value>
bool read_option(int socket, int level, int name, Value& value) {
  socklen_t size = sizeof value;
  return getsockopt(socket, level, name, &value, &size) == 0;
}

// Copies one end of a TCP connection into a request. `get` is getsockname or getpeername.
bool copy_end(int socket, int (*get)(int, sockaddr*, socklen_t*), __u8& family, __be32* ip, __be16& port) {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  if (get(socket, reinterpret_cast<sockaddr*>(&address), &size) != 0) return false;
  family = address.ss_family;
  const auto& v4 = reinterpret_cast<const sockaddr_in&>(address);
  const auto& v6 = reinterpret_cast<const sockaddr_in6&>(address);
  if (family == AF_INET) std::memcpy(ip, &v4.sin_addr, sizeof v4.sin_addr);
  if (family == AF_INET6) std::memcpy(ip, &v6.sin6_addr, sizeof v6.sin6_addr);
  port = family == AF_INET ? v4.sin_port : v6.sin6_port;
  return family == AF_INET || family == AF_INET6;
}

// Asks sock_diag(7) for the TCP socket whose two addresses are this one's, swapped.
std::optional<inet_diag_msg> find_other_end(int socket) {
  constexpr __u32 kLoopbackInterface = 1;
  struct {
    nlmsghdr header;
    inet_diag_req_v2 body;
  } request = {
      {.nlmsg_len = sizeof request, .nlmsg_type = SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST},
      {.sdiag_protocol = IPPROTO_TCP,
       .id = {.idiag_if = kLoopbackInterface, .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}}};
  inet_diag_sockid& id = request.body.id;
  if (!copy_end(socket, getpeername, request.body.sdiag_family, id.idiag_src, id.idiag_sport) ||
      !copy_end(socket, getsockname, request.body.sdiag_family, id.idiag_dst, id.idiag_dport)) {
    return std::nullopt;
  }

  // It is kept open, so that running out of descriptors does not shut the daemon's own user out.
  static std::mutex mutex;
  static Descriptor kernel;
  const std::scoped_lock lock(mutex);
  if (!kernel) kernel = Descriptor(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG));
  struct {
    nlmsghdr header;
    inet_diag_msg body;
  } reply{};
  // The kernel has queued its one reply by the time that `send` returns.
  if (send(kernel.get(), &request, sizeof request, 0) < 0 ||
      recv(kernel.get(), &reply, sizeof reply, MSG_DONTWAIT) != sizeof reply ||
      reply.header.nlmsg_type != SOCK_DIAG_BY_FAMILY) {
    return std::nullopt;
  }
  // Where there is no such connection, the kernel answers with whoever listens on that port.
  const int state = reply.body.idiag_state;
  if (state != TCP_ESTABLISHED && state != TCP_FIN_WAIT1 && state != TCP_FIN_WAIT2) return std::nullopt;
  return reply.body;
}

std::optional<Peer> tcp_peer(int socket) {
  const std::optional<inet_diag_msg> other = find_other_end(socket);
  // A socket that its process has closed has no inode, and may be reported as root's.
  if (!other || other->idiag_inode == 0) return std::nullopt;
  // Once this connection has been reset, its addresses may belong to a new one of somebody else's.
  tcp_info own{};
  read_option(socket, IPPROTO_TCP, TCP_INFO, own);
  if (own.tcpi_state != TCP_ESTABLISHED && own.tcpi_state != TCP_CLOSE_WAIT) return std::nullopt;
  return Peer{other->idiag_uid};
}

std::optional<Peer> unix_peer(int socket) {
  ucred process{};
  if (!read_option(socket, SOL_SOCKET, SO_PEERCRED, process)) return std::nullopt;
  socklen_t size = 0;
  getsockopt(socket, SOL_SOCKET, SO_PEERGROUPS, nullptr, &size);
  std::vector<gid_t> groups(size / sizeof(gid_t));
  if (getsockopt(socket, SOL_SOCKET, SO_PEERGROUPS, groups.data(), &size) != 0) groups.clear();
  groups.push_back(process.gid);
  return Peer{process.uid, groups};
}

// In a user namespace that leaves some users out, the kernel reports all of those under one number.
std::optional<uid_t> number_for_unmapped_users() {
  uid_t inside = 0;
  uid_t outside = 0;
  uid_t count = std::numeric_limits<uid_t>::max();
  std::ifstream("/proc/self/uid_map") >> inside >> outside >> count;
  if (count == std::numeric_limits<uid_t>::max()) return std::nullopt;
  uid_t number = 65534;
  std::ifstream("/proc/sys/kernel/overflowuid") >> number;
  return number;
}

}  // namespace

std::optional<Peer> peer_of(int socket) {
  static const std::optional<uid_t> kUnmapped = number_for_unmapped_users();
  int family = 0;
  read_option(socket, SOL_SOCKET, SO_DOMAIN, family);
  const std::optional<Peer> peer = family == AF_UNIX ? unix_peer(socket) : tcp_peer(socket);
  return peer && peer->user != kUnmapped ? peer : std::nullopt;
}

std::size_t unread_bytes(int socket) {
  int on_the_way = 0;
  ioctl(socket, SIOCOUTQ, &on_the_way);
  return on_the_way + find_other_end(socket).value_or(inet_diag_msg{}).idiag_rqueue;
}

bool has_hung_up(int socket) {
  pollfd hang_up = {.fd = socket, .events = POLLRDHUP};
  return poll(&hang_up, 1, 0) > 0;
}

}  // namespace astar::daemon
