// HTTP with manners: robots.txt, a delay between the requests to a host, and Retry-After.
#include <cmath>

#include "prepare/crawl/awaited.hpp"
#include "prepare/crawl/converters.hpp"
#include "prepare/crawl/dereferencer.hpp"
#include "prepare/crawl/robots.hpp"
#include "runtime/url.hpp"

namespace lodgraph::web {
namespace {

// A host that wants longer is not asked at all until then.
constexpr double longest_wait_seconds = 120;
constexpr double longest_pause_seconds = 7 * 86400;
constexpr std::uint64_t most_of_robots = std::uint64_t{512} << 10;  // RFC 9309 asks for 500 KiB

struct Manners {
  Robots robots;
  Answer refusal;  // if it has an error, that is the answer for the whole site
};

// By RFC 9309, a site without the file allows all, and one that cannot be asked allows nothing.
Manners manners_from(const WebDocument& robots) {
  const bool is_absent =
      (robots.status / 100 == 4 && robots.status != 429) || robots.status / 100 == 3 || robots.status == 204;
  Manners manners{Robots(is_absent && !robots.error.empty() ? "" : robots.content), {}};
  if (!robots.has_content() && !is_absent) {
    manners.refusal.error =
        robots.status == 0 ? robots.error : "its robots.txt cannot be read: " + robots.error;
    manners.refusal.depends_on_options = !robots.failed_under.empty();
    manners.refusal.retry_after = robots.retry_time - unix_time();
  } else if (manners.robots.delay_seconds() > longest_wait_seconds) {
    manners.refusal.error = fmt::format("its robots.txt asks for more than {} between requests",
                                        human_duration(longest_wait_seconds));
  }
  return manners;
}

Scheduler::Clock::time_point after(Scheduler::Clock::time_point start, double seconds) {
  return start + std::chrono::ceil<Scheduler::Clock::duration>(std::chrono::duration<double>(seconds));
}

class HttpDereferencer : public Dereferencer {
 public:
  explicit HttpDereferencer(const WebServices& services) : web_(services), client_(services.options.network) {}

  void get(const Want& want, const Route& route, const Validators& known, const OnAnswer& done) override {
    const auto visit =
        std::make_shared<Visit>(Visit{question_for(want.purpose, route, known), split_url(route.location).host,
                                      want.purpose, want.priority, web_.options.delay_seconds, 0, done});
    if (want.purpose == Purpose::robots) return queue(visit);
    with_manners(route, [this, visit](const std::shared_ptr<const Manners>& manners) {
      if (!manners->refusal.error.empty()) return visit->done(manners->refusal);
      const UrlParts url = split_url(visit->question.location);
      // As libcurl will send it.
      const std::string path = resolved("/", "/." + std::string(url.path.empty() ? "/" : url.path));
      if (!manners->robots.allows(path + std::string(url.query)))
        return visit->done(failure("robots.txt forbids it"));
      visit->delay_seconds = std::max(visit->delay_seconds, manners->robots.delay_seconds());
      queue(visit);
    });
  }

 private:
  struct Visit {
    Question question;
    std::string host;
    Purpose purpose;
    unsigned priority;
    double delay_seconds;  // since the request before
    int retries;
    OnAnswer done;
  };
  // Only the host's one running request uses it.
  struct HostState {
    Scheduler::Clock::time_point last_sent;
    double paused_until = 0;
    int pauses = 0;  // in a row
  };

  static Answer failure(std::string error, double retry_after = 0) {
    Answer answer;
    answer.error = std::move(error);
    answer.retry_after = retry_after;
    return answer;
  }

  [[nodiscard]] Question question_for(Purpose purpose, const Route& route, const Validators& known) const {
    static const std::string for_data = accepted_media_types();
    const WebOptions& options = web_.options;
    Question question{route.location,   route.is_trusted,    for_data,     known,
                      options.max_size, options.max_seconds, may_hold_data};
    if (purpose == Purpose::context) question.accept = "application/ld+json, application/json;q=0.9, */*;q=0.1";
    if (purpose == Purpose::robots) {
      question.accept = "text/plain, */*;q=0.1";
      question.max_size = most_of_robots;
    }
    return question;
  }

