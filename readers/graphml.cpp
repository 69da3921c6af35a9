// GraphML, as NetworkX, OSMnx, igraph and Gephi write it. An edge's data are the columns of an edge table.

#include <algorithm>
#include <cmath>
#include <map>

#include "readers/edge_table.h"
#include "readers/graph_limits.h"
#include "readers/text.h"
#include "readers/xml.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// The data that nodes, edges or the graph may have.
struct Attributes {
  Columns columns;
  std::vector<std::string> defaults;
  std::map<std::string, std::size_t, std::less<>> column_of_key;

  void add(std::string_view key, std::string_view name) {
    if (columns.size() == kMaxAttributes)
      fail(Fault::over_limit, "the keys are past the limit of {}", kMaxAttributes);
    // NetworkX gives a name one key for each type of value that it has.
    std::size_t column = 0;
    while (column < columns.size() && columns.name(column) != name) ++column;
    if (column == columns.size()) {
      columns.add(name);
      defaults.emplace_back();
    }
    column_of_key[std::string(key)] = column;
  }
};

class GraphmlReader {
 public:
  explicit GraphmlReader(const MapFile& file) : file_(file) {
    // These names make `from` and `to` the direction of travel, as in OSMnx's undirected graphs.
    for (const char* end : {"u", "v"}) edges_.columns.add(end);
    edges_.defaults.resize(2);
  }

  AnyMap read() {
    read_xml(file_.input, {[this](const XmlElement& element) { start(element); },
                           [this](std::string_view name, std::string_view text) { end(name, text); }});
    if (!table_ || node_count_ == 0) reject("the file has no nodes");
    if (positions_.points.empty()) return table_->finish();
    const bool is_from_osm = edges_.columns.find({"osmid"}).has_value();
    const bool in_degrees = !nodes_.columns.find_point({""});
    positions_.file_name = "the file";
    positions_.coordinates =
        coordinates_of(positions_.points, file_.options, crs_, in_degrees || is_from_osm);
    return table_->finish(std::move(positions_));
  }

 private:
  void start(const XmlElement& element) {
    if (element.name == "key") return start_key(element);
    if (element.name == "graph") return start_graph(element);
    if (element.name == "hyperedge") reject("a hyperedge joins more than two nodes, so it is no arc");
    if (element.name == "data") key_ = element.require("key");
    if (element.name != "node" && element.name != "edge") return;
    if (!table_ || within_ != &graph_) reject("<{}> is out of place", element.name);
    within_ = element.name == "node" ? &nodes_ : &edges_;
    values_ = within_->defaults;
    if (within_ == &nodes_) {
      node_ = element.require("id");
      return;
    }
    values_[0] = element.require("source");
    values_[1] = element.require("target");
    const std::optional<std::string_view> directed = element.find("directed");
    is_directed_ = directed ? is_among(*directed, "true 1") : is_directed_by_default_;
  }

  void start_key(const XmlElement& element) {
    if (table_) reject("a key is declared after the graph has begun");
    key_ = element.require("id");
    const std::string_view owner = element.find("for").value_or("all");
    for (const auto& [name, attributes] :
         {std::pair("node", &nodes_), {"edge", &edges_}, {"graph", &graph_}}) {
      if (owner == name || owner == "all") attributes->add(key_, element.find("attr.name").value_or(key_));
    }
  }

  void start_graph(const XmlElement& element) {
    if (table_) reject("the file has a second graph, beside or inside the first; save them as one");
    is_directed_by_default_ = element.find("edgedefault") == "directed";
    // NetworkX takes 1 for an edge that has no weight.
    if (const auto weight = edges_.columns.find({"weight"}); weight && edges_.defaults[*weight].empty())
      edges_.defaults[*weight] = "1";
    one_way_ = edges_.columns.find({"oneway"});
    position_ = nodes_.columns.find_point({""});
    if (!position_) position_ = nodes_.columns.find_degrees();
    table_.emplace(file_, EdgeTable::Layout{.columns = edges_.columns, .lists_nodes = true});
  }

  void end(std::string_view name, std::string_view text) {
    text = from_first_mark(text);
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    if (name == "default") {
      for (Attributes* each : {&nodes_, &edges_}) {
        if (each->column_of_key.contains(key_)) each->defaults[each->column_of_key[key_]] = text;
      }
    } else if (name == "data") {
      end_data(text);
    } else if (name == "node") {
      end_node();
    } else if (name == "edge") {
      end_edge();
    }
  }

  void end_data(std::string_view text) {
    const auto found = within_->column_of_key.find(key_);
    if (within_ == &graph_) {
      if (found != graph_.column_of_key.end() && graph_.columns.key(found->second) == "crs") crs_ = text;
    } else if (found == within_->column_of_key.end()) {
      reject("the key {} is not declared for this element", excerpt(key_));
    } else {
      values_[found->second] = text;
    }
  }

  void end_node() {
    within_ = &graph_;
    table_->add_node(node_);
    ++node_count_;
    if (!position_ || (values_[position_->first].empty() && values_[position_->second].empty())) return;
    positions_.names.push_back(node_);
    positions_.points.push_back({Words(values_[position_->first]).number("the node's x"),
                                 Words(values_[position_->second]).number("the node's y")});
  }

  void end_edge() {
    within_ = &graph_;
    row_.clear();
    for (const std::string& value : values_) row_.append(value);
    // A directed graph lists a two-way street twice. An undirected one keeps no order between an edge's ends.
    if (is_directed_) return table_->add(row_, {.way = Flow::forwards});
    if (one_way_ && !edges_.columns.find({"from"}) && !file_.options.undirected &&
        !is_among(lower_case(values_[*one_way_]), "false no 0") && !values_[*one_way_].empty()) {
      reject("the edge is undirected, but marked oneway; save a directed graph, or give --undirected");
    }
    table_->add(row_, {.is_usually_two_way = true});
  }

  const MapFile& file_;
  Attributes nodes_;
  Attributes edges_;
  Attributes graph_;
  std::optional<ColumnPair> position_;
  std::optional<std::size_t> one_way_;
  bool is_directed_by_default_ = false;
  std::string crs_;

  const Attributes* within_ = &graph_;
  std::string key_;
  std::string node_;
  std::vector<std::string> values_;
  bool is_directed_ = false;
  Fields row_{','};

  std::optional<EdgeTable> table_;
  std::size_t node_count_ = 0;
  NodeFile positions_;
};

}  // namespace

const Format kGraphml = {
    .description = "a GraphML file",
    .options = "cost-column nodes coordinates undirected",
    .has_signature = [](std::string_view head) { return root_of_xml(head) == "graphml"; },
    .read = [](const MapFile& file) -> AnyMap { return GraphmlReader(file).read(); }};

}  // namespace astar::formats
