#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>

namespace astar::daemon {

// A message that is ready to be sent.
struct PendingReply {
  std::function<void()> send;  // empty if there is nothing to send
  std::size_t bytes = 0;
};

// Sends what several threads produce in the order of their pieces, one reply at a time. It has no thread of
// its own: whoever puts the next reply in order sends it, and all that was waiting for it.
class ReorderBuffer {
 public:
  explicit ReorderBuffer(std::size_t capacity_bytes) : capacity_(capacity_bytes) {}

  // Pieces are numbered from 0, and each must put a `last` reply. Waits while the buffer is full. Throws what
  // a `send` throws, after which the buffer must be closed.
  void put(std::uint64_t piece, PendingReply reply, bool last);
  // From now on `put` throws Fault::cancelled, even where it is waiting.
  void close();

 private:
  struct Entry {
    PendingReply reply;
    bool last;
  };

  std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::map<std::uint64_t, std::deque<Entry>> waiting_;
  std::size_t bytes_ = 0;
  std::uint64_t next_piece_ = 0;
  bool sending_ = false;
  bool closed_ = false;
};

}  // namespace astar::daemon
