// The maps and heuristics that the daemon holds.

#include <ostream>
#include <streambuf>

#include "daemon/api/map_files.h"
#include "daemon/api/route.h"
#include "json/catalogue.h"
#include "readers/speeds_file.h"
#include "readers/write_map.h"
#include "wire/inline_map.h"
#include "wire/query.h"

namespace astar::daemon::api {
namespace {

// Runs the handler of a call that has one reply.
template <class In, class Out>
Out reply_of(const Method<In, Out>& method, const Request& request) {
  In& message = request.as<In>();
  if constexpr (requires { message.set_name(request.name); }) message.set_name(request.name);
  Out reply;
  method.handler(request.call, message, reply);
  return reply;
}

void add_list(Response& response, const auto& items) {
  response.begin_list();
  for (const auto& item : items) response.add_line(json_of(item));
}

void show_map(Request& request) {
  const v1::DescribeMapResponse latest = reply_of(kDescribeMap, request);
  if (latest.unconfirmed()) request.exchange.add_header("Astar-Unconfirmed", "true");
  request.response.add_line(json_of(latest.map()));
}

// A file in the body is one of speeds.
void edit(Request& request) {
  v1::Edit& changes = *request.as<v1::EditMapRequest>().mutable_edit();
  for (const NamedBytes& file : request.files) {
    Edit speeds;
    read_speeds(formats::Input(file), speeds);
    wire::write(speeds, changes);
  }
  if (changes.ByteSizeLong() == 0)
    reject("the edit changes nothing; send the changes as JSON, or a file of speeds");
  const v1::EditMapResponse reply = reply_of(kEditMap, request);
  request.response.add_line(
      json_of_edit(request.name, reply.revision(), reply.first_added_arc(), changes.add_arcs_size()));
}

AnyMap map_in(const Request& request) {
  const LoadOptions options = load_options_in(request.arguments);
  if (std::optional<AnyMap> map = wire::inline_map_of(request.as<v1::PutMapRequest>())) {
    if (!request.files.empty()) reject("the request has both a file and a map in JSON");
    check_options(options, "a map in JSON", "");
    return std::move(*map);
  }
  if (request.files.empty()) reject("the map is missing: send a file, or JSON with a 'grid' or a 'graph'");
  request.commons.reading_a_map.lock(request.call.checkpoint());
  const std::lock_guard reading(request.commons.reading_a_map, std::adopt_lock);
  AnyMap map = read_map_files(request.call, request.files, options);
  request.call.checkpoint()();
  return map;
}

void put(Request& request) {
  auto& message = request.as<v1::PutMapRequest>();
  message.set_name(request.name);
  request.response.add_line(json_of(keep_map(request.call, message, [&] { return map_in(request); })));
  if (!message.replace()) request.response.set_status(201);
}

void upload(Request& request) {
  const v1::MapInfo map = info_of(summary_of(*request.call.resources().maps.put_unnamed(map_in(request))));
  request.response.add_line(json_of(map));
  request.response.set_status(201);
}

void prepare(Request& request) {
  auto& message = request.as<v1::PrepareMapRequest>();
  message.set_name(request.name);
  prepare_map(request.call, message, [&](const v1::PrepareMapResponse& event) {
    if (event.has_progress()) request.response.send_progress(event.progress());
    return !request.call.cancelled();
  });
  request.response.add_line(json_of(info_of(request.call.resources().maps.describe(request.name).summary)));
}

class LongTextBuffer final : public std::streambuf {
 public:
  explicit LongTextBuffer(LongText& out) : out_(out) {}

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    out_.text.append(text, size);
    out_.send_if_full();
    return size;
  }
  int overflow(int letter) override {
    if (letter != EOF) out_.text += static_cast<char>(letter);
    return 0;
  }

  LongText& out_;
};

void export_map(Request& request) {
  const Snapshot revision = request.call.resources().maps.snapshot_for_export(
      request.name, request.as<v1::DownloadMapRequest>().min_revision(), request.call.checkpoint());
  LongTextBuffer buffer(request.response.body());
  std::ostream out(&buffer);
  out.exceptions(std::ios::badbit);
  write_map(revision->map(), out);
}

// A route that takes the fields of its method's request, and nothing else.
template <class In, class Out>
Route plain(const Method<In, Out>& method, std::string_view verb, std::string_view path, std::string_view id,
            std::string_view summary, std::string_view reply, void (*handle)(Request&),
            const std::vector<Output>& outputs = {Output::json}, Files files = Files::none) {
  return {.methods = verb,
          .path = path,
          .id = id,
          .summary = summary,
          .counterpart = method,
          .request = In::default_instance(),
          .parameters = parameters_of(*In::descriptor()),
          .files = files,
          .reply = reply,
          .outputs = outputs,
          .handle = handle};
}

}  // namespace

std::vector<Route> catalogue_routes() {
  constexpr std::string_view kMap = "/v1/maps/{name}";
  using enum Output;
  return {
      plain(kListMaps, "GET", "/v1/maps", "listMaps", "List the named maps", "Maps",
            [](Request& request) { add_list(request.response, reply_of(kListMaps, request).maps()); },
            {json, ndjson}),
      plain(kDescribeMap, "GET", kMap, "describeMap", "Describe a map", "Map", show_map),
      {.methods = "PUT",
       .path = kMap,
       .id = "putMap",
       .summary = "Keep a map by name",
       .counterpart = kPutMap,
       .request = v1::PutMapRequest::default_instance(),
       .parameters = parameters_of(*v1::PutMapRequest::descriptor(), load_parameters()),
       .files = Files::map,
       .reply = "Map",
       .handle = put},
      plain(kEditMap, "PATCH", kMap, "editMap", "Change a map: all of the changes, or none", "Edited", edit,
            {json}, Files::table),
      plain(kRemoveMap, "DELETE", kMap, "removeMap", "Remove a map", "Removed",
            [](Request& request) {
              reply_of(kRemoveMap, request);
              request.response.add_line(json_of_removal(request.name));
            }),
      plain(kPrepareMap, "POST", "/v1/maps/{name}/prepare", "prepareMap",
            "Build an index, for quicker answers", "Map", prepare, {json, events}),
      plain(kDownloadMap, "GET", "/v1/maps/{name}/export", "exportMap", "Download a map as an .astar file",
            "Text", export_map, {file}),
      {.methods = "POST",
       .path = "/v1/uploads",
       .id = "uploadMap",
       .summary = "Keep a map under a made-up name, until it has lain unused for a while",
       .counterpart = kUploadMap,
       .request = v1::PutMapRequest::default_instance(),
       .parameters = parameters_of(*v1::PutMapRequest::descriptor(), load_parameters(),
                                   "replace expected_revision key"),
       .files = Files::map,
       .reply = "Map",
       .handle = upload},
      plain(kReleaseMap, "DELETE", "/v1/uploads/{name}", "releaseMap", "Drop an upload before it expires",
            "Removed",
            [](Request& request) {
              reply_of(kReleaseMap, request);
              request.response.add_line(json_of_removal(request.name));
            }),
      plain(kListHeuristics, "GET", "/v1/heuristics", "listHeuristics", "List the heuristics", "Heuristics",
            [](Request& request) {
              add_list(request.response, reply_of(kListHeuristics, request).heuristics());
            },
            {json, ndjson}),
      plain(kReloadPlugins, "POST", "/v1/heuristics/reload", "reloadPlugins",
            "Pick up changes in the daemon's plugin folders", "PluginChanges",
            [](Request& request) { add_list(request.response, reply_of(kReloadPlugins, request).changes()); },
            {json, ndjson}),
  };
}

}  // namespace astar::daemon::api
