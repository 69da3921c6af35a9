#pragma once

// What a route takes. Most parameters are the fields of its call's request, so a field that is added to the
// protos is a parameter from then on.

#include <google/protobuf/descriptor.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace astar::daemon::api {

using google::protobuf::FieldDescriptor;

struct Parameter {
  std::string name;
  // The way from the request to the field. Without one, the route's handler reads the parameter itself.
  std::vector<const FieldDescriptor*> fields;

  // These describe a parameter that is no field. It takes any text, unless it is a flag or has choices.
  std::string help;
  bool is_flag = false;
  std::vector<std::string> choices;
};

using Parameters = std::vector<Parameter>;

// The request's fields, with those of its options and the like at the same level, and then `others`.
// `without` has the names of fields to leave out, between spaces.
Parameters parameters_of(const google::protobuf::Descriptor& request, Parameters others = {},
                         std::string_view without = "");

bool is_place(const FieldDescriptor& field);
// Protobuf takes a missing coordinate for 0. In JSON it is a mistake, such as a NaN that was sent as null.
inline bool is_required(const FieldDescriptor& field) {
  return !field.has_presence() && !field.is_repeated() && (field.name() == "x" || field.name() == "y");
}

// An enum's values as the command spells them, each with its number.
std::vector<std::pair<std::string, int>> words_of(const google::protobuf::EnumDescriptor& type);

}  // namespace astar::daemon::api
