#pragma once

#include <google/protobuf/message.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "daemon/api/parameters.h"

namespace astar::daemon::api {

// The values that one request gives its route's parameters. Those that are fields go into a Protobuf request.
// Errors name the parameter. Whether the values make sense is for the solver to say.
class Arguments {
 public:
  Arguments(const Parameters& parameters, google::protobuf::Message& request)
      : parameters_(parameters), request_(request), given_(parameters.size()) {}

  // From the address or from a form. A list takes one item each time.
  void read_text(std::string_view name, std::string_view text);
  // An object with a member for each parameter.
  void read_json(std::string_view json);

  bool has(std::string_view name) const;
  // These two are for parameters that are no fields. Without a value, they give "" and false.
  std::string_view text(std::string_view name) const;
  bool is_on(std::string_view name) const { return !text(name).empty(); }

 private:
  class JsonReader;
  using Scalar = std::variant<bool, std::int64_t, std::uint64_t, double, std::string_view>;

  // Where a value goes.
  struct Slot {
    const Parameter* parameter = nullptr;  // if there is no field
    google::protobuf::Message* holder = nullptr;
    const FieldDescriptor* field = nullptr;
  };

  Slot take_slot(std::string_view name);
  void store(const Slot& slot, const Scalar& value);

  const Parameters& parameters_;
  google::protobuf::Message& request_;
  std::vector<int> given_;  // how often each parameter has had a value
  std::map<std::string_view, std::string> texts_;
};

}  // namespace astar::daemon::api
