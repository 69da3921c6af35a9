#include "daemon/api/arguments.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <limits>
#include <optional>
#include <sstream>
#include <utility>

#include "astar/v1/map.pb.h"
#include "json/value.h"
#include "readers/text.h"
#include "solver/fail.h"
#include "solver/map/node.h"

namespace astar::daemon::api {
namespace {

using google::protobuf::Message;
using google::protobuf::Reflection;

// A value that does not fit its parameter. Whoever catches it knows the parameter's name.
struct Misfit {
  std::string complaint;
};

[[noreturn]] void must_be(std::string_view wanted) { throw Misfit{fmt::format("must be {}", wanted)}; }

constexpr std::string_view kPlaceForms = R"(a place: "x,y", [x, y], [x, y, z], or a node's name in quotes)";

template <class Value>
Value value_as(const auto& scalar, std::string_view wanted) {
  const auto* value = std::get_if<Value>(&scalar);
  if (value == nullptr) must_be(wanted);
  return *value;
}

template <class Number>
constexpr bool kIsNumber = std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>;

std::optional<double> number_in(const auto& scalar) {
  return std::visit(
      []<class Value>(Value value) -> std::optional<double> {
        if constexpr (kIsNumber<Value>) return static_cast<double>(value);
        return std::nullopt;
      },
      scalar);
}

// JSON has no infinity.
double real_in(const auto& scalar) {
  if (const std::optional<double> number = number_in(scalar)) return *number;
  if (value_as<std::string_view>(scalar, "a number") != "inf") must_be("a number");
  return kInfinity;
}

template <class Whole>
Whole whole_in(const auto& scalar) {
  using Limits = std::numeric_limits<Whole>;
  const std::optional<Whole> whole = std::visit(
      []<class Value>(Value value) -> std::optional<Whole> {
        if constexpr (std::is_same_v<Value, double>) {
          const bool fits = value >= Limits::min() && value < std::ldexp(1, Limits::digits);
          if (fits && value == std::floor(value)) return static_cast<Whole>(value);
        } else if constexpr (kIsNumber<Value>) {
          if (std::in_range<Whole>(value)) return static_cast<Whole>(value);
        }
        return std::nullopt;
      },
      scalar);
  if (!whole) must_be(fmt::format("a whole number from {} to {}", Limits::min(), Limits::max()));
  return *whole;
}

// A word that is a number, as some move rules are, may come without quotes.
std::size_t choice_in(const auto& scalar, const std::vector<std::string>& choices) {
  const std::optional<double> number = number_in(scalar);
  const auto* word = std::get_if<std::string_view>(&scalar);
  const auto chosen = std::ranges::find_if(choices, [&](const std::string& choice) {
    return word != nullptr ? *word == choice : number && number == formats::to_number(choice);
  });
  if (chosen == choices.end()) must_be(fmt::format("one of {}", fmt::join(choices, ", ")));
  return chosen - choices.begin();
}

int enum_in(const auto& scalar, const google::protobuf::EnumDescriptor& type) {
  const auto words = words_of(type);
  std::vector<std::string> choices;
  choices.reserve(words.size());
  for (const auto& [word, number] : words) choices.push_back(word);
  return words[choice_in(scalar, choices)].second;
}

// The message in a field, or a further one in a list.
Message& message_in(Message& holder, const FieldDescriptor& field) {
  const Reflection& reflection = *holder.GetReflection();
  return field.is_repeated() ? *reflection.AddMessage(&holder, &field)
                             : *reflection.MutableMessage(&holder, &field);
}

v1::Place& place_in(Message& holder, const FieldDescriptor& field) {
  return static_cast<v1::Place&>(message_in(holder, field));
}

// Protobuf would keep the last of them without a word.
void check_no_rival(const Message& holder, const FieldDescriptor& field) {
  if (field.real_containing_oneof() == nullptr) return;
  const FieldDescriptor* rival =
      holder.GetReflection()->GetOneofFieldDescriptor(holder, field.containing_oneof());
  if (rival != nullptr) throw Misfit{fmt::format("cannot be given with '{}'", rival->name())};
}

}  // namespace

// Takes the events of nlohmann::json::sax_parse. A batch would take far more time and memory as a tree.
class Arguments::JsonReader {
 public:
  // The text is an object of parameters.
  explicit JsonReader(Arguments& arguments) : arguments_(arguments) {}
  // The text is the value of one.
  JsonReader(Arguments& arguments, std::string_view name, const Slot& slot)
      : arguments_(arguments), levels_{{.slot = slot, .key = std::string(name)}} {}

