#include "prepare/rdf/serd_parser.hpp"

#include <serd/serd.h>

#include <algorithm>
#include <charconv>
#include <cstdio>

#include "runtime/handle.hpp"

namespace lodgraph {
namespace {

std::string_view text_of(const SerdNode& node) {
  return {reinterpret_cast<const char*>(node.buf), node.n_bytes};
}

// One run of Serd over plain triples. Serd carries on after some errors and emits a wrong triple before others,
// so the first error ends the run and the caller drops what the run added.
class SerdRun {
 public:
  SerdRun(Grammar grammar, const TurtleContext& context, const BlankNodeScope& blank_nodes,
          StatementBatch& batch)
      : grammar_(grammar),
        context_(context),
        blank_nodes_(blank_nodes),
        batch_(batch),
        reader_(serd_reader_new(grammar == Grammar::turtle ? SERD_TURTLE : SERD_NQUADS, this, nullptr, nullptr,
                                nullptr, on_statement, nullptr)) {
    serd_reader_set_strict(reader_.get(), true);
    serd_reader_set_error_sink(reader_.get(), on_error, this);
  }
  SerdRun(const SerdRun&) = delete;
  SerdRun& operator=(const SerdRun&) = delete;

  // Reads up to the next NUL. Serd would step over one that comes first.
  bool parse(const char* text) {
    return *text == '\0' ||
           succeeded(serd_reader_read_string(reader_.get(), reinterpret_cast<const std::uint8_t*>(text)));
  }

  // A byte at a time, which is slower, but tells how far Serd had got when it or we found an error.
  std::size_t locate_error(std::string_view text) {
    unread_ = text;
    succeeded(serd_reader_read_source(reader_.get(), read_byte, [](void*) { return 0; }, this, nullptr, 1));
    return text.size() - std::min(text.size(), unread_.size() + 1);
  }

  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  bool succeeded(SerdStatus status) {
    if (failure_) std::rethrow_exception(failure_);
    if (status > SERD_FAILURE && error_.empty()) error_ = "the statement is incomplete";
    return error_.empty();
  }

  static std::size_t read_byte(void* buffer, std::size_t /*size*/, std::size_t /*count*/,
                               void* handle) noexcept {
    auto& self = *static_cast<SerdRun*>(handle);
    if (self.unread_.empty() || !self.error_.empty()) return 0;
    *static_cast<char*>(buffer) = self.unread_.front();
    self.unread_.remove_prefix(1);
    return 1;
  }

  static SerdStatus on_error(void* handle, const SerdError* error) noexcept {
    auto& self = *static_cast<SerdRun*>(handle);
    std::array<char, 200> message{};
    (void)std::vsnprintf(message.data(), message.size(), error->fmt, *error->args);
    if (self.error_.empty()) self.error_ = "syntax error: " + printable(trimmed(message.data()));
    return SERD_SUCCESS;
  }

  static SerdStatus on_statement(void* handle, SerdStatementFlags /*flags*/, const SerdNode* graph,
                                 const SerdNode* subject, const SerdNode* predicate, const SerdNode* object,
                                 const SerdNode* datatype, const SerdNode* language) noexcept {
    auto& self = *static_cast<SerdRun*>(handle);
    try {
      if (self.error_.empty()) self.add(graph, *subject, *predicate, *object, datatype, language);
    } catch (const SyntaxError& error) {
      self.error_ = error.what();
    } catch (...) {
      self.error_ = "failed";
      self.failure_ = std::current_exception();
    }
    return self.error_.empty() ? SERD_SUCCESS : SERD_ERR_BAD_SYNTAX;
  }

  void add(const SerdNode* graph, const SerdNode& subject, const SerdNode& predicate, const SerdNode& object,
           const SerdNode* datatype, const SerdNode* language) {
    if (graph != nullptr && grammar_ == Grammar::ntriples) fail<SyntaxError>("N-Triples has no fourth term");
    mended_ = false;
    Quad quad;
    quad.subject = resource(subject_, subject);
    const bool is_same_as = predicate.type == SERD_CURIE && text_of(predicate) == same_as_name;
    quad.predicate = is_same_as ? "<http://www.w3.org/2002/07/owl#sameAs>" : resource(predicate_, predicate);
    if (object.type == SERD_LITERAL) {
      object_.clear();
      append_literal(object_, unmarked(object), language != nullptr ? text_of(*language) : "",
                     datatype != nullptr ? resource(datatype_, *datatype) : "");
      quad.object = object_;
    } else {
      quad.object = resource(object_, object);
    }
    quad.graph = graph != nullptr ? resource(graph_, *graph) : context_.graph();
    batch_.add_copy(quad);
    batch_.repaired += mended_ ? 1 : 0;
  }

