// The index counts the real-world triples, and keeps only the tables that give them. So to list them is a sort
// of all triples, by partitions of their subjects in a scratch file.
#include "measures/connectivity/real_triples.hpp"
#include "measures/connectivity/tsv_export.hpp"
#include "measures/wide_count.hpp"
#include "runtime/ordered_text.hpp"
#include "runtime/scratch.hpp"

namespace lodgraph::connectivity {
namespace {

constexpr std::uint8_t as_object = 1;  // the tag of a triple that is turned round

struct HeldTriple {
  TripleRecord triple;
  MemberId member;
  auto operator<=>(const HeldTriple&) const = default;
};

void scatter_by_subject(const TsvRequest& request, TripleTable table, std::size_t partitions,
                        const File& file) {
  const ElementTables tables(request.plan);
  ExchangeWriter out(file);
  PerThread<Buckets<TripleRecord>> buffers;
  for_each_member(request.plan, all_datasets(request.plan), [&](MemberId dataset) {
    RealTriples real(request.plan, tables, dataset);
    if (table == TripleTable::by_entity) real.find_all_kinds();
    const auto scatter = [&](std::uint64_t begin, std::uint64_t end) {
      Buckets<TripleRecord>& buckets = buffers.local();
      buckets.resize(partitions);
      const auto add = [&](const TripleRecord& record) {
        buckets[partition_of(mixed(record.first(), 0), partitions)].push_back(record);
      };
      real.for_each(begin, end, [&](ElementOfTerm s, ElementOfTerm p, ElementOfTerm o) {
        if (request.shared_only && !(s.is_shared && p.is_shared && o.is_shared)) return;
        if (table != TripleTable::by_entity || s.kind == Kind::entities)
          add(TripleRecord::of(s.element, p.element, o.element));
        if (table == TripleTable::by_entity && o.kind == Kind::entities)
          add(TripleRecord::of(o.element, p.element, s.element, as_object));
      });
      out.write(key_in_member(dataset, begin), buckets);
    };
    parallel_ranges(request.plan.members[dataset].edges, scatter, RealTriples::edges_per_block);
  });
  out.finish();
}

LargeArray<HeldTriple> sorted_partition(const Exchange& exchange, std::size_t partition) {
  std::size_t count = 0;
  for (const ExchangeBlock& block : exchange.blocks()) count += block.slice<TripleRecord>(partition).size();
  LargeArray<HeldTriple> triples(count, Access::in_order);
  HeldTriple* next = triples.data();
  for (const ExchangeBlock& block : exchange.blocks()) {
    for (const TripleRecord& triple : block.slice<TripleRecord>(partition))
      *next++ = {triple, member_of(block)};
  }
  parallel_sort(std::span(triples), std::less());
  return triples;
}

void spell_triple(std::string& text, const Names& names, TripleTable table, const TripleRecord& triple,
                  std::span<const MemberId> datasets) {
  const std::size_t per_row = table == TripleTable::by_dataset ? 1 : datasets.size();
  for (; !datasets.empty(); datasets = datasets.subspan(per_row)) {
    names.append_element(text, triple.first());
    if (table == TripleTable::by_entity) text += triple.tag() == as_object ? "\tobject" : "\tsubject";
    for (const Position element : {triple.second(), triple.third()})
      names.append_element(text += '\t', element);
    names.append_list(text += '\t', datasets.first(per_row));
    text += '\n';
  }
}

// The subjects come in order, and the rest at random.
void prefetch_terms(const Names& names, std::span<const HeldTriple> coming) {
  constexpr std::size_t ahead = 4;
  if (coming.size() <= 2 * ahead) return;
  for (const auto place : {&TripleRecord::second, &TripleRecord::third}) {
    names.prefetch((coming[2 * ahead].triple.*place)(), &TermList::prefetch_index);
    names.prefetch((coming[ahead].triple.*place)(), &TermList::prefetch_text);
  }
}

}  // namespace

void write_triple_rows(const TsvRequest& request, TripleTable table) {
  const std::size_t partitions = request.plan.triple_partitions();
  const File scratch = new_scratch_file();
  scatter_by_subject(request, table, partitions, scratch);
  Exchange exchange;
  exchange.add(scratch);
  for (std::size_t partition = 0; partition < partitions; ++partition) {
    request.reporter.progress({"writing", partition, "partitions", quotient(partition, partitions)});
    const LargeArray<HeldTriple> triples = sorted_partition(exchange, partition);
    Reporter silent;
    write_in_order(
        request.out, triples.size(), {}, silent,
        [&](std::string& text, std::uint64_t begin, std::uint64_t end) {
          std::vector<MemberId> holders;
          for (const HeldTriple* first = triples.begin() + begin; first != triples.begin() + end; ++first) {
            if (!request.shared_only) prefetch_terms(request.names, {first, triples.end()});
            if (first != triples.begin() && first[-1].triple == first->triple) continue;
            const HeldTriple* const last = std::find_if(
                first, triples.end(), [&](const HeldTriple& other) { return other.triple != first->triple; });
            collect_holders(request.plan, std::span(first, last), holders);
            if (!request.shared_only || holders.size() > 1)
              spell_triple(text, request.names, table, first->triple, holders);
          }
        });
  }
}

}  // namespace lodgraph::connectivity
