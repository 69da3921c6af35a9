#include "daemon/http/stream.h"

#include <openssl/err.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <new>

namespace astar::daemon::http {

Stream::Stream(int socket, SSL_CTX* tls)
    : socket_(socket), tls_(tls != nullptr ? SSL_new(tls) : nullptr, SSL_free) {
  if (tls == nullptr) return;
  if (!tls_ || SSL_set_fd(tls_.get(), socket) != 1) throw std::bad_alloc();
  SSL_set_mode(tls_.get(), SSL_MODE_ENABLE_PARTIAL_WRITE);
  SSL_set_accept_state(tls_.get());
}

bool Stream::wait(int result, short events, Clock::time_point deadline) {
  if (tls_) {
    const int error = SSL_get_error(tls_.get(), result);
    ERR_clear_error();
    if (error != SSL_ERROR_WANT_READ && error != SSL_ERROR_WANT_WRITE) return false;
    events = error == SSL_ERROR_WANT_READ ? POLLIN : POLLOUT;
  } else if (result == 0 || errno != EAGAIN) {
    return false;
  }
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  pollfd ready = {.fd = socket_, .events = events};
  return left > 0 && poll(&ready, 1, static_cast<int>(left)) != 0;
}

std::size_t Stream::read(std::span<char> room, Clock::time_point deadline) {
  const int size = static_cast<int>(room.size());
  while (Clock::now() < deadline) {
    const int count = tls_ ? SSL_read(tls_.get(), room.data(), size)
                           : static_cast<int>(recv(socket_, room.data(), size, 0));
    if (count > 0) return count;
    if (!wait(count, POLLIN, deadline)) break;
  }
  return 0;
}

bool Stream::write(std::string_view bytes, Clock::duration patience) {
  while (!bytes.empty()) {
    const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
    const int count = tls_ ? SSL_write(tls_.get(), bytes.data(), size)
                           : static_cast<int>(send(socket_, bytes.data(), size, MSG_NOSIGNAL));
    if (count > 0) {
      bytes.remove_prefix(count);
    } else if (!wait(count, POLLOUT, Clock::now() + patience)) {
      return false;
    }
  }
  return true;
}

void Stream::finish() {
  if (tls_) SSL_shutdown(tls_.get());
  tls_.reset();
  shutdown(socket_, SHUT_WR);
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(1);
  std::array<char, 16'384> dropped{};
  while (read(dropped, deadline) > 0) {
  }
}

}  // namespace astar::daemon::http
