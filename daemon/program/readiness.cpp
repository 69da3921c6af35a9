#include "daemon/program/process.h"

#include <sys/un.h>

#include <cstddef>
#include <cstdlib>
#include <string_view>

#include "daemon/descriptor.h"

namespace astar::daemon {
namespace {

const char* systemd_socket() {
  return std::getenv("NOTIFY_SOCKET");  // NOLINT(concurrency-mt-unsafe): nothing sets any
}

}  // namespace

bool is_started_by_systemd() { return systemd_socket() != nullptr; }

// One datagram, as sd_notify(3) describes it. For that, libsystemd would bring six libraries into every
// worker.
void report_ready_to_systemd() {
  const char* place = systemd_socket();
  if (place == nullptr) return;
  sockaddr_un name = {.sun_family = AF_UNIX};
  const std::size_t length = std::string_view(place).copy(name.sun_path, sizeof name.sun_path);
  if (name.sun_path[0] == '@') name.sun_path[0] = '\0';  // an abstract socket
  constexpr std::string_view kReady = "READY=1";
  const Descriptor sender(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sendto(sender.get(), kReady.data(), kReady.size(), 0, reinterpret_cast<const sockaddr*>(&name),
         offsetof(sockaddr_un, sun_path) + length);
}

}  // namespace astar::daemon
