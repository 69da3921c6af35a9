#pragma once

#include <openssl/ssl.h>

#include <chrono>
#include <memory>
#include <span>
#include <string_view>

namespace astar::daemon::http {

// The bytes of one connection, through TLS or not. Every wait has a deadline. It does not own its socket,
// which must be non-blocking.
class Stream {
 public:
  using Clock = std::chrono::steady_clock;

  // `tls` may be null. The handshake is part of the first read.
  Stream(int socket, SSL_CTX* tls);

  int socket() const { return socket_; }
  // Returns how many bytes came, or 0 at the end of the stream, on a failure and at the deadline.
  std::size_t read(std::span<char> room, Clock::time_point deadline);
  // Returns false if the client has gone, or has taken nothing for as long as `patience`.
  bool write(std::string_view bytes, Clock::duration patience);
  // Ends the stream, and gives the client a moment to do the same. Closing a socket that has unread bytes
  // would reset the connection, and the client might lose the reply.
  void finish();

 private:
  // Waits for whatever a read or write that returned `result` lacks. False if trying again is of no use.
  bool wait(int result, short events, Clock::time_point deadline);

  int socket_;
  std::unique_ptr<SSL, void (*)(SSL*)> tls_;
};

}  // namespace astar::daemon::http
