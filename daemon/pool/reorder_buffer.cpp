#include "daemon/pool/reorder_buffer.h"

#include <utility>

#include "solver/fail.h"

namespace astar::daemon {

void ReorderBuffer::put(std::uint64_t piece, PendingReply reply, bool last) {
  // Even an empty reply takes memory while it waits.
  constexpr std::size_t kEntryBytes = 1024;
  reply.bytes += kEntryBytes;

  std::unique_lock lock(mutex_);
  // The piece that all others wait for must get in even when they have filled the buffer.
  room_.wait(lock, [&] { return closed_ || bytes_ < capacity_ || (piece == next_piece_ && !sending_); });
  if (closed_) fail(Fault::cancelled, "the call has ended");
  bytes_ += reply.bytes;
  waiting_[piece].push_back({std::move(reply), last});
  if (sending_) return;

  sending_ = true;
  while (!closed_ && !waiting_[next_piece_].empty()) {
    const Entry entry = std::move(waiting_[next_piece_].front());
    waiting_[next_piece_].pop_front();
    lock.unlock();
    if (entry.reply.send) entry.reply.send();
    lock.lock();
    bytes_ -= entry.reply.bytes;
    if (entry.last) waiting_.erase(next_piece_++);
    room_.notify_all();
  }
  sending_ = false;
}

void ReorderBuffer::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  room_.notify_all();
}

}  // namespace astar::daemon
