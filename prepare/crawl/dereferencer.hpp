// How the bytes of a document are had. A new scheme is one class and one row of the table in documents.cpp.
#pragma once

#include <functional>
#include <memory>

#include "prepare/crawl/routes.hpp"
#include "prepare/crawl/scheduler.hpp"
#include "prepare/crawl/web_cache.hpp"
#include "prepare/fetch/guarded_client.hpp"

namespace lodgraph::web {

using OnDocument = std::function<void(const SharedDocument&)>;
using OnAnswer = std::function<void(Answer)>;

// Any thread may use it.
class Dereferencer {
 public:
  virtual ~Dereferencer() = default;
  // Calls `done` once, now or from a task of the scheduler. A failure is an answer with an error.
  virtual void get(const Want& want, const Route& route, const Validators& known, const OnAnswer& done) = 0;
};

// What a dereferencer may use.
struct WebServices {
  const WebOptions& options;
  const WebCache& cache;
  Scheduler& scheduler;
  std::function<void(const Want&, const OnDocument&)>
      resolve;  // through the cache, and to the end of redirects
};

std::unique_ptr<Dereferencer> make_http_dereferencer(const WebServices& services);
std::unique_ptr<Dereferencer> make_file_dereferencer(const WebServices& services);

}  // namespace lodgraph::web
