// Datasets against a baseline: their percentiles, and a join by name.
#pragma once

#include "catalog/report/html.hpp"
#include "catalog/report/links.hpp"
#include "catalog/report/report.hpp"

namespace lodgraph::report {

// Each measure's percentile, and its change if the two are comparable.
Html dataset_against_baseline(const Report& report, const Baseline& baseline, const Profile& profile);

// What changed, what is gone and what is new.
Html all_against_baseline(const Report& report, const Baseline& baseline, Layout layout);

}  // namespace lodgraph::report
