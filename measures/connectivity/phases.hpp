// The phases of building an index, but for `sum_counts`.
#pragma once

#include <cstddef>

#include "measures/connectivity/plan.hpp"

namespace lodgraph::connectivity {

// By member: sends the hash of each term to its partition, and lists the links and the blank nodes.
void scatter_terms(const Plan& plan, std::size_t task);
// By partition: finds each term's occurrences and its kind. Without a link, that makes an element.
void join_terms(const Plan& plan, std::size_t task);
// Makes the elements of the terms that have a link.
void close_links(const Plan& plan);
// By member: counts the real-world triples that can have no equal, and sends the others to their partitions.
void scatter_triples(const Plan& plan, std::size_t task);
// By partition: finds the datasets of each of those.
void join_triples(const Plan& plan, std::size_t task);

}  // namespace lodgraph::connectivity
