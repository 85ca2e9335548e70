#include "prepare/rdf/sniff.hpp"

#include <algorithm>

#include "prepare/rdf/line_scanner.hpp"
#include "prepare/rdf/turtle_lexer.hpp"
#include "prepare/rdf/xml_markup.hpp"
#include "prepare/unpack/decoders.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t usual_head = std::size_t{32} << 10;  // is enough for lines and for Turtle
constexpr std::size_t shortest_head = std::size_t{128} << 10;
constexpr std::size_t longest_head = std::size_t{16} << 20;  // of comments, or of a DTD

constexpr const char* binary_data = "binary data";

struct NameHint {
  std::string extension;
  std::optional<Syntax> syntax;
  bool says_rdf = false;
  bool says_packed = false;
  bool says_prose = false;
};

NameHint hint_from(std::string_view path, std::optional<Syntax> given) {
  NameHint hint;
  const std::string_view unpacked = without_compression_extensions(path);
  hint.extension = extension_of(unpacked);
  hint.syntax = given ? given : syntax_called(hint.extension);
  hint.says_rdf = hint.syntax || is_one_of(hint.extension, {"owl", "hdt", "trix"});
  hint.says_packed = has_packaging_extension(unpacked);
  hint.says_prose = is_one_of(hint.extension, {"md", "rst", "html", "htm"}) ||
                    to_lower(path.substr(path.rfind('/') + 1)).starts_with("readme");
  return hint;
}

Content rdf_in(Syntax syntax) { return {Content::Kind::rdf, syntax, {}, {}}; }
Content not_rdf(std::string description) { return {Content::Kind::other, {}, {}, std::move(description)}; }
Content unsupported(std::string format) { return {Content::Kind::unsupported, {}, {}, std::move(format)}; }

std::string_view after_comments(std::string_view text) {
  while (!text.empty()) {
    if (text.starts_with('#')) {
      text.remove_prefix(std::find_if(text.begin(), text.end(), is_line_end) - text.begin());
    } else if (is_space(text.front())) {
      text.remove_prefix(1);
    } else if (text.starts_with(byte_order_mark)) {
      text.remove_prefix(byte_order_mark.size());
    } else {
      break;
    }
  }
  return text;
}

// <a> <b> <c> . is Turtle. A tag has attributes, or an end tag.
bool is_markup(std::string_view text) {
  if (!text.starts_with('<')) return false;
  const std::string_view tag = text.substr(0, text.find('>'));
  if (tag.starts_with("<!") || tag.starts_with("<?xml") || (tag.starts_with("<?") && tag.ends_with('?')))
    return true;
  const std::string_view name = tag.substr(1, tag.find_first_of(" \t\r\n") - 1);
  if (name.empty() || name.contains('/')) return false;
  return tag.contains("=\"") || tag.contains("='") || to_lower(name) == "html" ||
         text.contains(fmt::format("</{}>", name));
}

Content sniff_markup(std::string_view text, const NameHint& hint) {
  XmlMarkup markup;
  markup.start(text);
  const std::optional<XmlRoot> root = markup.find_root();
  const std::string name = root ? to_lower(root->name.substr(root->name.find(':') + 1)) : "";
  if (is_one_of(name, {"html", "head", "body", "title", "h1"}) ||
      to_lower(text.substr(0, 14)) == "<!doctype html") {
    return not_rdf("an HTML page");
  }
  if (!root) return hint.says_rdf ? rdf_in(Syntax::rdfxml) : not_rdf("XML");
  if (name == "trix") return unsupported("TriX");
  if (name == "ontology" && !root->tag.contains(":about") &&
      root->tag.contains("http://www.w3.org/2002/07/owl#")) {
    return not_rdf("OWL/XML, which is not RDF/XML");
  }
  // The root of RDF/XML can be any typed node, which only its attributes or the file's name tell from other
  // XML.
  const bool knows_rdf = text.substr(0, root->end).contains(rdf_namespace);
  const bool is_node = name == "description" || root->tag.contains(":about") || root->tag.contains("rdf:ID") ||
                       root->tag.contains(":nodeID");
  if (name == "rdf" ? knows_rdf || hint.says_rdf
                    : knows_rdf && (is_node || (hint.says_rdf && text.contains(" rdf:"))))
    return rdf_in(Syntax::rdfxml);
  return {
      Content::Kind::other, Syntax::rdfxml, {}, fmt::format("XML with the root <{}>", excerpt(root->name, 40))};
}

