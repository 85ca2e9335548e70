#pragma once

#include <map>
#include <string>
#include <unordered_set>

#include "prepare/rdf/block.hpp"
#include "prepare/rdf/reader.hpp"
#include "prepare/rdf/sniff.hpp"

namespace lodgraph {

// Keeps the account of what was read, in the order of the input, and decides what each fault means for the
// dataset.
class Ledger {
 public:
  Ledger(const ReadRequest& request, Reporter& reporter, RejectionLog log)
      : options_(request.options),
        can_start_again_(request.can_start_again),
        reporter_(reporter),
        log_(std::move(log)) {}

  void open_file(const MemberName& name);
  // Returns false if the rest of the file is to be left unread. `damage` is what ended the file's bytes, if
  // anything.
  bool add_block(Block& block, const std::string& damage);
  void pass_over(const MemberName& name, const Content& content, const std::string& damage);

  // Settles what depended on later files.
  ReadCounts close(std::uint64_t filtered_out, const std::vector<std::string>& skipped_twins);

  [[nodiscard]] std::uint64_t statements() const { return counts_.statements; }

 private:
  struct Unreadable {
    MemberName name;
    std::string message;
  };

  void reject(const RejectedLine& line);
  void check_ids(Block& block);
  void meet_unsupported(Block& block, const Fault& fault);
  void close_file();
  void lose(const char* cause, const std::string& message);
  [[nodiscard]] std::string place(std::uint64_t line_in_block) const;

  const PrepareOptions& options_;
  bool can_start_again_;
  Reporter& reporter_;
  RejectionLog log_;
  ReadCounts counts_;

  MemberName file_;
  std::uint64_t file_lines_ = 0;
  std::uint64_t file_statements_ = 0;
  std::uint64_t file_rejected_ = 0;
  std::string first_rejection_;
  std::unordered_set<std::string> file_ids_;

  std::map<std::string, std::string, std::less<>> read_stems_;  // to the first path that had it
  std::uint64_t twins_ = 0;
  std::string first_twins_;
  std::vector<Unreadable> unreadable_;
  std::string first_skipped_;
  std::string last_damage_;
};

}  // namespace lodgraph
