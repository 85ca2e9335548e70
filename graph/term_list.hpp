#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "graph/adjacency.hpp"
#include "graph/graph_file.hpp"
#include "runtime/prefetch.hpp"

namespace lodgraph {

inline std::string_view nth_line(std::string_view text, std::uint64_t line) {
  for (; line > 0; --line) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

// One of the lines between two entries of a term index. It is sought from the nearer end, unless the block may
// be short of lines.
class LineInBlock {
 public:
  LineInBlock(std::string_view block, std::uint64_t line, bool is_last_block)
      : block_(block),
        goes_back_(!is_last_block && 2 * line >= term_index_stride),
        lines_(goes_back_ ? term_index_stride - line : line + 1) {}

  void prefetch_way() const {
    constexpr std::size_t most_fetched = 1024;
    const std::size_t way = std::min(most_fetched, block_.size() * lines_ / term_index_stride);
    for (std::size_t at = 0; at <= way; at += 64)
      prefetch(goes_back_ ? block_.end() - at : block_.begin() + at);
  }

  [[nodiscard]] std::string_view text() const {
    prefetch_way();
    if (!goes_back_) return nth_line(block_, lines_ - 1);
    const char* end = nullptr;
    const char* before = block_.end() - 1;
    for (std::uint64_t left = lines_; left != 0; --left) {
      end = before;
      before = static_cast<const char*>(::memrchr(block_.data(), '\n', end - block_.data()));
    }
    return {before + 1, end};
  }

 private:
  std::string_view block_;
  bool goes_back_;
  std::uint64_t lines_;  // on the way, itself included
};

// Terms by id, in N-Triples spelling.
class TermList {
 public:
  TermList(std::string_view text, std::string_view index, std::uint64_t size)
      : text_(text), index_(index.data(), 8), size_(size) {}

  // The terms with these ids, which ascend, numbered from 0.
  [[nodiscard]] TermList only(std::span<const VertexId> ids) const {
    TermList some = *this;
    some.ids_ = ids.data();
    some.size_ = ids.size();
    return some;
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  std::string_view operator[](std::uint64_t id) const {
    MappedFile::count_jump();
    return place_of(id).text();
  }
  // The two stages of fetching a term ahead of its use. The second reads what the first has fetched.
  void prefetch_index(std::uint64_t id) const { prefetch(index_.address_of(line_of(id) / term_index_stride)); }
  void prefetch_text(std::uint64_t id) const { place_of(id).prefetch_way(); }

  // Calls visit(id, term) for the ids from `begin` up to `end`, several times faster than looking each up.
  void for_each(std::uint64_t begin, std::uint64_t end, auto visit) const {
    std::string_view term;
    for (std::uint64_t id = begin; id < end; ++id) {
      const bool is_near = id != begin && line_of(id) - line_of(id - 1) < term_index_stride / 2;
      term = is_near ? nth_line({term.end() + 1, text_.end()}, line_of(id) - line_of(id - 1) - 1) : (*this)[id];
      visit(id, term);
    }
  }

  // O(size).
  [[nodiscard]] std::optional<std::uint64_t> find(std::string_view wanted) const {
    std::optional<std::uint64_t> found;
    parallel_ranges(size_, [&](std::uint64_t begin, std::uint64_t end) {
      for_each(begin, end, [&](std::uint64_t id, std::string_view term) {
        if (term == wanted) found = id;
      });
    });
    return found;
  }

 private:
  [[nodiscard]] std::uint64_t line_of(std::uint64_t id) const { return ids_ == nullptr ? id : ids_[id]; }
  [[nodiscard]] LineInBlock place_of(std::uint64_t id) const {
    const std::uint64_t line = line_of(id);
    const std::uint64_t begin = index_[line / term_index_stride];
    const std::uint64_t end = index_[line / term_index_stride + 1];
    return {text_.substr(begin, end - begin), line % term_index_stride, end == text_.size()};
  }

  std::string_view text_;
  PackedColumn index_;
  std::uint64_t size_;
  const VertexId* ids_ = nullptr;
};

}  // namespace lodgraph