  std::string_view unmarked(const SerdNode& node) {
    std::string_view text = text_of(node);
    if (text.ends_with(mended_mark)) {
      text.remove_suffix(mended_mark.size());
      mended_ = true;
    }
    return text;
  }

  std::string_view resource(std::string& out, const SerdNode& node) {
    out.clear();
    std::string_view text = unmarked(node);
    if (node.type == SERD_URI) {
      mended_ |= context_.append_iri(out, text);
    } else if (node.type == SERD_CURIE) {
      if (text == same_as_name) fail<SyntaxError>("'=' can only be a predicate");
      if (text.starts_with(prefix_mark)) text.remove_prefix(1);
      mended_ |= context_.append_prefixed_name(out, text);
    } else if (text.starts_with(label_mark)) {
      blank_nodes_.append_labelled(out, text.substr(1));
    } else {
      append_anonymous_node(out, anonymous_number(text));
    }
    return out;
  }

  // Serd calls them b1, b2 and so on, and skips a number for a node that is in no triple.
  std::uint32_t anonymous_number(std::string_view name) {
    std::size_t serial = 0;
    std::from_chars(name.data() + 1, name.data() + name.size(), serial);
    if (serial >= anonymous_.size()) anonymous_.resize(2 * serial + 1);
    if (anonymous_[serial] == 0) anonymous_[serial] = ++batch_.anonymous_nodes;
    return anonymous_[serial] - 1;
  }

  Grammar grammar_;
  const TurtleContext& context_;
  const BlankNodeScope& blank_nodes_;
  StatementBatch& batch_;
  Handle<SerdReader, serd_reader_free> reader_;
  std::string subject_, predicate_, object_, datatype_, graph_;
  std::vector<std::uint32_t> anonymous_;
  bool mended_ = false;
  std::string_view unread_;
  std::string error_;
  std::exception_ptr failure_;
};

}  // namespace

std::optional<Fault> parse_with_serd(std::string_view source, const LexedTurtle& lexed, Grammar grammar,
                                     TurtleContext& context, const BlankNodeScope& blank_nodes,
                                     StatementBatch& batch, std::vector<std::size_t>* statements_before) {
  std::size_t text_offset = 0;
  std::size_t source_offset = 0;
  const auto line_of_offset = [&] { return count_line_ends(source.substr(0, source_offset)); };

  // Finds the error in the triples at `text_offset`, then parses again those before it.
  const auto explain = [&](const StatementBatch::Checkpoint& checkpoint, const std::string& cause) {
    const std::string_view triples = lexed.text.c_str() + text_offset;
    const std::size_t error_at = SerdRun(grammar, context, blank_nodes, batch).locate_error(triples);
    batch.restore(checkpoint);
    const auto next_end = std::ranges::lower_bound(lexed.statement_ends, text_offset + error_at);
    if (next_end != lexed.statement_ends.begin() && next_end[-1] > text_offset) {
      const std::string whole(triples.substr(0, next_end[-1] - text_offset));
      if (!SerdRun(grammar, context, blank_nodes, batch).parse(whole.c_str())) batch.restore(checkpoint);
    }
    return Fault{line_of_offset() + count_line_ends(triples.substr(0, error_at)), cause};
  };

  SerdRun run(grammar, context, blank_nodes, batch);
  for (auto directive = lexed.directives.begin();; ++directive) {
    const StatementBatch::Checkpoint checkpoint = batch.checkpoint();
    if (!run.parse(lexed.text.c_str() + text_offset)) return explain(checkpoint, run.error());
    if (directive == lexed.directives.end()) return lexed.fault;
    text_offset = directive->text_offset;
    source_offset = directive->source_offset;
    try {
      context.apply(*directive, blank_nodes);
      if (statements_before != nullptr) statements_before->push_back(batch.statements.size());
    } catch (const SyntaxError& error) {
      return fault_from(error, line_of_offset());
    }
  }
}

}  // namespace lodgraph
