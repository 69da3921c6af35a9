#pragma once

#include <memory>
#include <optional>

#include "readers/directions.h"
#include "readers/format.h"
#include "readers/node_file.h"
#include "readers/table.h"

namespace astar::formats {

// Makes a graph of rows with named columns, whichever format held them. It decides which column is the
// weight, and which way each edge goes.
class EdgeTable {
 public:
  struct Layout {
    const Columns& columns;
    ColumnPair ends{0, 1};
    char separator = ',';        // which tells the usual decimal mark
    bool is_bare = false;        // the columns have only their positions for names
    bool is_undirected = false;  // every edge goes both ways
    bool lists_nodes = false;    // apart from the edges
    bool has_lengths = false;    // an edge's length is its weight, unless a column is
  };

  // What a format knows of an edge besides its row.
  struct Edge {
    std::optional<Flow> way;          // whatever the columns say
    bool is_usually_two_way = false;  // where they say nothing
    double length = 1;
    double share = 1;  // of the row's weight, where the row stands for a line of several edges
  };

  EdgeTable(const MapFile& file, const Layout& layout);
  EdgeTable(const EdgeTable&) = delete;
  EdgeTable& operator=(const EdgeTable&) = delete;
  ~EdgeTable();

  // Gives the node its place in the order, and keeps it even if it has no edges.
  void add_node(std::string_view name);
  void add(const Fields& row, const Edge& edge);
  // The `nodes` option takes the place of the file's own positions.
  AnyMap finish(std::optional<NodeFile> positions = {});

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace astar::formats