  // A long crawl asks again each day.
  void with_manners(const Route& route, const Awaited<Manners>::Receiver& receiver) {
    const std::string origin = origin_of(route.location);
    const std::string key =
        fmt::format("{} {} {}", origin, route.is_trusted, std::floor((unix_time() - started_) / 86400));
    if (!manners_.join(key, receiver)) return;
    web_.resolve({Purpose::robots, origin + "/robots.txt", 0, false, route.is_trusted ? origin : ""},
                 [this, key](const SharedDocument& robots) {
                   manners_.settle(key, std::make_shared<Manners>(manners_from(*robots)), true);
                 });
  }

  HostState& state_of(const std::string& host) {
    std::unique_lock lock(mutex_);
    const auto [place, is_new] = hosts_.try_emplace(host);
    HostState& state = place->second;
    lock.unlock();
    if (is_new) state.paused_until = web_.cache.load(Purpose::pause, host).value_or(WebDocument()).retry_time;
    return state;
  }

  void queue(const std::shared_ptr<Visit>& visit) {
    web_.scheduler.post_request(visit->host, visit->priority, [this, visit] { return ask(visit); });
  }

  Scheduler::Asked ask(const std::shared_ptr<Visit>& visit) {
    HostState& host = state_of(visit->host);
    const auto now = Scheduler::Clock::now();
    const auto again = [this, visit] { queue(visit); };
    const double pause = host.paused_until - unix_time();
    if (pause > longest_wait_seconds) {
      const std::string error = "the host asks to be left alone until " + utc_time(host.paused_until);
      return {now, [visit, error, pause] { visit->done(failure(error, pause)); }};
    }
    if (const auto due =
            std::max(after(now, std::max(pause, 0.0)), after(host.last_sent, visit->delay_seconds));
        due > now)
      return {due, again};

    const auto answer = std::make_shared<Answer>(client_.get(visit->question));
    host.last_sent = answer->sent;
    const auto next_request = after(answer->sent, visit->delay_seconds);
    if ((note_pause(*visit, *answer, host) || answer->was_dropped) &&
        visit->retries++ < web_.options.network.retries && answer->retry_after <= longest_wait_seconds)
      return {next_request, again};
    if (visit->purpose == Purpose::robots && answer->is_cut_off) answer->error.clear();
    return {next_request, [visit, answer] { visit->done(std::move(*answer)); }};
  }

  // Returns whether the request may succeed after the pause. Later commands keep to it too. Pauses in a row
  // double, so a host that never relents is soon given up.
  bool note_pause(const Visit& visit, Answer& answer, HostState& host) const {
    const bool asks_for_pause = answer.status == 429 || (answer.status >= 300 && answer.retry_after > 0);
    host.pauses = asks_for_pause ? host.pauses + 1 : 0;
    if (!asks_for_pause) return false;
    answer.retry_after =
        std::min(std::max(answer.retry_after, std::ldexp(0.5, host.pauses)), longest_pause_seconds);
    WebDocument pause;
    pause.iri = visit.host;
    host.paused_until = pause.retry_time = unix_time() + answer.retry_after;
    web_.cache.store(Purpose::pause, pause);
    return answer.status >= 400;
  }

  const WebServices& web_;
  GuardedClient client_;
  double started_ = unix_time();
  Awaited<Manners> manners_;
  std::mutex mutex_;
  std::unordered_map<std::string, HostState> hosts_;
};

}  // namespace

std::unique_ptr<Dereferencer> make_http_dereferencer(const WebServices& services) {
  return std::make_unique<HttpDereferencer>(services);
}

}  // namespace lodgraph::web