bool is_json(std::string_view text, const NameHint& hint) {
  if (!text.starts_with('{') && !text.starts_with('[')) return false;
  const std::string_view rest = trimmed(text.substr(1));
  if (hint.syntax == Syntax::jsonld && !rest.substr(0, rest.find('"')).contains('<')) return true;
  return rest.starts_with('"') || (text.starts_with('[') && (rest.starts_with('{') || rest == "]"));
}

Content sniff_json(std::string_view text, const NameHint& hint) {
  const bool has_keyword =
      text.contains("\"@context\"") || text.contains("\"@graph\"") || text.contains("\"@id\"");
  if (has_keyword || hint.syntax == Syntax::jsonld) return rdf_in(Syntax::jsonld);
  const bool has_subjects_as_keys =
      trimmed(text.substr(1)).starts_with("\"http") && text.contains("\"type\"") && text.contains("\"value\"");
  return hint.extension == "rj" || has_subjects_as_keys ? unsupported("RDF/JSON") : not_rdf("JSON");
}

struct LineCensus {
  bool first_is_statement = false;
  bool first_has_graph = false;
  std::size_t statements = 0;
  std::size_t others = 0;
};

// Looks further than the first line only if that is no statement.
LineCensus count_statement_lines(std::string_view text) {
  const std::size_t first_end = std::find_if(text.begin(), text.end(), is_line_end) - text.begin();
  const BlankNodeScope scope;
  StatementBatch batch;
  batch.keeps_graphs = true;
  LineScanner scanner;
  LineCensus census;
  for (const std::size_t size : {first_end, usual_head}) {
    const std::string lines = std::string(text.substr(0, size)) + '\n';
    scanner.start(lines, scope, true);
    census.first_is_statement = scanner.takes_statement(0, batch);
    if (census.first_is_statement) {
      scanner.scan(0, batch);
      census.first_has_graph = !batch.graphs.back().empty();
      break;
    }
    census.others = 0;
    for (std::size_t at = scanner.scan(0, batch).position; at < lines.size(); ++census.others) {
      at = scanner.scan(lines.find_first_of("\r\n", at) + 1, batch).position;
    }
  }
  census.statements = batch.statements.size();
  return census;
}

bool is_sparql(const LexedTurtle& lexed, std::string_view text) {
  const std::string_view rest = after_comments(text.substr(lexed.consumed));
  const std::string word = to_lower(rest.substr(0, std::ranges::find_if_not(rest, is_letter) - rest.begin()));
  return lexed.statement_ends.empty() && is_one_of(word, {"select", "construct", "ask", "describe", "insert",
                                                          "delete", "with", "load", "clear", "drop"});
}

bool has_only_lines(const NameHint& hint) { return hint.syntax && is_line_syntax(*hint.syntax); }

// Whether the text opens with a statement that has an IRI. One that outlasts the head counts if it is Turtle or
// a single line; a table of IRIs without any full stop is neither.
bool opens_with_statement(const LexedTurtle& lexed, std::string_view text) {
  const bool may_open =
      text.starts_with('<') || text.starts_with("_:") || text.starts_with('[') || text.starts_with('(');
  if (!may_open || !text.contains('<')) return false;
  if (lexed.fault && lexed.fault->is_unsupported && lexed.fault->cause.starts_with(rdf_1_2)) return true;
  const bool outlasts_head = lexed.is_unfinished && text.size() >= usual_head;
  return !lexed.statement_ends.empty() ||
         (outlasts_head && (lexed.is_beyond_line_syntax || count_line_ends(text) == 0));
}

