// Files, folders and archives that the user named. A folder or an archive is a table of its members, and only
// what is in that table can be read, whatever an IRI says.
#include <map>

#include "prepare/crawl/converters.hpp"
#include "prepare/crawl/dereferencer.hpp"
#include "prepare/unpack/members.hpp"
#include "prepare/unpack/packaging.hpp"
#include "runtime/scratch.hpp"

namespace lodgraph::web {
namespace {

class LocalPlace {
 public:
  struct Entry {
    std::string name;
    std::string path;  // of a file, or else
    Spilled unpacked;
  };

  LocalPlace(const std::string& location, std::uint64_t max_size) {
    if (fs::is_directory(location)) {
      const auto listing = list_files({{location, {}}}, {});
      for (const SourceFile& file : listing.files) add({file.name.path, file.location, {}});
      return;
    }
    MemberWalker walker({{location, {}}}, {});
    SpillWriter scratch;
    while (std::optional<Member> member = walker.next()) {
      if (member->is_whole_dataset) {
        only_file_ = {location, location, {}};
        return;
      }
      // One byte more shows later that it is too large.
      add({member->name.path, {}, scratch.write(member->content.read_up_to(max_size + 1))});
    }
  }

  // As a web server would: the name itself, with an extension, or the index of that folder.
  [[nodiscard]] const Entry* find(std::string name) const {
    if (only_file_) return &*only_file_;
    name.erase(0, name.find_first_not_of('/'));
    const std::string index = name.empty() || name.ends_with('/') ? name + "index" : name + "/index";
    for (const auto& [table, key] : {std::pair(&by_name_, name), {&by_stem_, name}, {&by_stem_, index}}) {
      if (const auto found = table->find(key); found != table->end()) return &found->second;
    }
    return nullptr;
  }

 private:
  void add(const Entry& entry) {
    by_name_.emplace(entry.name, entry);
    const std::string unpacked(without_compression_extensions(entry.name));
    if (unpacked != entry.name) by_stem_.emplace(unpacked, entry);
    if (media_type_of(unpacked).empty()) return;
    Entry& best = by_stem_.emplace(without_extension(unpacked), entry).first->second;
    if (quality_of_rdf_file(entry.name) > quality_of_rdf_file(best.name)) best = entry;
  }

  std::optional<Entry> only_file_;
  std::map<std::string, Entry> by_name_;
  std::map<std::string, Entry> by_stem_;
};

class FileDereferencer : public Dereferencer {
 public:
  explicit FileDereferencer(const WebOptions& options) : max_size_(options.max_size) {}

  void get(const Want& /*want*/, const Route& route, const Validators& /*known*/,
           const OnAnswer& done) override {
    Answer answer;
    try {
      const LocalPlace::Entry* const entry = place_at(route.location).find(route.member);
      if (entry == nullptr) fail("{} has no such file", route.location);
      answer.status = 200;
      answer.content_type = media_type_of(entry->name);
      answer.append(bytes_in(*entry), max_size_);
    } catch (const Error& error) {
      answer.error = error.what();
    }
    done(std::move(answer));
  }

 private:
  const LocalPlace& place_at(const std::string& location) {
    const std::scoped_lock lock(mutex_);
    return places_.try_emplace(location, location, max_size_).first->second;
  }

  [[nodiscard]] std::string bytes_in(const LocalPlace::Entry& entry) const {
    if (!entry.path.empty()) return Input(File::open(entry.path)).read_up_to(max_size_ + 1);
    std::string bytes(entry.unpacked.size, '\0');
    entry.unpacked.read_into(bytes.data());
    return bytes;
  }

  std::uint64_t max_size_;
  std::mutex mutex_;
  std::map<std::string, LocalPlace> places_;
};

}  // namespace

std::unique_ptr<Dereferencer> make_file_dereferencer(const WebServices& services) {
  return std::make_unique<FileDereferencer>(services.options);
}

}  // namespace lodgraph::web