  void read(std::string_view json) try { Json::sax_parse(json, this); } catch (const Misfit& misfit) {
    reject("{} {}", position(), misfit.complaint);
  }

  bool null() {
    if (top().kind == Kind::object && (top().slot.field == nullptr || !is_required(*top().slot.field))) {
      const Parameter* parameter = top().slot.parameter;
      if (parameter != nullptr) --arguments_.given_[parameter - arguments_.parameters_.data()];
      return true;
    }
    next_slot();
    must_be("something other than null");
  }
  bool boolean(bool value) { return scalar(value); }
  bool number_integer(std::int64_t value) { return scalar(value); }
  bool number_unsigned(std::uint64_t value) { return scalar(value); }
  bool number_float(double value, const std::string& /*text*/) { return scalar(value); }
  bool string(const std::string& value) { return scalar(std::string_view(value)); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }

  bool start_object(std::size_t /*size*/) {
    Message* message = nullptr;
    if (!levels_.empty()) {
      const Slot& slot = next_slot();
      if (slot.field == nullptr || slot.field->message_type() == nullptr) refuse(slot);
      message = &message_in(*slot.holder, *slot.field);
    }
    levels_.push_back({.message = message});
    return true;
  }

  bool key(const std::string& name) {
    Level& level = top();
    level.key = name;
    if (level.message == nullptr) {
      level.slot = arguments_.take_slot(name);
      return true;
    }
    const google::protobuf::Descriptor& type = *level.message->GetDescriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      if (type.field(i)->name() != name) continue;
      if (level.seen.test(i)) throw Misfit{"is given twice"};
      level.seen.set(i);
      level.slot = {.holder = level.message, .field = type.field(i)};
      return true;
    }
    std::vector<std::string_view> known(type.field_count());
    for (int i = 0; i < type.field_count(); ++i) known[i] = type.field(i)->name();
    throw Misfit{fmt::format("is unknown; choose from {}", fmt::join(known, ", "))};
  }

  bool end_object() {
    const Message* message = top().kind == Kind::object ? top().message : nullptr;
    for (int i = 0; message != nullptr && i < message->GetDescriptor()->field_count(); ++i) {
      const FieldDescriptor& field = *message->GetDescriptor()->field(i);
      if (top().seen.test(i) || !is_required(field)) continue;
      top().key = field.name();
      throw Misfit{"is missing"};
    }
    levels_.pop_back();
    return true;
  }

  bool start_array(std::size_t /*size*/) {
    if (top().kind == Kind::object && top().slot.field != nullptr && top().slot.field->is_repeated()) {
      levels_.push_back({.kind = Kind::list, .slot = top().slot});
      return true;
    }
    const Slot& slot = next_slot();
    if (slot.field == nullptr || !is_place(*slot.field)) refuse(slot);
    levels_.push_back({.kind = Kind::point, .message = &message_in(*slot.holder, *slot.field)});
    return true;
  }

  bool end_array() {
    if (top().kind == Kind::point && top().count != 2 && top().count != 3) must_be(kPlaceForms);
    return end_object();
  }

