#include "daemon/api/parameters.h"

#include <algorithm>

#include "readers/text.h"
#include "wire/query.h"

namespace astar::daemon::api {
namespace {

// Messages that only group other fields.
constexpr std::string_view kGroups = "Batch Edit MapSource Options";
// The address names the map, and the rest choose how nodes and maps travel in Protobuf.
constexpr std::string_view kNotParameters =
    "name encoding chunk MapSource.grid MapSource.graph Batch.starts Batch.goals Batch.columns "
    "ReachRequest.steps ReachRequest.dense";

void add_fields(const google::protobuf::Descriptor& message, const std::vector<const FieldDescriptor*>& way,
                std::string_view without, Parameters& parameters) {
  for (int i = 0; i < message.field_count(); ++i) {
    const FieldDescriptor& field = *message.field(i);
    Parameter parameter = {std::string(field.name()), way};
    const auto is_among = [&](std::string_view names) {
      return formats::is_among(parameter.name, names) ||
             formats::is_among(std::string(message.name()) + '.' + parameter.name, names);
    };
    if (is_among(without) || is_among(kNotParameters)) continue;
    parameter.fields.push_back(&field);
    if (field.message_type() != nullptr && formats::is_among(field.message_type()->name(), kGroups)) {
      add_fields(*field.message_type(), parameter.fields, without, parameters);
    } else {
      parameters.push_back(std::move(parameter));
    }
  }
}

}  // namespace

Parameters parameters_of(const google::protobuf::Descriptor& request, Parameters others,
                         std::string_view without) {
  Parameters parameters;
  add_fields(request, {}, without, parameters);
  std::ranges::move(others, std::back_inserter(parameters));
  return parameters;
}

bool is_place(const FieldDescriptor& field) { return field.message_type() == v1::Place::descriptor(); }

std::vector<std::pair<std::string, int>> words_of(const google::protobuf::EnumDescriptor& type) {
  const std::size_t prefix = type.value(0)->name().size() - std::string_view("UNSPECIFIED").size();
  std::vector<std::pair<std::string, int>> words;
  for (int i = 0; i < type.value_count(); ++i) {
    const int number = type.value(i)->number();
    if (&type == v1::Algorithm_descriptor()) {
      words.emplace_back(name_of(wire::from_wire(static_cast<v1::Algorithm>(number))), number);
    } else if (number == 0) {
      continue;  // which is said by leaving the parameter out
    } else if (&type == v1::Moves_descriptor()) {
      words.emplace_back(name_of(*wire::from_wire(static_cast<v1::Moves>(number))), number);
    } else {
      words.emplace_back(formats::lower_case(type.value(i)->name().substr(prefix)), number);
      std::ranges::replace(words.back().first, '_', '-');
    }
  }
  return words;
}

}  // namespace astar::daemon::api