// RDF behind a title or a warning is not read, but in a file that may well be data it must not be skipped
// either.
std::optional<Content> sniff_after_junk(std::string_view text, const NameHint& hint) {
  if (hint.says_prose || !is_one_of(hint.extension, {"", "txt", "xml", "dump", "dat", "data"}))
    return std::nullopt;
  for (int line = 0; line < 3 && text.contains('\n'); ++line) {
    text = after_comments(text.substr(text.find('\n')));
    if (text.starts_with("@prefix")) return rdf_in(Syntax::turtle);
    if (is_markup(text) && sniff_markup(text, hint).kind == Content::Kind::rdf)
      return unsupported("RDF/XML amid other text");
  }
  return std::nullopt;
}

// Of text whose name does not say Turtle.
Content sniff_by_lexing(std::string_view text, const LineCensus& census, const NameHint& hint) {
  LexOptions options;
  options.is_final = false;
  LexedTurtle lexed;
  const std::string head = std::string(text) + (text.size() < usual_head ? "\n" : "");
  lex_turtle(head, options, lexed);
  // Markdown's headings look like comments, so a README can start with its example.
  if (hint.says_prose && !hint.says_rdf && lexed.fault) return not_rdf("text that is not RDF");
  if (census.first_is_statement) return rdf_in(census.first_has_graph ? Syntax::nquads : Syntax::ntriples);

  const bool opens_with_directive = !lexed.directives.empty() && lexed.directives.front().text_offset == 1;
  const bool declares = opens_with_directive && lexed.directives.front().kind <= Directive::Kind::base;
  if (declares &&
      (is_sparql(lexed, head) || is_one_of(hint.extension, {"rq", "sparql", "ru", "shex", "shaclc"}))) {
    return not_rdf("a query or a schema");
  }
  const bool opens_with_graph =
      opens_with_directive && !lexed.statement_ends.empty() &&
      !(text.starts_with('{') && has_only_lines(hint) && census.statements > census.others);
  if (declares || opens_with_graph || text.starts_with("@prefix") || text.starts_with("@base")) {
    const bool has_graphs =
        std::ranges::contains(lexed.directives, Directive::Kind::open_graph, &Directive::kind);
    return rdf_in(has_graphs ? Syntax::trig : Syntax::turtle);
  }
  if (opens_with_statement(lexed, text) || census.statements >= census.others || has_only_lines(hint))
    return rdf_in(Syntax::ntriples);
  return sniff_after_junk(text, hint).value_or(not_rdf("text that is not RDF"));
}

Content sniff_text(std::string_view text, const NameHint& hint) {
  const LineCensus census = count_statement_lines(text);
  if (census.first_is_statement && !hint.says_prose)
    return rdf_in(census.first_has_graph ? Syntax::nquads : Syntax::ntriples);
  // RDF can hold a NUL only in a literal.
  const std::string_view before_literals = text.substr(0, text.substr(0, 512).find_first_of("\"'#"));
  if (census.statements == 0 && before_literals.substr(0, 512).contains('\0')) return not_rdf(binary_data);
  const bool named_as_turtle =
      hint.syntax == Syntax::turtle || hint.syntax == Syntax::trig || hint.syntax == Syntax::n3;
  return named_as_turtle ? rdf_in(*hint.syntax) : sniff_by_lexing(text.substr(0, usual_head), census, hint);
}

Content sniff_content(std::string_view head, const NameHint& hint) {
  if (head.starts_with("$HDT")) return unsupported("HDT");
  const std::string_view text = after_comments(head);
  if (text.empty()) return hint.says_rdf ? rdf_in(Syntax::ntriples) : not_rdf("empty");
  if (has_only_lines(hint) && (is_markup(text) || is_json(text, hint))) {
    const LineCensus census = count_statement_lines(text);
    if (census.statements > census.others) return rdf_in(Syntax::ntriples);  // only the first line is bad
  }
  if (is_markup(text)) return sniff_markup(text, hint);
  return is_json(text, hint) ? sniff_json(text, hint) : sniff_text(text, hint);
}