  static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                          const Json::exception& error) {
    const std::string_view what = error.what();
    reject("the request is not JSON: {:.200}", what.substr(what.find(' ') + 1));
  }

 private:
  enum class Kind : std::uint8_t { object, list, point };
  static constexpr std::size_t kMaxFields = 128;

  struct Level {
    Kind kind = Kind::object;
    Message* message = nullptr;  // null for a list, and for the object of parameters
    Slot slot;                   // of the latest key, or of the whole list
    std::string key;
    std::size_t count = 0;  // of the items that have begun
    std::bitset<kMaxFields> seen;
  };

  Level& top() {
    if (levels_.empty()) must_be("a JSON object");
    return levels_.back();
  }

  // Where the value that begins here goes. A single place may stand for a list of one.
  const Slot& next_slot() {
    Level& level = top();
    if (level.kind == Kind::point) must_be(kPlaceForms);
    ++level.count;
    if (const FieldDescriptor* field = level.slot.field) {
      if (level.kind == Kind::object && field->is_repeated() && !is_place(*field)) must_be("a list");
      check_no_rival(*level.slot.holder, *field);
    }
    return level.slot;
  }

  bool scalar(const Scalar& value) {
    Level& level = top();
    const std::optional<double> number = number_in(value);
    // What began as a list of places is one pair of coordinates.
    if (number && level.kind == Kind::list && level.count == 0 && is_place(*level.slot.field))
      level = {.kind = Kind::point, .message = &message_in(*level.slot.holder, *level.slot.field)};
    if (number && level.kind == Kind::point) {
      auto& place = static_cast<v1::Place&>(*level.message);
      if (level.count == 0) place.set_x(*number);
      if (level.count == 1) place.set_y(*number);
      if (level.count++ == 2) place.set_z(*number);
    } else {
      arguments_.store(next_slot(), value);
    }
    return true;
  }

  // For an object or a list where none belongs. Storing a flag there brings the complaint that says what
  // does.
  [[noreturn]] void refuse(const Slot& slot) {
    arguments_.store(slot, true);
    must_be("true or false");
  }

  // Such as 'queries[3].from'.
  std::string position() const {
    std::string text;
    for (const Level& level : levels_) {
      if (level.kind == Kind::object) text.append(text.empty() ? "" : ".").append(level.key);
      if (level.kind == Kind::list && level.count > 0) text += fmt::format("[{}]", level.count - 1);
    }
    return levels_.empty() ? "the body" : formats::excerpt(text);
  }

  Arguments& arguments_;
  std::vector<Level> levels_;
};

Arguments::Slot Arguments::take_slot(std::string_view name) {
  // The command's spelling, with dashes, will do as well.
  const auto is_same = [](char ours, char given) { return ours == (given == '-' ? '_' : given); };
  const auto found = std::ranges::find_if(
      parameters_, [&](const Parameter& known) { return std::ranges::equal(known.name, name, is_same); });
  if (found == parameters_.end()) {
    std::string known;
    for (const Parameter& parameter : parameters_)
      known.append(known.empty() ? "" : ", ").append(parameter.name);
    reject("there is no parameter {} here; this route takes {}", formats::excerpt(name),
           known.empty() ? "none" : known);
  }
  Slot slot = {.parameter = &*found, .holder = &request_};
  for (const FieldDescriptor* field : found->fields) {
    if (slot.field != nullptr) slot.holder = &message_in(*slot.holder, *slot.field);
    slot.field = field;
  }
  if (given_[found - parameters_.begin()]++ > 0 && (slot.field == nullptr || !slot.field->is_repeated()))
    reject("'{}' is given twice", found->name);
  return slot;
}

