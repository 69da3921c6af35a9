#include "daemon/security/admission.h"

#include <grpcpp/support/server_interceptor.h>

#include <optional>
#include <utility>
#include <vector>

#include "wire/status.h"

namespace astar::daemon {
namespace {

namespace hooks = grpc::experimental;

std::string_view authorization_of(const grpc::ServerContextBase& context) {
  const auto found = context.client_metadata().find("authorization");
  if (found == context.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

class ReflectionGuard final : public hooks::Interceptor {
 public:
  ReflectionGuard(const Tokens* tokens, Quota& streams, grpc::ServerContextBase& context)
      : tokens_(tokens), place_(streams), context_(context) {}

  void Intercept(hooks::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(hooks::InterceptionHookPoints::POST_RECV_INITIAL_METADATA)) {
      const bool allowed = tokens_ == nullptr || tokens_->right_of(authorization_of(context_));
      if (!allowed || !place_.resize(1)) context_.TryCancel();
    }
    batch->Proceed();
  }

 private:
  const Tokens* tokens_;
  Quota::Share place_;
  grpc::ServerContextBase& context_;
};

class ReflectionGuards final : public hooks::ServerInterceptorFactoryInterface {
 public:
  ReflectionGuards(const Tokens* tokens, Quota& streams) : tokens_(tokens), streams_(streams) {}

  hooks::Interceptor* CreateServerInterceptor(hooks::ServerRpcInfo* call) override {
    if (call->method() == nullptr || !std::string_view(call->method()).starts_with("/grpc.reflection.")) {
      return nullptr;
    }
    return new ReflectionGuard(tokens_, streams_, *call->server_context());
  }

 private:
  const Tokens* tokens_;
  Quota& streams_;
};

}  // namespace

std::shared_ptr<grpc::ServerCredentials> credentials_for(const Tls& tls) {
  if (!tls.is_on()) return grpc::InsecureServerCredentials();
  // Root certificates alone would not make a client present one.
  grpc::SslServerCredentialsOptions options(tls.is_mutual()
                                                ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
                                                : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE);
  options.pem_key_cert_pairs.push_back({read_pem(tls.key), read_pem(tls.certificate)});
  if (tls.is_mutual()) options.pem_root_certs = read_pem(tls.client_authority);
  return grpc::SslServerCredentials(options);
}

void check_right(const Tokens& tokens, const grpc::ServerContextBase& context, Right needed) {
  const std::string_view authorization = authorization_of(context);
  const std::optional<Right> right = tokens.right_of(authorization);
  if (!right) {
    throw wire::StatusError(grpc::StatusCode::UNAUTHENTICATED,
                            authorization.empty() ? "this daemon needs a bearer token"
                                                  : "this daemon does not accept that token");
  }
  if (*right < needed) {
    throw wire::StatusError(grpc::StatusCode::PERMISSION_DENIED,
                            "that token may search, but this call needs an admin token");
  }
}

void guard_reflection(const Tokens* tokens, Quota& streams, grpc::ServerBuilder& builder) {
  std::vector<std::unique_ptr<hooks::ServerInterceptorFactoryInterface>> factories;
  factories.push_back(std::make_unique<ReflectionGuards>(tokens, streams));
  builder.experimental().SetInterceptorCreators(std::move(factories));
}

}  // namespace astar::daemon
