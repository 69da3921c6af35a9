#include "daemon/api/openapi.h"

#include <google/protobuf/descriptor.pb.h>

#include <limits>
#include <map>

#include "json/value.h"
#include "readers/text.h"

namespace astar::daemon::api {

// The build embeds openapi.json, and protos.binpb, in which the descriptors still have their comments.
extern const std::map<std::string_view, std::string_view> kFiles;

namespace {

Json reference(std::string_view schema) { return {{"$ref", "#/components/schemas/" + std::string(schema)}}; }

Json list_of(const Json& item) { return {{"type", "array"}, {"items", item}}; }

Json any_of(const Json& first, const Json& second) { return {{"anyOf", Json::array({first, second})}}; }

Json closed_object(const Json& properties) {
  return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

template <class Whole>
Json whole_number() {
  Json schema = {{"type", "integer"}, {"minimum", std::numeric_limits<Whole>::min()}};
  if (sizeof(Whole) < sizeof(double)) schema["maximum"] = std::numeric_limits<Whole>::max();
  return schema;
}

// In an address, places are text and numbers have no quotes. In a body, null leaves a parameter out.
enum class Where : std::uint8_t { address, body };

Json one_of(const std::vector<std::string>& words, Where where) {
  Json choices = words;
  for (const std::string& word : words) {
    if (const auto number = formats::to_integer(word); number && where == Where::body)
      choices.push_back(*number);
  }
  return {{"enum", choices}};
}

class Description {
 public:
  Description() : json_(Json::parse(kFiles.at("openapi.json"))) {
    google::protobuf::FileDescriptorSet files;
    files.ParseFromString(std::string(kFiles.at("protos.binpb")));
    for (const auto& file : files.file()) commented_.BuildFile(file);
    json_["info"]["version"] = ASTAR_VERSION;
  }

  std::string text() const { return json_.dump(2) + '\n'; }

  void add(const Route& route, std::string_view method) {
    const bool has_body = method != "GET" && method != "DELETE";
    const bool is_second = !route.methods.starts_with(method);
    Json operation = {{"operationId", std::string(route.id) + (is_second ? "ByPost" : "")},
                      {"summary", route.summary},
                      {"tags", Json::array({route.counterpart.needed == Right::admin ? "admin" : "search"})},
                      {"parameters", Json::array()}};
    if (route.path.find("{name}") != std::string_view::npos)
      operation["parameters"].push_back({{"$ref", "#/components/parameters/name"}});
    Json members = Json::object();
    for (const Parameter& parameter : route.parameters) {
      const FieldDescriptor* field = parameter.fields.empty() ? nullptr : parameter.fields.back();
      const bool is_required = std::ranges::count(route.required, parameter.name) > 0;
      const bool is_nested = field != nullptr && field->message_type() != nullptr && !is_place(*field);
      // A file leaves only the address for the parameters that go with it.
      if (has_body && (route.files == Files::none || is_nested)) {
        members[parameter.name] = member(schema_of(parameter, Where::body), help_for(parameter), is_required);
      } else {
        operation["parameters"].push_back({{"name", parameter.name},
                                           {"in", "query"},
                                           {"description", help_for(parameter)},
                                           {"required", is_required},
                                           {"schema", schema_of(parameter, Where::address)}});
      }
    }
    if (has_body) operation["requestBody"] = body_of(route, members);
    operation["responses"] = responses_of(route, method);
    json_["paths"][std::string(route.path)][formats::lower_case(method)] = operation;
  }

 private:
  static Json member(const Json& schema, const std::string& help, bool is_required = false) {
    Json described = is_required ? schema : any_of(schema, {{"type", "null"}});
    if (!help.empty()) described["description"] = help;
    return described;
  }

  static Json body_of(const Route& route, const Json& members) {
    Json object = closed_object(members);
    if (!route.required.empty()) object["required"] = route.required;
    Json content = {{"application/json", {{"schema", object}}}};
    if (route.files != Files::none) {
      content["application/octet-stream"]["schema"] = reference("File");
      content["multipart/form-data"]["schema"] = reference("Files");
    }
    return {{"required", !route.required.empty() || route.files != Files::none}, {"content", content}};
  }

  static Json responses_of(const Route& route, std::string_view method) {
    Json success = {{"description", "Done"}};
    for (const Output output : route.outputs) {
      const OutputNames names = names_of(output);
      success["content"][std::string(names.media_type)]["schema"] =
          reference(names.schema.empty() ? route.reply : names.schema);
    }
    Json responses;
    if (route.files != Files::map || method == "PUT") responses["200"] = success;
    if (route.files == Files::map) responses["201"] = success;
    for (const char* status : {"4XX", "5XX"}) responses[status] = {{"$ref", "#/components/responses/Error"}};
    return responses;
  }

  std::string help_for(const FieldDescriptor& field) const {
    google::protobuf::SourceLocation location;
    commented_.FindFieldByName(field.full_name())->GetSourceLocation(&location);
    std::erase(location.leading_comments, '\n');
    return std::string(formats::trim(location.leading_comments));
  }

  std::string help_for(const Parameter& parameter) const {
    return parameter.fields.empty() ? parameter.help : help_for(*parameter.fields.back());
  }

  Json schema_of(const Parameter& parameter, Where where) {
    if (!parameter.fields.empty()) return schema_of(*parameter.fields.back(), where);
    if (!parameter.choices.empty()) return one_of(parameter.choices, where);
    return {{"type", parameter.is_flag ? "boolean" : "string"}};
  }

  Json schema_of(const FieldDescriptor& field, Where where) {
    Json item = schema_of_item(field, where);
    if (!field.is_repeated()) return item;
    return is_place(field) && where == Where::body ? any_of(item, list_of(item)) : list_of(item);
  }

  Json schema_of_item(const FieldDescriptor& field, Where where) {
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_BOOL:
        return {{"type", "boolean"}};
      case FieldDescriptor::CPPTYPE_INT32:
        return whole_number<std::int32_t>();
      case FieldDescriptor::CPPTYPE_INT64:
        return whole_number<std::int64_t>();
      case FieldDescriptor::CPPTYPE_UINT32:
        return whole_number<std::uint32_t>();
      case FieldDescriptor::CPPTYPE_UINT64:
        return whole_number<std::uint64_t>();
      case FieldDescriptor::CPPTYPE_FLOAT:
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return where == Where::body ? reference("Number") : Json{{"type", "number"}};
      case FieldDescriptor::CPPTYPE_STRING:
        return {{"type", "string"}};
      case FieldDescriptor::CPPTYPE_ENUM: {
        std::vector<std::string> words;
        for (const auto& [word, number] : words_of(*field.enum_type())) words.push_back(word);
        return one_of(words, where);
      }
      case FieldDescriptor::CPPTYPE_MESSAGE:
        break;
    }
    if (!is_place(field)) return schema_of(*field.message_type(), std::string(field.message_type()->name()));
    schema_of(*field.message_type(), "PlaceObject");
    return reference(where == Where::body ? "Place" : "PlaceText");
  }

  Json schema_of(const google::protobuf::Descriptor& message, const std::string& name) {
    Json members = Json::object();
    for (int i = 0; i < message.field_count(); ++i) {
      const FieldDescriptor& field = *message.field(i);
      members[std::string(field.name())] =
          member(schema_of(field, Where::body), help_for(field), is_required(field));
    }
    Json schema = closed_object(members);
    for (int i = 0; i < message.field_count(); ++i) {
      if (is_required(*message.field(i))) schema["required"].push_back(std::string(message.field(i)->name()));
    }
    json_["components"]["schemas"][name] = std::move(schema);
    return reference(name);
  }

  Json json_;
  google::protobuf::DescriptorPool commented_;
};

}  // namespace

std::string describe_in_openapi(std::span<const Route> routes) {
  Description description;
  for (const Route& route : routes) {
    formats::Words methods(route.methods);
    for (std::string_view method; !(method = methods.next()).empty();) description.add(route, method);
  }
  return description.text();
}

}  // namespace astar::daemon::api
