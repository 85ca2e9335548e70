// libFuzzer targets for the parsers and sniffers. LODGRAPH_FUZZ_TARGET chooses one; `run` beside this file
// builds and starts them. Beyond not crashing, a parser must give the same for any cuts, and output that is
// strict N-Quads.
#include <cstdio>
#include <cstdlib>
#include <map>

#include "prepare/rdf/sniff.hpp"
#include "tests/in_memory.hpp"

namespace lodgraph {
namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  (void)std::fputs(what, stderr);
  std::abort();
}

// The first byte of the input chooses the options.
void fuzz_parser(std::string_view start, std::string_view input, Syntax syntax) {
  const unsigned choice = static_cast<unsigned char>(input.front());
  const std::string text = std::string(start).append(input.substr(1));
  ReadSetup setup{syntax, text.size() + 1};
  setup.strict = choice % 4 == 0;
  const Converted whole = convert_text(text, setup);
  setup.block_size = 1 + choice / 4;
  const Converted cut = convert_text(text, setup);
  require(whole.error.empty() == cut.error.empty(), "the cuts decide whether it fails\n");
  if (!whole.error.empty()) return;
  require(whole.nquads == cut.nquads && whole.counts.rejected == cut.counts.rejected &&
              whole.counts.repaired == cut.counts.repaired,
          "the cuts change the result\n");
  const Converted again = convert_text(
      whole.nquads, {.syntax = Syntax::nquads, .block_size = whole.nquads.size() + 1, .strict = true});
  require(again.error.empty() && again.counts.statements == whole.counts.statements,
          "the output is not N-Quads\n");
}

void fuzz_sniffer(std::string_view input) {
  for (const char* path : {"a", "a.nt", "a.ttl.gz", "a.rdf", "README"}) {
    const Content content = sniff(input, path, std::nullopt);
    require((content.kind == Content::Kind::rdf) == content.description.empty(),
            "a verdict lacks its reason\n");
  }
  (void)packaging_of(input, input.substr(0, 20));
  (void)stem_of(input.substr(0, 20));
}

void fuzz_containers(std::string_view input) {
  constexpr std::size_t enough = 1 << 20;  // a few bytes can unpack to gigabytes
  const File file = memory_file(input);
  const ReadRequest request = request_for(file, {});
  MemberWalker walker(request.sources, {});
  for (int members = 0; members < 50; ++members) {
    std::optional<Member> member = walker.next();
    if (!member) return;
    (void)identify(*member, std::nullopt);
    (void)member->content.peek(enough);
  }
}

constexpr std::string_view rdfxml_start = R"(<?xml version="1.0"?>)";

const std::map<std::string_view, void (*)(std::string_view)> fuzz_targets{
    {"lines", [](std::string_view input) { fuzz_parser("<a:s> <a:p> <a:o> .\n", input, Syntax::nquads); }},
    {"turtle", [](std::string_view input) { fuzz_parser("@prefix : <a:> .\n", input, Syntax::trig); }},
    {"rdfxml", [](std::string_view input) { fuzz_parser(rdfxml_start, input, Syntax::rdfxml); }},
    {"jsonld", [](std::string_view input) { fuzz_parser(R"({"@graph": []})", input, Syntax::jsonld); }},
    {"sniffer", fuzz_sniffer},
    {"containers", fuzz_containers},
};

}  // namespace
}  // namespace lodgraph

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("LODGRAPH_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe)
  static const auto target = lodgraph::fuzz_targets.at(name == nullptr ? "lines" : name);
  if (size != 0) target({reinterpret_cast<const char*>(data), size});
  return 0;
}
