// The inputs of a query, each read and parsed by a thread of its own.
#pragma once

#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "query/stream/event_assembler.hpp"
#include "runtime/function_ref.hpp"

namespace lodgraph::query {

struct StreamInput {
  std::string stream;  // a term
  std::string path;    // or - for standard input
};

class EventSources {
 public:
  // Blank nodes get the scope of the file numbers from `first_file_number` on.
  EventSources(const std::vector<StreamInput>& inputs, const EventForm& form, std::uint64_t first_file_number);
  EventSources(const EventSources&) = delete;
  EventSources& operator=(const EventSources&) = delete;
  ~EventSources();

  // Nothing at the end of that input.
  std::optional<EventBatch> next(std::size_t input, FunctionRef<void()> before_waiting);

 private:
  struct Shared;
  class Reader;

  std::shared_ptr<Shared> shared_;
  std::vector<std::thread> threads_;
};

}  // namespace lodgraph::query
