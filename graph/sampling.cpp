#include "graph/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <random>

#include "graph/term.hpp"
#include "runtime/hash.hpp"

namespace lodgraph {
namespace {

// The usual values, from Leskovec and Faloutsos, "Sampling from large graphs".
constexpr double restart_chance = 0.15;
constexpr double burning_chance = 0.7;
constexpr int most_idle_steps = 100;

std::uint64_t share_of(std::uint64_t whole, double fraction) {
  return std::clamp<std::uint64_t>(std::llround(static_cast<double>(whole) * fraction), 1, whole);
}

// The standard's distributions differ from library to library, and its engines do not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t below(std::uint64_t bound) { return scaled_below(engine_(), bound); }
  bool chance(double probability) { return static_cast<double>(engine_()) < probability * 0x1p64; }

 private:
  std::mt19937_64 engine_;
};

// A set of the numbers below a bound that counts its members.
struct Chosen {
  explicit Chosen(std::uint64_t size) : bound(size), set(size) {}

  bool add(std::uint64_t number) {
    if (set.contains(number)) return false;
    set.insert(number);
    ++count;
    return true;
  }
  // Each of the others is as likely. To take all costs O(n log n).
  std::uint64_t add_any(Dice& dice) {
    while (true) {
      if (const std::uint64_t number = dice.below(bound); add(number)) return number;
    }
  }

  std::uint64_t bound;
  VertexSet set;
  std::uint64_t count = 0;
};

class EdgeSampler : public Sampler {
 public:
  EdgeSampler(const GraphView& view, std::uint64_t seed)
      : graph_(view.adjacency()), dice_(seed), edges_(graph_.edge_count) {}

  const EdgeSet& grow_to(double fraction) override {
    for (const std::uint64_t wanted = share_of(graph_.edge_count, fraction); edges_.count < wanted;) step();
    return edges_.set;
  }

 protected:
  Adjacency graph_;
  Dice dice_;
  Chosen edges_;

 private:
  // Adds at most one edge.
  virtual void step() { edges_.add_any(dice_); }
};

// Moves along edges in either direction.
class Explorer : public EdgeSampler {
 public:
  Explorer(const GraphView& view, std::uint64_t seed) : EdgeSampler(view, seed), in_(reversed(graph_)) {}

 protected:
  struct Move {
    std::uint64_t edge;
    VertexId to;
  };

  Move random_move(VertexId from) {
    MappedFile::count_jump();
    const std::uint64_t leaving = graph_.degree(from);
    const std::uint64_t choice = dice_.below(leaving + in_.view().degree(from));
    if (choice < leaving) return {graph_.offsets[from] + choice, graph_.neighbours(from)[choice]};
    const VertexId source = in_.view().neighbours(from)[choice - leaving];
    const std::span<const VertexId> parallel = std::ranges::equal_range(graph_.neighbours(source), from);
    return {parallel.data() - graph_.targets + dice_.below(parallel.size()), source};
  }

  // To the source of an edge that is not yet taken, which it takes.
  VertexId jump() { return static_cast<VertexId>(graph_.source_of(edges_.add_any(dice_))); }

 private:
  OwnedAdjacency in_;
};

class RandomWalk : public Explorer {
 public:
  using Explorer::Explorer;

 private:
  void step() override {
    if (idle_steps_ == most_idle_steps) {
      here_ = home_ = jump();
      idle_steps_ = 0;
      return;
    }
    const Move move = random_move(dice_.chance(restart_chance) ? home_ : here_);
    here_ = move.to;
    idle_steps_ = edges_.add(move.edge) ? 0 : idle_steps_ + 1;
  }

  VertexId home_ = 0;
  VertexId here_ = 0;
  int idle_steps_ = most_idle_steps;
};

// A burning vertex lights one edge after another, each with the same chance, and then goes out.
class ForestFire : public Explorer {
 public:
  using Explorer::Explorer;

 private:
  void step() override {
    if (burning_.empty()) return burning_.push_back(jump());
    if (!dice_.chance(burning_chance)) return burning_.pop_front();
    const Move move = random_move(burning_.front());
    edges_.add(move.edge);
    if (burnt_.add(move.to)) burning_.push_back(move.to);
  }

  std::deque<VertexId> burning_;
  Chosen burnt_{graph_.vertex_count};
};

class VertexSampler : public Sampler {
 public:
  VertexSampler(const GraphView& view, std::uint64_t seed)
      : graph_(view.adjacency()), dice_(seed), vertices_(graph_.vertex_count), edges_(graph_.edge_count) {}

