#pragma once

#include <openssl/ssl.h>

#include <memory>

#include "daemon/security/tls.h"

namespace astar::daemon {

// OpenSSL's settings for a server, or null if TLS is off. Throws an error that names a file which is of no
// use.
std::shared_ptr<SSL_CTX> server_context(const Tls& tls);

}  // namespace astar::daemon
