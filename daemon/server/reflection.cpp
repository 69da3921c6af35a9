#include "daemon/server/reflection.h"

#include <google/protobuf/descriptor.pb.h>

#include <algorithm>
#include <vector>

#include "daemon/service/call.h"

namespace astar::daemon {
namespace {

using google::protobuf::FileDescriptor;
using grpc::reflection::v1::ServerReflectionRequest;
using grpc::reflection::v1::ServerReflectionResponse;

// The file comes first, and then all that it imports.
void describe(const FileDescriptor* file, ServerReflectionResponse::Files& described) {
  std::vector<const FileDescriptor*> files = {file};
  for (std::size_t next = 0; next < files.size(); ++next) {
    google::protobuf::FileDescriptorProto description;
    files[next]->CopyTo(&description);
    described.add_file_descriptor_proto(description.SerializeAsString());
    for (int index = 0; index < files[next]->dependency_count(); ++index) {
      const FileDescriptor* imported = files[next]->dependency(index);
      if (std::ranges::find(files, imported) == files.end()) files.push_back(imported);
    }
  }
}

ServerReflectionResponse answer(const ServerReflectionRequest& request) {
  const auto& known = *google::protobuf::DescriptorPool::generated_pool();
  ServerReflectionResponse response;
  response.set_valid_host(request.host());
  *response.mutable_original_request() = request;
  const FileDescriptor* file = request.has_file_by_filename()
                                   ? known.FindFileByName(request.file_by_filename())
                                   : known.FindFileContainingSymbol(request.file_containing_symbol());
  if (file != nullptr) {
    describe(file, *response.mutable_file_descriptor_response());
  } else if (request.has_list_services()) {
    for (const char* name :
         {"astar.v1.AdminService", "astar.v1.SearchService", "grpc.health.v1.Health",
          "grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection"}) {
      response.mutable_list_services_response()->add_service()->set_name(name);
    }
  } else if (const std::string& type = request.all_extension_numbers_of_type();
             known.FindMessageTypeByName(type) != nullptr) {
    response.mutable_all_extension_numbers_response()->set_base_type_name(type);  // no message has extensions
  } else {
    response.mutable_error_response()->set_error_code(grpc::StatusCode::NOT_FOUND);
    response.mutable_error_response()->set_error_message("there is no such file, symbol or extension");
  }
  return response;
}

}  // namespace

grpc::Status reflect(GrpcScope& scope, GrpcCaller& caller, ReflectionStream& stream) try {
  caller.check_user();
  check_right(scope.resources.tokens, caller, Right::search);
  Quota::Share place(scope.watchers);
  if (!place.resize(1))
    fail(Fault::over_limit, "too many streams of health and reflection are open; try again");
  for (ServerReflectionRequest request; stream.Read(&request);) stream.Write(answer(request));
  return grpc::Status::OK;
} catch (const std::exception&) {
  return status_of_current_exception();
}

}  // namespace astar::daemon
