#include "prepare/fetch/download.hpp"

#include <algorithm>

#include "prepare/rdf/sniff.hpp"
#include "runtime/hash.hpp"
#include "runtime/json_fields.hpp"
#include "runtime/mapped_file.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/scratch.hpp"
#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph {

LODGRAPH_JSON_FIELDS(Receipt, url, original_url, time, size, sha256, validators, file_name)

namespace {

// In a part's folder. No downloaded file's name starts with a dot.
constexpr const char* receipt_name = ".receipt.json";
constexpr const char* partial_name = ".partial";
constexpr const char* partial_receipt_name = ".partial.json";

std::optional<Receipt> load_receipt(const fs::path& path) {
  if (!fs::exists(path)) return std::nullopt;
  const nlohmann::json json = nlohmann::json::parse(File::open(path).read_rest(), nullptr, false);
  return json.is_object() ? std::optional(json.get<Receipt>()) : std::nullopt;
}

void save_receipt(const fs::path& path, const Receipt& receipt) {
  PendingFile file(path);
  file.file().write(to_text(receipt) + '\n');
  file.publish();
}

std::string file_name_for(const std::string& url) {
  std::string name = name_of(Source{{}, url});
  name.erase(0, name.size() - std::min<std::size_t>(name.size(), 120));
  std::ranges::replace_if(
      name, [](char c) { return !is_letter(c) && !is_digit(c) && c != '.' && c != '-'; }, '_');
  return name.empty() || name.front() == '.' ? "dump" + name : name;
}

// A page that says "not found", or an archive without RDF, must not pass for a part without statements. Only
// the content counts, since the name is the one that was asked for.
void require_dump(const fs::path& path) {
  MemberWalker walker({{path, {}}}, {});
  Content found{Content::Kind::other, {}, {}, "empty"};
  while (std::optional<Member> member = walker.next()) {
    if (member->content.peek_some().empty()) continue;
    Content content = identify(*member, std::nullopt);
    if (content.kind == Content::Kind::rdf) return;
    if (!member->is_whole_dataset) content.description = "an archive of " + content.description;
    if (found.kind != Content::Kind::unsupported) found = content;
  }
  if (found.kind == Content::Kind::unsupported) {
    throw Error(fmt::format("this is {}, which lodgraph cannot read yet", found.description),
                "unsupported format");
  }
  throw Error(fmt::format("this is {}, not a dump", found.description), "not RDF");
}

void require_checksum(const File& file, std::string found, const std::string& expected) {
  if (expected.empty()) return;
  if (expected.size() != Digest::sha256_digits) {
    Digest digest(expected.size());
    digest.add(MappedFile(file).bytes());
    found = digest.finish();
  }
  if (found != expected)
    throw Error(fmt::format("its checksum is {}, and the catalog says {}", found, expected), "wrong checksum");
}

// A whole receipt of a partial file that has gone is that of the finished one.
void adopt_receipt(const fs::path& folder) {
  if (load_receipt(folder / partial_receipt_name).value_or(Receipt()).sha256.empty() ||
      fs::exists(folder / partial_name))
    return;
  std::error_code by_another;
  fs::rename(folder / partial_receipt_name, folder / receipt_name, by_another);
}

// Renaming the file decides. A kill before leaves the old download, and one after the new.
void publish_download(const File& file, const fs::path& folder, const Receipt& receipt) {
  file.sync();
  const std::optional<Receipt> old = load_receipt(folder / receipt_name);
  save_receipt(folder / partial_receipt_name, receipt);
  fs::rename(folder / partial_name, folder / receipt.file_name);
  adopt_receipt(folder);
  File::open(folder).sync();
  if (old && old->file_name != receipt.file_name) fs::remove(folder / old->file_name);
}

// What arrived stays after a failure of the transfer, so that the next call can resume it.
Receipt download_from(const Location& location, const fs::path& folder, const std::optional<Receipt>& finished,
                      const DownloadOptions& options, Reporter& reporter) {
  if (location.size > options.max_size) throw Deferred(location.url, location.size);
  const File file = File::open_for_update(folder / partial_name);
  Receipt receipt = load_receipt(folder / partial_receipt_name).value_or(Receipt());
  Arrival arrival(location.url, file, receipt.url == location.url ? receipt.validators : Validators(),
                  options.network, reporter);
  receipt = {location.url, location.original_url, {}, 0, {}, {}, file_name_for(location.original_url)};
  arrival.max_size = options.max_size;
  arrival.folder = folder;
  arrival.on_start = [&](const Validators& validators) {
    receipt.validators = validators;
    save_receipt(folder / partial_receipt_name, receipt);
  };
  const bool revalidates =
      finished && finished->url == location.url && options.finished == DownloadOptions::Finished::revalidate;
  const auto discard_partial = [&] {
    fs::remove(folder / partial_receipt_name);
    fs::remove(folder / partial_name);
  };
  bool has_changed = false;
  try {
    has_changed = arrival.fetch(revalidates ? finished->validators : Validators());
    if (has_changed) {
      receipt.time = utc_now();
      receipt.size = arrival.size();
      receipt.sha256 = arrival.finish_sha256();
      receipt.validators = arrival.validators();
      require_checksum(file, receipt.sha256, location.checksum);
      require_dump(folder / partial_name);
      publish_download(file, folder, receipt);
    }
  } catch (const Error&) {
    if (has_changed || file.size() == 0) discard_partial();
    throw;
  }
  discard_partial();
  return has_changed ? receipt : finished.value_or(receipt);
}

// Of the finished download, if that came from one of the part's present locations.
std::optional<Receipt> read_receipt(const fs::path& folder, const Part& part) {
  adopt_receipt(folder);
  std::optional<Receipt> receipt = load_receipt(folder / receipt_name);
  const auto is_its_source = [&](const Location& location) {
    const bool has_other_sha256 =
        location.checksum.size() == Digest::sha256_digits && location.checksum != receipt->sha256;
    return location.original_url == receipt->original_url && !has_other_sha256;
  };
  return receipt && std::ranges::any_of(part.locations, is_its_source) ? receipt : std::nullopt;
}

}  // namespace

