#include "catalog/report/html.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "catalog/report/privacy.hpp"
#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph::report {
namespace {

// Of a magnitude below 1.
std::string scientific(double magnitude) {
  constexpr std::array superscripts{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const std::string plain = fmt::format("{:.2e}", magnitude);
  std::string text = plain.substr(0, plain.find('e')) + "×10⁻";
  for (const char digit : plain.substr(plain.find_first_not_of("e-0", plain.find('e'))))
    text += superscripts.at(digit - '0');
  return text;
}

}  // namespace

std::string as_markup(std::string_view text) { return xml_escaped(printable(text)); }

Html link_or_text(std::string_view place) {
  if (!is_network_url(place) || place.contains(withheld)) return html("{}", place);
  return html(R"(<a href="{}" rel="noreferrer">{}</a>)", encode_for_request(place), place);
}

std::string figure(std::optional<double> number) {
  if (!number) return "–";
  if (*number < 0) return "−" + figure(-*number);
  if (*number >= 1e18) return fmt::format("{:.3g}", *number);
  if (*number >= 999.95 || *number == std::floor(*number)) return with_commas(std::llround(*number));
  return *number < 1e-3 ? scientific(*number) : fmt::format("{:#.4g}", *number);
}

Html number_cell(std::optional<double> number) {
  return number ? html(R"(<td class="n" data-value="{}">{})", *number, figure(number))
                : html(R"(<td class="n" data-value="">{})", figure(number));
}

std::string domain_label(std::string domain) {
  std::ranges::replace(domain, '_', ' ');
  return domain.empty() ? "no domain" : domain;
}

Html table(std::string_view classes, std::span<const Column> columns, const Html& rows) {
  Html head;
  for (const auto& [heading, is_number, hint] : columns) {
    head += html("<th{}{}>{}", is_number ? html(R"( class="n")") : Html(),
                 hint.empty() ? Html() : html(R"( title="{}")", hint), heading);
  }
  return html("<div class=\"frame\"><table class=\"{}\"><thead><tr>{}<tbody>{}</table></div>\n", classes, head,
              rows);
}

Html subsection(std::string_view heading, const Html& body) {
  return body.empty() ? body : html("<section><h3>{}</h3>\n{}</section>\n", heading, body);
}

}  // namespace lodgraph::report
