// Writes a stream of phone calls with ever new terms, in steps of ten minutes.
//
//   streamgen hubs|gossip trig|nq TRIPLES TRIPLES_A_STEP
//
// hubs: each call has one to three callees, a few of whom are called far more often than the rest.
// gossip: people call within circles of eight, which each last about two hours. Alice's circle never ends.
// An event is one call. Its time is a further triple, which is not counted.
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <random>
#include <string>
#include <vector>

namespace {

class Writer {
 public:
  explicit Writer(bool is_trig) : is_trig_(is_trig) {
    if (is_trig)
      text_ =
          "@prefix : <http://example.org/> .\n@prefix prov: <http://www.w3.org/ns/prov#> .\n"
          "@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n";
  }

  void event(std::uint64_t number, std::int64_t milliseconds, const std::string& subject, const char* predicate,
             const std::vector<std::string>& objects) {
    const std::time_t seconds = milliseconds / 1000;
    std::tm parts{};
    std::array<char, 32> date{};
    (void)std::strftime(date.data(), date.size(), "%FT%T", gmtime_r(&seconds, &parts));
    const std::string time = fmt::format("\"{}.{:03}Z\"", date.data(), milliseconds % 1000);
    const auto out = std::back_inserter(text_);
    if (is_trig_) {
      fmt::format_to(out, ":g{0} prov:generatedAtTime {1}^^xsd:dateTime .\n:g{0} {{ :{2} :{3} :{4} . }}\n",
                     number, time, subject, predicate, fmt::join(objects, ", :"));
    } else {
      constexpr const char* start = "<http://example.org/";
      fmt::format_to(out,
                     "{}g{}> <http://www.w3.org/ns/prov#generatedAtTime> "
                     "{}^^<http://www.w3.org/2001/XMLSchema#dateTime> .\n",
                     start, number, time);
      for (const std::string& object : objects)
        fmt::format_to(out, "{0}{1}> {0}{2}> {0}{3}> {0}g{4}> .\n", start, subject, predicate, object, number);
    }
    if (text_.size() > 1 << 16) flush();
  }

  void flush() {
    (void)std::fwrite(text_.data(), 1, text_.size(), stdout);
    text_.clear();
  }

 private:
  bool is_trig_;
  std::string text_;
};

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool is_gossip = words.at(0) == "gossip";
  const std::uint64_t count = std::stoull(words.at(2));
  const std::uint64_t per_step = std::stoull(words.at(3));
  Writer writer(words.at(1) == "trig");
  std::mt19937_64 random(count);
  const auto person = [](std::uint64_t number) { return number == 0 ? "Alice" : fmt::format("p{}", number); };
  for (std::uint64_t event = 0, made = 0; made < count; ++event) {
    const auto time = static_cast<std::int64_t>(1'704'067'200'001 + made * 600'000 / per_step);
    if (is_gossip) {
      const std::uint64_t circle = random() % per_step < 2 ? 0 : made / 6 + random() % (2 * per_step);
      writer.event(event, time, person(8 * circle + random() % 8), "calls",
                   {person(8 * circle + random() % 8)});
      ++made;
    } else {
      std::vector<std::string> callees(1 + random() % 3);
      for (std::string& callee : callees) callee = person(random() % (1 + random() % 10'000));
      writer.event(event, time, fmt::format("c{}", event), "callee", callees);
      made += callees.size();
    }
  }
  writer.flush();
} catch (const std::exception&) {
  (void)std::fputs("usage: streamgen hubs|gossip trig|nq TRIPLES TRIPLES_A_STEP\n", stderr);
  return 2;
}
