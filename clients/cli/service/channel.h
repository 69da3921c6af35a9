#pragma once

#include <grpcpp/channel.h>

#include <memory>
#include <string>

#include "clients/cli/service/access.h"

namespace astar::cli {

// Throws for files that cannot be read, and for a token that would cross a network unencrypted.
std::shared_ptr<grpc::Channel> open_channel(const std::string& address, const Access& access);

}  // namespace astar::cli