void Arguments::store(const Slot& slot, const Scalar& value) {
  constexpr std::string_view kFlag = "true or false";
  if (slot.field == nullptr) {
    const Parameter& parameter = *slot.parameter;
    std::string& text = texts_[parameter.name];
    if (parameter.is_flag) {
      text = value_as<bool>(value, kFlag) ? "true" : "";
    } else if (parameter.choices.empty()) {
      text = value_as<std::string_view>(value, "text");
    } else {
      text = parameter.choices[choice_in(value, parameter.choices)];
    }
    return;
  }
  const FieldDescriptor& field = *slot.field;
  const auto put = [&]<class Value>(void (Reflection::*set)(Message*, const FieldDescriptor*, Value) const,
                                    decltype(set) add, std::type_identity_t<Value> converted) {
    (slot.holder->GetReflection()->*(field.is_repeated() ? add : set))(slot.holder, &field,
                                                                       std::move(converted));
  };
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL:
      return put(&Reflection::SetBool, &Reflection::AddBool, value_as<bool>(value, kFlag));
    case FieldDescriptor::CPPTYPE_INT32:
      return put(&Reflection::SetInt32, &Reflection::AddInt32, whole_in<std::int32_t>(value));
    case FieldDescriptor::CPPTYPE_INT64:
      return put(&Reflection::SetInt64, &Reflection::AddInt64, whole_in<std::int64_t>(value));
    case FieldDescriptor::CPPTYPE_UINT32:
      return put(&Reflection::SetUInt32, &Reflection::AddUInt32, whole_in<std::uint32_t>(value));
    case FieldDescriptor::CPPTYPE_UINT64:
      return put(&Reflection::SetUInt64, &Reflection::AddUInt64, whole_in<std::uint64_t>(value));
    case FieldDescriptor::CPPTYPE_FLOAT:
      return put(&Reflection::SetFloat, &Reflection::AddFloat, static_cast<float>(real_in(value)));
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return put(&Reflection::SetDouble, &Reflection::AddDouble, real_in(value));
    case FieldDescriptor::CPPTYPE_ENUM:
      return put(&Reflection::SetEnumValue, &Reflection::AddEnumValue, enum_in(value, *field.enum_type()));
    case FieldDescriptor::CPPTYPE_STRING:
      return put.operator()<std::string>(&Reflection::SetString, &Reflection::AddString,
                                         std::string(value_as<std::string_view>(value, "text")));
    case FieldDescriptor::CPPTYPE_MESSAGE:
      if (!is_place(field)) must_be("an object");
      return place_in(*slot.holder, field)
          .set_name(std::string(value_as<std::string_view>(value, kPlaceForms)));
  }
}

void Arguments::read_text(std::string_view name, std::string_view text) try {
  // As on the command line, a start may be given again.
  if (name == "from" && has(name) && std::ranges::count(parameters_, "more_starts", &Parameter::name) > 0)
    name = "more_starts";
  const Slot slot = take_slot(name);
  if (!formats::is_utf8(text)) must_be("UTF-8");
  const auto own_type =
      slot.parameter->is_flag ? FieldDescriptor::CPPTYPE_BOOL : FieldDescriptor::CPPTYPE_STRING;
  Scalar value = text;
  switch (slot.field != nullptr ? slot.field->cpp_type() : own_type) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      if (!is_place(*slot.field)) return JsonReader(*this, name, slot).read(text);
      break;
    case FieldDescriptor::CPPTYPE_STRING:
    case FieldDescriptor::CPPTYPE_ENUM:
      break;
    case FieldDescriptor::CPPTYPE_BOOL: {
      // A flag may stand alone, and a form's checkbox sends "on".
      const std::string word = formats::lower_case(text);
      if (word.empty() || word == "true" || word == "1" || word == "on") value = true;
      if (word == "false" || word == "0") value = false;
      break;
    }
    default:
      // A list of numbers may also stand between commas.
      if (const std::size_t comma = text.find(',');
          comma != std::string_view::npos && slot.field->is_repeated()) {
        std::istringstream numbers{std::string(text) + ','};
        for (std::string number; std::getline(numbers, number, ',');) read_text(name, number);
        return;
      }
      if (const auto whole = formats::to_integer(text)) {
        value = *whole;
      } else if (const auto number = formats::to_number(text)) {
        value = *number;
      }
  }
  if (slot.field != nullptr) check_no_rival(*slot.holder, *slot.field);
  store(slot, value);
} catch (const Misfit& misfit) {
  reject("'{}' {}, not {}", name, misfit.complaint, formats::excerpt(text));
}

void Arguments::read_json(std::string_view json) { JsonReader(*this).read(json); }

bool Arguments::has(std::string_view name) const {
  const auto found = std::ranges::find(parameters_, name, &Parameter::name);
  return found != parameters_.end() && given_[found - parameters_.begin()] > 0;
}

std::string_view Arguments::text(std::string_view name) const {
  const auto found = texts_.find(name);
  return found != texts_.end() ? std::string_view(found->second) : "";
}

}  // namespace astar::daemon::api
