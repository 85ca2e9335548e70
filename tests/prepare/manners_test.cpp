#include <doctest/doctest.h>

#include "prepare/crawl/headers.hpp"
#include "prepare/crawl/robots.hpp"
#include "prepare/crawl/routes.hpp"

namespace lodgraph::web {
namespace {

TEST_CASE("robots.txt: our own groups replace that for all") {
  const Robots robots(
      "\xEF\xBB\xBFUser-agent: *\r\nDisallow: /\r\n\r\nUSER-AGENT : other\ruser-agent: LodGraph/1.0 # us\n"
      "disallow: /a\nCrawl-delay: 2.5\nSitemap: /s\nUser-agent: third\nDisallow: /b\nUser-agent: "
      "lodgraph\nDisallow: /c");
  CHECK(!robots.allows("/a/1"));
  CHECK(robots.allows("/b"));
  CHECK(!robots.allows("/c"));
  CHECK(robots.delay_seconds() == 2.5);
  CHECK(Robots("User-agent: *\nDisallow: /\nUser-agent: lodgraph\nDisallow:").allows("/a"));
  CHECK(Robots("Disallow: /\nUser-agent: lodgraph-news\nDisallow: /").allows("/a"));
}

TEST_CASE("robots.txt: the longest rule decides") {
  const Robots robots(
      "User-agent: *\nDisallow: /d/\nAllow: /d/open\nDisallow: /*.gif$\nDisallow: /x*y*z\nAllow: "
      "/tie\nDisallow: /tie\n"
      "Disallow: /caf%c3%a9\nDisallow: /%7Eme\nDisallow: /a%2Fb\nDisallow: /star%2A\nDisallow: /only$");
  for (const std::string target :
       {"/d/", "/d/shut", "/a/b.gif", "/x1y2z3", "/café", "/caf%C3%A9", "/~me", "/a%2fb", "/star*", "/only"})
    CHECK_MESSAGE(!robots.allows(target), target);
  for (const std::string target :
       {"/d", "/D/", "/d/open/1", "/b.gif?size=1", "/x1z2y", "/tie", "/a/b", "/stars", "/only/more"})
    CHECK_MESSAGE(robots.allows(target), target);
}

TEST_CASE("the case of a host and a default port make no other site") {
  CHECK(origin_of("HTTPS://E.org:443/A") == "https://e.org");
  CHECK(origin_of("https://e.org:80/") == "https://e.org:80");
  WebOptions options;
  options.allowed_prefixes = {"http://e.org/"};
  options.skipped_prefixes = {"http://e.org/no"};
  const auto refusal = [&](const char* iri) { return Router(options).route({Purpose::data, iri}).refusal; };
  CHECK(refusal("HTTP://E.org:80/NO").empty());
  CHECK(refusal("HTTP://E.org:80/no") == "--skip-prefix leaves it out");
  CHECK(refusal("http://e.org:8080/a") == "--only-prefix leaves it out");
}

TEST_CASE("Link headers are split outside brackets and quotes") {
  const std::vector<WebLink> links = parse_links(
      R"(<a,b;c>; title="x, \"y\"; <z>"; REL="Alternate meta"; type=text/turtle, <d>;rel=next;rel=no,<e>; anchor="#x"; rel=meta, <f)");
  REQUIRE(links.size() == 3);
  CHECK(links[0].target == "a,b;c");
  CHECK((links[0].has_relation("alternate") && links[0].has_relation("meta") && !links[0].has_relation("met")));
  CHECK(links[0].type == "text/turtle");
  CHECK(links[1].relations == "next");
  CHECK(parse_content_type("Text/HTML ; Charset=\"ISO-8859-1\"").charset == "iso-8859-1");
}

}  // namespace
}  // namespace lodgraph::web
