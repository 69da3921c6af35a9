#include "wire/known_fields.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/unknown_field_set.h>

#include "solver/fail.h"

namespace astar::wire {
namespace {

namespace pb = google::protobuf;

constexpr const char* kAdvice = "if the client is newer than the daemon, upgrade the daemon";

int value_count(const pb::Message& message, const pb::Reflection& access, const pb::FieldDescriptor* field) {
  return field->is_repeated() ? access.FieldSize(message, field)
                              : static_cast<int>(access.HasField(message, field));
}

// Calls `visit(message, access, type)` for a message and for each one within it.
template <class Visit>
void each_message(const pb::Message& message, const Visit& visit) {
  const pb::Reflection& access = *message.GetReflection();
  const pb::Descriptor& type = *message.GetDescriptor();
  visit(message, access, type);
  for (int index = 0; index < type.field_count(); ++index) {
    const pb::FieldDescriptor* field = type.field(index);
    if (field->cpp_type() != pb::FieldDescriptor::CPPTYPE_MESSAGE) continue;
    for (int at = 0, count = value_count(message, access, field); at < count; ++at) {
      each_message(field->is_repeated() ? access.GetRepeatedMessage(message, field, at)
                                        : access.GetMessage(message, field),
                   visit);
    }
  }
}

}  // namespace

void check_known(const pb::Message& request) {
  each_message(
      request, [](const pb::Message& message, const pb::Reflection& access, const pb::Descriptor& type) {
        if (const pb::UnknownFieldSet& unknown = access.GetUnknownFields(message); !unknown.empty()) {
          reject("{} has the unknown field {}; {}", std::string(type.full_name()), unknown.field(0).number(),
                 kAdvice);
        }
        for (int index = 0; index < type.field_count(); ++index) {
          const pb::FieldDescriptor* field = type.field(index);
          if (field->cpp_type() != pb::FieldDescriptor::CPPTYPE_ENUM) continue;
          for (int at = 0, count = value_count(message, access, field); at < count; ++at) {
            const int value = field->is_repeated() ? access.GetRepeatedEnumValue(message, field, at)
                                                   : access.GetEnumValue(message, field);
            if (field->enum_type()->FindValueByNumber(value) != nullptr) continue;
            reject("'{}' has the unknown value {}; {}", std::string(field->name()), value, kAdvice);
          }
        }
      });
}

std::string added_field_in(const pb::Message& request) {
  std::string name;
  each_message(request,
               [&](const pb::Message& message, const pb::Reflection& access, const pb::Descriptor& type) {
                 for (int index = 0; index < type.field_count(); ++index) {
                   const pb::FieldDescriptor* field = type.field(index);
                   if (field->number() >= kFirstAddedField && value_count(message, access, field) > 0)
                     name = field->name();
                 }
               });
  return name;
}

}  // namespace astar::wire