fs::path folder_of_part(const fs::path& downloads, const Part& part) {
  return downloads / fmt::format("{:016x}", hash64(part.key));
}

std::optional<Receipt> finished_download(const Part& part, const fs::path& folder, bool needs_file) {
  const std::optional<Receipt> finished = read_receipt(folder, part);
  std::error_code missing;
  const bool lacks_file =
      finished && needs_file && fs::file_size(folder / finished->file_name, missing) != finished->size;
  return lacks_file ? std::nullopt : finished;
}

Receipt download_part(const Part& part, const fs::path& folder, const DownloadOptions& options,
                      Reporter& reporter) {
  const std::optional<Receipt> finished = finished_download(part, folder, options.needs_file);
  if (finished && options.finished == DownloadOptions::Finished::keep) return *finished;

  create_folder(folder);
  std::string failures;
  const char* cause = nullptr;
  for (const Location& location : part.locations) {
    try {
      return download_from(location, folder, finished, options, reporter);
    } catch (const Deferred&) {
      throw;
    } catch (const SystemError&) {
      throw;  // no other source would mend a full disk
    } catch (const Error& error) {
      const std::string failure = fmt::format("{}: {}", without_credentials(location.url), error.what());
      if (&location != &part.locations.back()) reporter.note(failure + "; trying the next source");
      failures += (failures.empty() ? "" : "; ") + failure;
      if (cause == nullptr) cause = error.cause();
    }
  }
  throw Error(failures, cause);
}

void require_unchanged(const fs::path& path, const Receipt& receipt) {
  Digest digest(Digest::sha256_digits);
  Input(File::open(path)).drain([&](std::string_view bytes) { digest.add(bytes); });
  if (digest.finish() != receipt.sha256)
    throw Error(path.string() + " has changed since it was downloaded", "damaged file");
}

File download_to_scratch(const std::string& url, const DownloadOptions& options, Reporter& reporter) {
  File file = new_scratch_file();
  Arrival arrival(url, file, {}, options.network, reporter);
  arrival.max_size = options.max_size;
  arrival.folder = scratch_folder();
  try {
    arrival.fetch();
  } catch (const TransferError& error) {
    throw Error(fmt::format("{}: {}", without_credentials(url), error.what()), error.cause());
  }
  return file;
}

void remove_downloads(const fs::path& downloads) {
  std::error_code missing;
  for (const fs::path& folder : std::vector<fs::path>(fs::directory_iterator(downloads, missing), {})) {
    if (const std::optional<Receipt> receipt = load_receipt(folder / receipt_name))
      fs::remove(folder / receipt->file_name);
  }
}

}  // namespace lodgraph
