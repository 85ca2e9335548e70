add_library(lodgraph_prepare STATIC
  convert.cpp prepare.cpp
  crawl/conversion.cpp crawl/convert_exif.cpp crawl/convert_html.cpp crawl/convert_rdf.cpp crawl/converters.cpp
  crawl/crawler.cpp crawl/documents.cpp crawl/file_dereferencer.cpp crawl/headers.cpp crawl/http_dereferencer.cpp
  crawl/robots.cpp crawl/routes.cpp crawl/scheduler.cpp crawl/web.cpp crawl/web_cache.cpp
  fetch/address.cpp fetch/curl_handle.cpp fetch/guarded_client.cpp rdf/reading_order.cpp rdf/stream_parser.cpp rdf/trig_scanner.cpp rdf/whole_document.cpp
  encode/dictionary.cpp encode/encode.cpp encode/shard.cpp encode/spilled_terms.cpp
  fetch/arrival.cpp fetch/digest.cpp fetch/download.cpp fetch/host_slot.cpp fetch/transfer.cpp
  lodcc/edgelist.cpp lodcc/graph_tool.cpp
  rdf/block.cpp rdf/byte_marks.cpp rdf/iri.cpp rdf/line_parser.cpp rdf/line_scanner.cpp rdf/statement_batch.cpp
  rdf/terms.cpp rdf/text_parser.cpp
  rdf/ledger.cpp rdf/rdfxml_grammar.cpp rdf/rdfxml_parser.cpp rdf/reader.cpp rdf/serd_parser.cpp rdf/sniff.cpp
  rdf/syntax.cpp rdf/turtle_context.cpp rdf/turtle_lexer.cpp rdf/xml_literal.cpp rdf/xml_markup.cpp rdf/xml_reader.cpp
  unpack/archive.cpp unpack/bzip2.cpp unpack/bzip2_block.cpp unpack/decoders.cpp unpack/deflate64.cpp unpack/extract.cpp unpack/input.cpp unpack/members.cpp
  unpack/packaging.cpp unpack/rar5_checksums.cpp unpack/source_files.cpp)
target_link_libraries(lodgraph_prepare
  PUBLIC lodgraph_graph
  PRIVATE BZip2::BZip2 PkgConfig::exiv2 LibArchive::LibArchive LibXml2::LibXml2 PkgConfig::isal PkgConfig::lz4 PkgConfig::lzma
          PkgConfig::nettle PkgConfig::serd PkgConfig::unarr PkgConfig::zstd)
target_include_directories(lodgraph_prepare SYSTEM PRIVATE ${curl_INCLUDE_DIRS})
add_subdirectory(rdf/jsonld)
