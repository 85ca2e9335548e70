// Seeded documents that use every feature of their syntax.
#pragma once

#include <fmt/core.h>

#include "tests/chance.hpp"

namespace lodgraph {

class RandomRdf {
 public:
  explicit RandomRdf(std::uint64_t seed) : chance_(seed) {}

  Chance& chance() { return chance_; }

  // Valid N-Quads, without its line end.
  std::string line() {
    std::string text = chance_.pick({"", "", " "});
    for (const std::string& term : {resource(), iri(), chance_.one_in(2) ? resource() : literal()}) {
      text += term + chance_.pick({" ", " ", "\t", "  "});
    }
    if (chance_.one_in(4)) text += resource() + ' ';
    return text + chance_.pick({".", ".", ". ", ".# \"remark"});
  }

  std::string lines(std::size_t count) {
    std::string text;
    const std::string end = chance_.pick({"\n", "\r\n", "\r"});
    while (count-- > 0) {
      text += (chance_.one_in(8) ? chance_.pick({"", "# x", "junk .", "<a:s> <a:p>", "<a:s> <a:p> \"\"\"x\" .",
                                                 "<a:s b> <a:p> <r> .", "<a:s> a 1 ."})
                                 : line()) +
              end;
    }
    return text + "<a:s> <a:p> <a:last> ." + chance_.pick({"", end});
  }

  std::string trig(std::size_t count) {
    std::string text = "@prefix : <a:> .\nPREFIX true: <b:>\n";
    while (count-- > 0) {
      if (chance_.one_in(10))
        text += fmt::format("@prefix : <n{}/> .\nBASE <d{}/>\n", chance_.below(9), chance_.below(9));
      if (chance_.one_in(6)) {
        text += chance_.pick({"", ":g ", "GRAPH <g>\n", "[] ", "_:g"}) + "{\n" + triples();
        text += " .\n" + triples() + chance_.pick({"}", " .\n}\n"});
      } else {
        text += triples() + chance_.pick({" .\n", ".\r\n", ". ", " . # not \"here\" .\n"});
      }
    }
    return text;
  }

  std::string rdfxml(std::size_t count) {
    std::string text = R"(<?xml version="1.0"?>
<!DOCTYPE r:RDF [ <!ENTITY e "a:'>"> <!-- <r:RDF> it's --> <!ENTITY f "<p>x</p>"> ]>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="a:" xml:lang="en">)";
    while (count-- > 0) text += chance_.pick({"\n", "", "<!-- </C> -->", "<?pi <C> ?>\r\n"}) + xml_node(0);
    return text + "</r:RDF>\n<!-- end -->\n";
  }

 private:
  std::string characters(std::initializer_list<std::string_view> choices) {
    std::string text;
    for (std::size_t count = chance_.below(chance_.one_in(5) ? 40 : 4); count > 0; --count)
      text += chance_.pick(choices);
    return text;
  }

  std::string iri() {
    const std::string start = chance_.pick({"<http://example.org/", "<a:", "<x+y.z:"});
    return start + characters({"a", "B", "/", "#", "%20", ".", "é", "\\u00E9", "\\U0001F332", "'"}) + '>';
  }

  std::string resource() {
    return chance_.one_in(3) ? chance_.pick({"_:a", "_:b1", "_:B1", "_:a.b", "_:0-", "_:f1_a", "_:base", "_:é"})
                             : iri();
  }

  std::string literal() {
    const std::string text = characters(
        {"a",   " ",    ".",    "#",   "<",   ">",       "'",       "\t",      "\x7F",    "é",          "木",
         "\\n", "\\\"", "\\\\", "\\'", "\\t", "\\u0041", "\\u000a", "\\u0022", "\\u0001", "\\U0001f332"});
    return '"' + text + '"' +
           chance_.pick({"", "", "@en", "@en-GB", "@de-1996", "^^<a:t>", "^^<a:\\u0074>",
                         "^^<http://www.w3.org/2001/XMLSchema#string>"});
  }

  std::string turtle_object(int depth) {
    switch (chance_.below(depth < 3 ? 7 : 5)) {
      case 0: return resource();
      case 1: return literal();
      case 2: return chance_.pick({":o", "true:x", ":a.b", ":a\\.", ":", "<r>", "[]", "()"});
      case 3: return chance_.pick({"1", "-1.5", ".5", "1.e3", "true", "'x' @en"});
      case 4:
        return "\"\"\"" + characters({"a", " .\n", "\"x", "\"\\n", "# ", "@prefix : <z:> .\n", "}\n", "'''"}) +
               "\"\"\"";
      case 5: return "[ " + properties(depth + 1) + " ]";
      default: {
        const std::string first = turtle_object(depth + 1);
        return "( " + first + '\n' + turtle_object(depth + 1) + " )";
      }
    }
  }

  std::string properties(int depth) {
    std::string text = chance_.pick({"a ", ":p ", "<p>\n", "= "});
    text += turtle_object(depth);
    if (chance_.one_in(3)) text += " , # a full stop.\n" + turtle_object(depth);
    return chance_.one_in(3) ? text + " ;\n  " + properties(depth) : text;
  }

  std::string triples() {
    const std::string subject = chance_.one_in(2) ? resource() : chance_.pick({":s", "<base>", "[]", "( 1 )"});
    return subject + ' ' + properties(0);
  }

  std::string xml_node(int depth) {
    std::string text = "<C" + chance_.pick({"", " r:about='s'", " r:nodeID=\"n\"", " r:value='/>'",
                                            " r:about=\"&e;\" xml:base='b/'"});
    if (chance_.one_in(5)) return text + "/>";
    text += '>';
    for (std::size_t count = chance_.below(3); count > 0; --count) {
      if (depth < 3 && chance_.one_in(3)) {
        text += chance_.pick({"<p>", "<p r:parseType='Collection'>"});
        text += xml_node(depth + 1) + "</p>\n";
      } else {
        text += chance_.pick(
            {"<p>é &lt;</p>", "<r:li/>", "<p r:resource='o'/>", "<p><![CDATA[</p></C>\n<C>]]></p>", "&f;",
             "<p r:parseType='Literal'><b>x</b></p>", "<p r:parseType='Resource'><q>1</q></p>"});
      }
    }
    return text + "</C>";
  }

  Chance chance_;
};

}  // namespace lodgraph
