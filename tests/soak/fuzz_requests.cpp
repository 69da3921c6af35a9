#include "tests/soak/fuzz_requests.h"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/text_format.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <memory>

#include "astar/v1/admin_service.pb.h"
#include "astar/v1/search_service.pb.h"
#include "daemon/server/server.h"

namespace astar::fuzz {
namespace {

using google::protobuf::Message;
using google::protobuf::MethodDescriptor;

constexpr std::string_view kSeparator = "|||";

void require(bool holds, std::string_view otherwise) {
  if (holds) return;
  fmt::print(stderr, "{}\n", otherwise);
  std::abort();
}

const std::vector<const MethodDescriptor*>& methods() {
  static const auto all = [] {
    std::vector<const MethodDescriptor*> found;
    for (const auto* message : {v1::SearchRequest::descriptor(), v1::PutMapRequest::descriptor()}) {
      const auto* service = message->file()->service(0);
      for (int i = 0; i < service->method_count(); ++i) found.push_back(service->method(i));
    }
    return found;
  }();
  return all;
}

std::unique_ptr<Message> empty(const google::protobuf::Descriptor* type) {
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

std::vector<std::string> split(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t end = 0; (end = text.find(kSeparator)) != std::string_view::npos;) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + kSeparator.size());
  }
  parts.emplace_back(text);
  return parts;
}

// Each line of the file is a method's name and its messages in Protobuf's text form.
std::vector<std::string> read_inputs(const std::string& name) {
  std::ifstream file(ASTAR_SOURCE_DIR "/tests/soak/" + name);
  std::vector<std::string> inputs;
  for (std::string method, messages; file >> method && std::getline(file, messages);) {
    const auto found =
        std::ranges::find_if(methods(), [&](const auto* known) { return known->name() == method; });
    require(found != methods().end(), method);
    std::string input(1, static_cast<char>(found - methods().begin()));
    for (const std::string& text : split(messages)) {
      const std::unique_ptr<Message> message = empty((*found)->input_type());
      require(google::protobuf::TextFormat::ParseFromString(text, message.get()), text);
      input.append(input.size() > 1 ? kSeparator : "").append(message->SerializeAsString());
    }
    inputs.push_back(input);
  }
  require(!inputs.empty(), "cannot read " + name);
  return inputs;
}

daemon::Server::Settings settings() {
  daemon::Server::Settings settings;
  // As clients do. gRPC 1.51's in-process channel also keeps the memory of some calls that are refused.
  settings.listen = "127.0.0.1:0";
  settings.limits.search_threads = 2;
  settings.limits.search_time = std::chrono::seconds(2);  // a fleet may ask for any time
  settings.limits.map_bytes = 64 << 20;
  settings.limits.search_memory = {.leased_bytes = 256 << 20, .idle_bytes = 16 << 20};
  settings.limits.unnamed_map_idle = std::chrono::seconds(1);
  // Only an exception that no handler meant to throw is logged as an error.
  settings.log = [](daemon::Severity severity, std::string_view line) {
    require(severity != daemon::Severity::error, line);
  };
  return settings;
}

PluginSet bundled_plugins() {
  PluginSet plugins;
  plugins.add_folder(bundled_plugin_folder());
  return plugins;
}

class Target {
 public:
  Target() { put_maps(); }

  bool take(std::string_view input) {
    const bool accepted = call(input);
    // So that one input's changes cannot hide the maps from the next.
    if (accepted && method_of(input).file() == v1::PutMapRequest::descriptor()->file()) put_maps();
    return accepted;
  }

 private:
  static const MethodDescriptor& method_of(std::string_view input) {
    return *methods()[static_cast<unsigned char>(input.front()) % methods().size()];
  }

  void put_maps() {
    for (const std::string& input : maps_) require(call(input), "a map to fuzz against was refused");
  }

  bool finished() {
    void* tag = nullptr;
    bool ok = false;
    return queue_.Next(&tag, &ok) && ok;
  }

  bool call(std::string_view input) {
    const MethodDescriptor& method = method_of(input);
    input.remove_prefix(1);
    grpc::ClientContext context;
    const auto stream = stub_.PrepareCall(
        &context,
        fmt::format("/{}/{}", std::string(method.service()->full_name()), std::string(method.name())),
        &queue_);
    // The daemon stops reading when its answers are not taken, so the writes take turns with the reads.
    std::vector<std::string> unsent =
        method.client_streaming() ? split(input) : std::vector{std::string(input)};
    std::ranges::reverse(unsent);
    grpc::ByteBuffer reply;
    stream->StartCall(this);
    finished();
    stream->Read(&reply, &reply);
    write_next(*stream, unsent);
    for (int pending = 2; pending > 0;) {
      void* tag = nullptr;
      bool ok = false;
      queue_.Next(&tag, &ok);
      if (ok && tag == &reply) {
        check_reply(method, reply);
        stream->Read(&reply, &reply);
      } else if (ok && !unsent.empty() && tag == &unsent) {
        write_next(*stream, unsent);
      } else {
        --pending;
      }
    }
    grpc::Status status;
    stream->Finish(&status, this);
    finished();
    return status.ok();
  }

  static void write_next(grpc::GenericClientAsyncReaderWriter& stream, std::vector<std::string>& unsent) {
    const grpc::Slice bytes(unsent.back());
    unsent.pop_back();
    grpc::WriteOptions options;
    if (unsent.empty()) options.set_last_message();
    stream.Write(grpc::ByteBuffer(&bytes, 1), options, &unsent);
  }

  // A reply that quotes half a character, for example, could not be read by any client.
  static void check_reply(const MethodDescriptor& method, const grpc::ByteBuffer& reply) {
    grpc::Slice bytes;
    require(reply.DumpToSingleSlice(&bytes).ok() &&
                empty(method.output_type())->ParseFromArray(bytes.begin(), static_cast<int>(bytes.size())),
            "a reply cannot be parsed");
  }

  daemon::Server server_{bundled_plugins(), settings()};
  grpc::GenericStub stub_{grpc::CreateChannel(server_.address(), grpc::InsecureChannelCredentials())};
  grpc::CompletionQueue queue_;
  std::vector<std::string> maps_ = read_inputs("fuzz_maps.txt");
};

}  // namespace

std::vector<std::string> request_seeds() { return read_inputs("fuzz_seeds.txt"); }

bool is_accepted(const std::string& input) {
  static Target& target = *new Target;  // libFuzzer exits from any thread, at any moment
  return !input.empty() && target.take(input);
}

}  // namespace astar::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  astar::fuzz::is_accepted(std::string(data, data + size));
  return 0;
}