// What macOS adds to archives: `._a.ttl` holds the attributes of `a.ttl`.
bool is_resource_fork(std::string_view head, std::string_view path) {
  return fmt::format("/{}", path).contains("/__MACOSX/") || head.starts_with(std::string_view("\0\5\x16\7", 4));
}

// The head of a long file may end inside a character.
bool starts_as_utf8(std::string_view head) {
  const std::size_t cut_off = head.size() < usual_head ? 0 : 3;
  return utf8_prefix_length(head) + cut_off >= head.size();
}

std::string_view encoding_of(std::string_view head) {
  if (head.starts_with("\xFF\xFE") || head.starts_with(std::string_view("<\0?\0", 4))) return "UTF-16LE";
  if (head.starts_with("\xFE\xFF") || head.starts_with(std::string_view("\0<\0?", 4))) return "UTF-16BE";
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
  const std::string_view declared = declared_encoding(head);
  return to_lower(declared).starts_with("utf") ? "" : declared;
}

// The head, long enough to reach past the comments or the DTD with which a file may start. Its length does
// not depend on how much a pipe or a decoder happens to deliver at once.
std::string_view telling_head(Input& input) {
  for (std::size_t size = shortest_head;; size *= 2) {
    const std::string_view head = input.peek(size).substr(0, size);
    if (head.size() < size || size >= longest_head) return head;
    const std::string_view text = after_comments(head);
    if (text.size() < usual_head / 2) continue;
    if (!text.starts_with("<!") && !text.starts_with("<?")) return head;
    XmlMarkup markup;
    markup.start(text);
    if (markup.find_root()) return head;
  }
}

}  // namespace

Content sniff(std::string_view head, std::string_view path, std::optional<Syntax> given) {
  if (is_resource_fork(head, path)) return not_rdf("macOS metadata");
  const NameHint hint = hint_from(path, given);
  Content content = sniff_content(head, hint);
  content.declared = hint.syntax;
  // a.nt.br, a.nt.gz.part
  const bool is_packed_unknown = hint_from(without_extension(path), {}).says_rdf &&
                                 (content.description == binary_data || !starts_as_utf8(head)) &&
                                 !is_one_of(hint.extension, {"sig", "png", "pdf", "html", "txt"});
  if (content.kind == Content::Kind::other && (hint.says_rdf || hint.says_packed || is_packed_unknown))
    content.kind = Content::Kind::mislabelled;
  return content;
}

Content identify(Member& member, std::optional<Syntax> hint) {
  Input& input = member.content;
  if (const std::string encoding(encoding_of(input.peek(usual_head))); !encoding.empty()) {
    input = Input(decode_text(std::move(input), encoding));
  }
  if (input.peek(byte_order_mark.size()).starts_with(byte_order_mark)) input.consume(byte_order_mark.size());
  const bool takes_hint = member.is_whole_dataset || hint_from(member.name.path, {}).says_rdf;
  const std::string_view head = telling_head(input);
  // Among other files an empty one may be anything. Alone it is what it was given as.
  if (member.is_whole_dataset && after_comments(head).empty()) return rdf_in(Syntax::ntriples);
  return sniff(head, member.name.path, takes_hint ? hint : std::nullopt);
}

std::string stem_of(std::string_view path) {
  const fs::path bare = without_extension(without_compression_extensions(path));
  fs::path stem;
  for (const fs::path& folder : bare.parent_path()) {
    const std::string name = to_lower(folder.native());
    if (!syntax_called(name) && !is_one_of(name, {"hdt", "trix", "xml"})) stem /= folder;
  }
  return stem / bare.filename();
}

}  // namespace lodgraph
