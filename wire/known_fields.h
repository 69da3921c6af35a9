#pragma once

// Protobuf skips a field that it does not know. A daemon that is older than its client would then answer
// another question than the one that was asked.

#include <google/protobuf/message.h>

#include <string>

namespace astar::wire {

// Throws if the request holds, at any depth, a field or a value of an enum that this program does not know.
void check_known(const google::protobuf::Message& request);

// Version 0.1.0 of the daemon makes no such check. All the fields of its requests have lower numbers than
// this, and all that have been added since have this or higher.
inline constexpr int kFirstAddedField = 16;

// The name of an added field that the request sets, at any depth, or "".
std::string added_field_in(const google::protobuf::Message& request);

}  // namespace astar::wire
