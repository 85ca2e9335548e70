#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "runtime/text.hpp"

namespace lodgraph {

// One cell, by RFC 4180. An apostrophe keeps a spreadsheet from taking text for a formula.
inline void append_csv_text(std::string& out, std::string_view text) {
  static constexpr auto needs_quotes =
      byte_table([](char c) { return std::string_view(",;\t\"\r\n").contains(c); });
  const bool is_quoted =
      std::ranges::any_of(text, [](char c) { return needs_quotes[static_cast<unsigned char>(c)]; });
  const std::string_view start = trimmed(text).substr(0, 1);
  if (is_quoted) out += '"';
  if ((!start.empty() && "=+-@"sv.contains(start)) || text.starts_with('\t') || text.starts_with('\r'))
    out += '\'';
  for (std::size_t quote = 0; is_quoted && (quote = text.find('"')) != std::string_view::npos;
       text.remove_prefix(quote + 1))
    out.append(text.substr(0, quote)).append("\"\"");
  out += text;
  if (is_quoted) out += '"';
}

}  // namespace lodgraph
