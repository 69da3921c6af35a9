#pragma once

#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_context.h>

#include <memory>

#include "daemon/pool/quota.h"
#include "daemon/security/tls.h"
#include "daemon/security/tokens.h"

namespace astar::daemon {

std::shared_ptr<grpc::ServerCredentials> credentials_for(const Tls& tls);

// Throws UNAUTHENTICATED or PERMISSION_DENIED unless the call's token grants the right.
void check_right(const Tokens& tokens, const grpc::ServerContextBase& context, Right needed);

// gRPC's own reflection service checks nothing, and each of its streams holds a thread. This cancels those
// that find no place among `streams`, or that lack a token where `tokens` is not null.
void guard_reflection(const Tokens* tokens, Quota& streams, grpc::ServerBuilder& builder);

}  // namespace astar::daemon
