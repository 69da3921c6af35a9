#pragma once

#include <cstddef>
#include <vector>

#include "solver/map/node.h"
#include "solver/portable/compiler.h"

namespace astar {

// The nodes that one batch of expansions found cheaper ways to, in the arrays that a heuristic takes.
class SuccessorBuffer {
 public:
  // Fills the buffer from its start. A local object, so that its members can live in registers.
  class Writer {
   public:
    explicit Writer(SuccessorBuffer& buffer) : buffer_(&buffer) { point_at_buffer(); }

    // `offer` needs this first, beyond the first kAlwaysFits.
    void make_room(std::size_t more) {
      if (count_ + more <= buffer_->nodes_.size()) return;
      buffer_->resize(2 * (count_ + more));
      point_at_buffer();
    }

    // Writes in any case, since a branch on `wanted` could not be predicted.
    void offer(NodeId node, double g, bool wanted) {
      nodes_[count_] = node;
      costs_[count_] = g;
      count_ += static_cast<std::size_t>(wanted);
    }

    std::size_t count() const { return count_; }

   private:
    void point_at_buffer() {
      nodes_ = buffer_->nodes_.data();
      costs_ = buffer_->costs_.data();
    }

    SuccessorBuffer* buffer_;
    NodeId* nodes_ = nullptr;
    double* costs_ = nullptr;
    std::size_t count_ = 0;
  };

  // More than a full batch of grid cells can offer.
  static constexpr std::size_t kAlwaysFits = 288;

  SuccessorBuffer() { resize(kAlwaysFits); }

  const NodeId* nodes() const { return nodes_.data(); }
  const double* costs() const { return costs_.data(); }
  double* estimates() { return estimates_.data(); }

 private:
  ASTAR_NOINLINE void resize(std::size_t capacity) {
    estimates_.resize(capacity);
    costs_.resize(capacity);
    nodes_.resize(capacity);
  }

  std::vector<NodeId> nodes_;
  std::vector<double> costs_;
  std::vector<double> estimates_;
};

}  // namespace astar
