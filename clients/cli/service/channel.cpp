#include "clients/cli/service/connection.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/support/client_interceptor.h>

#include <utility>
#include <vector>

#include "daemon/net/listen_address.h"
#include "daemon/security/tls.h"
#include "daemon/security/tokens.h"
#include "solver/fail.h"

namespace astar::cli {
namespace {

namespace hooks = grpc::experimental;

// gRPC's own call credentials need TLS, even on loopback.
class Bearer final : public hooks::Interceptor, public hooks::ClientInterceptorFactoryInterface {
 public:
  explicit Bearer(std::string token) : token_(std::move(token)) {}

  hooks::Interceptor* CreateClientInterceptor(hooks::ClientRpcInfo* /*call*/) override {
    return new Bearer(token_);
  }

  void Intercept(hooks::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(hooks::InterceptionHookPoints::PRE_SEND_INITIAL_METADATA)) {
      batch->GetSendInitialMetadata()->emplace("authorization", "Bearer " + token_);
    }
    batch->Proceed();
  }

 private:
  std::string token_;
};

std::shared_ptr<grpc::ChannelCredentials> credentials_for(const Access& access) {
  if (access.certificate_file.empty() != access.key_file.empty())
    reject("--tls-cert and --tls-key go together");
  if (!access.uses_tls()) return grpc::InsecureChannelCredentials();
  const auto read = [](const std::string& file) { return file.empty() ? "" : daemon::read_pem(file); };
  return grpc::SslCredentials(
      {read(access.authority_file), read(access.key_file), read(access.certificate_file)});
}

std::string token_for(const Access& access) {
  if (access.token_file.empty()) {
    if (!access.token.empty()) daemon::check_token(access.token, "ASTAR_TOKEN");
    return access.token;
  }
  const std::vector<std::string> tokens = daemon::read_tokens(access.token_file);
  if (tokens.empty()) reject("{} holds no token", access.token_file);
  return tokens.front();
}

bool is_on_this_machine(const std::string& address) {
  try {
    return daemon::parse_grpc_address(address).is_loopback;
  } catch (const Error&) {
    return false;  // a host's name
  }
}

}  // namespace

std::shared_ptr<grpc::Channel> open_channel(const std::string& address, const Access& access) {
  std::vector<std::unique_ptr<hooks::ClientInterceptorFactoryInterface>> interceptors;
  if (std::string token = token_for(access); !token.empty()) {
    if (!access.uses_tls() && !access.token_in_clear && !is_on_this_machine(address)) {
      reject(
          "the token would travel to {} unencrypted; add --tls or --tls-ca, or if you mean it, "
          "--send-token-in-clear",
          address);
    }
    interceptors.push_back(std::make_unique<Bearer>(std::move(token)));
  }
  grpc::ChannelArguments settings;
  // Otherwise `http_proxy`, which is set for the web, would be sent every map and query, even for loopback.
  settings.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // A frozen daemon closes nothing, and a long search is as silent, so only a ping tells them apart.
  constexpr int kPingMs = 10'000;
  constexpr int kAnswerMs = 15'000;
  settings.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kPingMs);
  settings.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kAnswerMs);
  settings.SetInt("grpc.http2.ping_timeout_ms", kAnswerMs);  // what a current gRPC goes by
  settings.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  settings.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  return hooks::CreateCustomChannelWithInterceptors(address, credentials_for(access), settings,
                                                    std::move(interceptors));
}

}  // namespace astar::cli
