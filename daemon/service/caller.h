#pragma once

#include <grpcpp/client_context.h>

#include <functional>
#include <memory>
#include <string_view>

namespace astar::daemon {

// Takes a call's next request. False when the client has finished or gone.
template <class Message>
using Reader = const std::function<bool(Message&)>;
// Sends one reply. False when the client has gone.
template <class Message>
using Writer = const std::function<bool(const Message&)>;

// The client of one call, whether it came by gRPC or by HTTP. Any of the call's threads may use it.
class Caller {
 public:
  virtual ~Caller() = default;

  // The value of its `authorization` header, or "".
  virtual std::string_view authorization() const = 0;
  // Throws if the transport has a reason of its own to refuse the call.
  virtual void admit() {}
  // True after a cancel, a missed deadline or a lost connection.
  virtual bool cancelled() = 0;
  // Makes the call's reads and writes fail, even one that is waiting.
  virtual void cancel() = 0;
  // For a gRPC call that is made on this one's behalf, and is cancelled with it.
  virtual std::shared_ptr<grpc::ClientContext> onward_context() = 0;
};

}  // namespace astar::daemon
