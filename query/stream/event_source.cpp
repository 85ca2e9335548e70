#include "query/stream/event_source.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>

#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/sniff.hpp"
#include "runtime/memory.hpp"

namespace lodgraph::query {
namespace {

constexpr std::size_t batches_ahead = 16;
constexpr std::uint64_t most_read_ahead = std::uint64_t{256} << 20;

}  // namespace

struct EventSources::Shared {
  struct Queue {
    std::deque<EventBatch> batches;
    std::uint64_t bytes = 0;
    bool is_pipe = false;
    bool has_ended = false;
  };

  EventForm form;
  std::mutex mutex;
  std::condition_variable has_batch;
  std::condition_variable has_room;
  std::vector<Queue> queues;
  bool waits_for_pipe = false;
  bool is_abandoned = false;
};

class EventSources::Reader {
 public:
  Reader(std::shared_ptr<Shared> shared, std::size_t index, std::string path, std::uint64_t file_number)
      : shared_(std::move(shared)),
        queue_(shared_->queues[index]),
        path_(std::move(path)),
        file_number_(file_number) {}

  void operator()() {
    EventBatch last;
    try {
      queue_.is_pipe ? read_pipe() : read_files();
    } catch (const std::exception& error) {
      last.failure = explain(error);
    }
    const std::scoped_lock lock(shared_->mutex);
    if (!last.failure.empty()) queue_.batches.push_back(std::move(last));
    queue_.has_ended = true;
    shared_->has_batch.notify_one();
  }

 private:
  // Sniffing would wait for more bytes than a slow stream may ever send.
  void read_pipe() {
    pipe_ = std::make_shared<InputFile>(path_ == "-" ? File::standard_input() : File::open(path_));
    Input input(pipe_);
    if (const Decoder decode = decoder_of(packaging_of(input.peek_some(), {})))
      input = Input(decode(std::move(input)));
    if (input.peek_some().starts_with(byte_order_mark)) input.consume(byte_order_mark.size());
    read(input, path_ == "-" ? "standard input" : path_, "", Content());
  }

  // The members of an archive or a folder are one stream, in their order.
  void read_files() {
    MemberWalker walker({{path_, {}}}, {});
    while (std::optional<Member> member = walker.next()) {
      const Content content = identify(*member, std::nullopt);
      member->content.throw_if_damaged();
      if (content.kind == Content::Kind::other && !member->is_whole_dataset) continue;
      const bool is_text = content.kind == Content::Kind::rdf
                               ? content.syntax != Syntax::rdfxml && content.syntax != Syntax::jsonld
                               : content.description == "text that is not RDF";
      if (!is_text)
        fail("{}: a stream is TriG or N-Quads, and this is {}", printable(member->name.label),
             content.kind == Content::Kind::rdf ? name_of(content.syntax) : content.description);
      if (!read(member->content, member->name.label, member->name.path, content)) return;
      file_number_ += shared_->queues.size();
    }
  }

  // Returns false if nobody wants more.
  bool read(Input& input, const std::string& label, const std::string& path, const Content& content) {
    const std::string base = "file:///" + path_as_reference(path);
    EventAssembler events(shared_->form, printable(label), '<' + base + '>', latest_);
    StreamParser parser({content.syntax, content.declared, false, base, BlankNodeScope(file_number_, false)},
                        events);
    for (bool is_last = false; !is_last;) {
      std::string failure;
      try {
        const std::string_view text = input.peek_some();
        is_last = text.empty();
        parser.add(text, is_last, !pipe_ || pipe_->file.is_readable_now());
        input.consume(text.size());
        if (is_last) events.finish();
      } catch (const Error& error) {
        failure = fmt::format("{}:{}: {}", printable(label), parser.next_line(), error.what());
      }
      if (!push(events.take_batch(parser.is_trig()))) return false;
      if (!failure.empty()) throw Error(failure);
    }
    latest_ = events.latest();
    return true;
  }

  // One program may be writing two pipes, so while the query waits for one, the others are read far ahead.
  bool push(EventBatch batch) {
    const std::uint64_t most_bytes = std::min(most_read_ahead, memory_budget() / 4) / shared_->queues.size();
    std::unique_lock lock(shared_->mutex);
    queue_.bytes += batch.bytes();
    queue_.batches.push_back(std::move(batch));
    shared_->has_batch.notify_one();
    shared_->has_room.wait(lock, [&] {
      return queue_.batches.size() < batches_ahead ||
             (queue_.is_pipe && shared_->waits_for_pipe && queue_.bytes < most_bytes) || shared_->is_abandoned;
    });
    return !shared_->is_abandoned;
  }

  std::shared_ptr<Shared> shared_;
  Shared::Queue& queue_;
  std::string path_;
  std::uint64_t file_number_;
  Time latest_ = long_ago;
  std::shared_ptr<InputFile> pipe_;
};

EventSources::EventSources(const std::vector<StreamInput>& inputs, const EventForm& form,
                           std::uint64_t first_file_number)
    : shared_(std::make_shared<Shared>()) {
  shared_->form = form;
  shared_->queues = std::vector<Shared::Queue>(inputs.size());
  threads_.reserve(inputs.size());
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    shared_->queues[index].is_pipe = !can_be_read_again({inputs[index].path, {}});
    threads_.emplace_back(Reader(shared_, index, inputs[index].path, first_file_number + index));
  }
}

// A thread that waits for a pipe cannot be woken. It owns all that it uses.
EventSources::~EventSources() {
  std::unique_lock lock(shared_->mutex);
  shared_->is_abandoned = true;
  shared_->has_room.notify_all();
  for (std::size_t index = 0; index < threads_.size(); ++index) {
    if (shared_->queues[index].is_pipe && !shared_->queues[index].has_ended) threads_[index].detach();
  }
  lock.unlock();
  for (std::thread& thread : threads_) {
    if (thread.joinable()) thread.join();
  }
}

std::optional<EventBatch> EventSources::next(std::size_t input, FunctionRef<void()> before_waiting) {
  Shared::Queue& queue = shared_->queues[input];
  const auto is_ready = [&] { return !queue.batches.empty() || queue.has_ended; };
  std::unique_lock lock(shared_->mutex);
  if (!is_ready()) {
    lock.unlock();
    before_waiting();
    lock.lock();
    shared_->waits_for_pipe = queue.is_pipe && !is_ready();
    shared_->has_room.notify_all();
    shared_->has_batch.wait(lock, is_ready);
    shared_->waits_for_pipe = false;
  }
  if (queue.batches.empty()) return std::nullopt;
  EventBatch batch = std::move(queue.batches.front());
  queue.batches.pop_front();
  queue.bytes -= std::min(queue.bytes, batch.bytes());
  if (queue.batches.size() == batches_ahead / 2) shared_->has_room.notify_all();
  return batch;
}

}  // namespace lodgraph::query