  const EdgeSet& grow_to(double fraction) override {
    while (vertices_.count < share_of(graph_.vertex_count, fraction)) vertices_.add_any(dice_);
    parallel_vertices(graph_, [&](std::uint64_t source, std::uint64_t end) {
      for (; source < end; ++source) {
        if (!vertices_.set.contains(source)) continue;
        for (const VertexId& target : graph_.neighbours(source)) {
          if (vertices_.set.contains(target)) edges_.insert_atomically(&target - graph_.targets);
        }
      }
    });
    return edges_;
  }

 private:
  Adjacency graph_;
  Dice dice_;
  Chosen vertices_;
  EdgeSet edges_;
};

// A description is a subject's triples, and those of the blank nodes that they lead to.
class SubjectSampler : public Sampler {
 public:
  SubjectSampler(const GraphView& view, std::uint64_t seed)
      : graph_(view.adjacency()),
        dice_(seed),
        blank_objects_(targets_among(graph_, view.vertices_where(is_blank_node))) {
    VertexSet roots = VertexSet::where(graph_.vertex_count, [&](std::uint64_t vertex) {
                        return graph_.degree(vertex) != 0;
                      }).without(blank_objects_);
    add_roots_of_cycles(roots);
    roots_ = roots.members();
  }

  // One that would pass the size is left for a larger sample.
  const EdgeSet& grow_to(double fraction) override {
    const std::uint64_t wanted = share_of(graph_.edge_count, fraction);
    for (std::size_t next = taken_; next < roots_.size() && edges_.count < wanted; ++next) {
      std::swap(roots_[next], roots_[next + dice_.below(roots_.size() - next)]);
      if (add_description(roots_[next], wanted - edges_.count)) std::swap(roots_[next], roots_[taken_++]);
    }
    return edges_.set;
  }

 private:
  // Blank nodes that only each other lead to would be in no description.
  void add_roots_of_cycles(VertexSet& roots) {
    VertexSet unreached = blank_objects_.copy();
    const auto reach_from = [&](std::uint64_t root) {
      for (subjects_.assign(1, static_cast<VertexId>(root)); !subjects_.empty();) {
        const VertexId subject = subjects_.back();
        subjects_.pop_back();
        for (const VertexId object : graph_.neighbours(subject)) {
          if (!unreached.contains(object)) continue;
          unreached.erase(object);
          subjects_.push_back(object);
        }
      }
    };
    roots.for_each(0, graph_.vertex_count, reach_from);
    for (const VertexId blank : unreached.members()) {
      if (!unreached.contains(blank) || graph_.degree(blank) == 0) continue;
      unreached.erase(blank);
      blank_objects_.erase(blank);
      roots.insert(blank);
      reach_from(blank);
    }
  }

  bool add_description(VertexId root, std::uint64_t room) {
    MappedFile::count_jump();
    subjects_.assign(1, root);
    std::uint64_t size = 0;
    for (std::size_t i = 0; i < subjects_.size() && (size += graph_.degree(subjects_[i])) <= room; ++i) {
      for (const VertexId object : graph_.neighbours(subjects_[i])) {
        if (!blank_objects_.contains(object)) continue;
        blank_objects_.erase(object);
        subjects_.push_back(object);
      }
    }
    if (size > room) {
      for (const VertexId blank : std::span(subjects_).subspan(1)) blank_objects_.insert(blank);
      return false;
    }
    for (const std::uint64_t subject : subjects_) {
      for (std::uint64_t edge = graph_.offsets[subject]; edge < graph_.offsets[subject + 1]; ++edge)
        edges_.add(edge);
    }
    return true;
  }

  Adjacency graph_;
  Dice dice_;
  VertexSet blank_objects_;     // that are in no description yet
  LargeArray<VertexId> roots_;  // those that are taken first
  std::size_t taken_ = 0;
  Chosen edges_{graph_.edge_count};
  std::vector<VertexId> subjects_;
};

}  // namespace

std::unique_ptr<Sampler> make_sampler(const GraphView& graph, SamplingMethod method, std::uint64_t seed) {
  switch (method) {
    case SamplingMethod::vertices: return std::make_unique<VertexSampler>(graph, seed);
    case SamplingMethod::walk: return std::make_unique<RandomWalk>(graph, seed);
    case SamplingMethod::forest_fire: return std::make_unique<ForestFire>(graph, seed);
    case SamplingMethod::subjects: return std::make_unique<SubjectSampler>(graph, seed);
    default: return std::make_unique<EdgeSampler>(graph, seed);
  }
}

}  // namespace lodgraph
