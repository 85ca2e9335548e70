#include "cmd/display.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "runtime/error.hpp"
#include "runtime/sleep.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

using namespace std::chrono_literals;

// A message that cannot be shown is no reason to stop the work.
void show(std::string_view text) { (void)std::fwrite(text.data(), 1, text.size(), stderr); }

winsize terminal_size() {
  winsize size{};
  if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col < 10 || size.ws_row < 4)
    return {24, 80, 0, 0};
  return size;
}

// "reading 42%, 4.2 M statements, 3.1 M/s, 2 s left"
std::string describe(const Progress& progress, double seconds) {
  std::string text = progress.step;
  if (progress.fraction > 0) text += fmt::format(" {:.0f}%", std::floor(100 * progress.fraction));
  constexpr double least_for_a_rate = 0.2;  // seconds
  if (seconds < least_for_a_rate) return text;
  if (progress.unit.empty()) return fmt::format("{}, {} so far", text, human_duration(seconds));
  const auto count = static_cast<double>(progress.count);
  text += fmt::format(", {} {}, {}/s", human_count(count), progress.unit, human_count(count / seconds));
  if (progress.fraction > 0)
    text += fmt::format(", {} left", human_duration(seconds * (1 / progress.fraction - 1)));
  return text;
}

}  // namespace

Display::Display()
    : is_terminal_(::isatty(STDERR_FILENO) != 0), next_refresh_(started_ + (is_terminal_ ? 250ms : 1s)) {}

Display::~Display() { erase_progress(); }

void Display::configure(const Logging& logging) {
  level_ = logging.level;
  if (logging.file.empty()) return;
  log_file_ = File(::open(logging.file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), logging.file);
  if (log_file_.descriptor() < 0) fail_with_errno("open", logging.file);
}

void Display::say(LogLevel level, const std::string& dataset, const std::string& message) {
  const std::scoped_lock lock(mutex_);
  const std::string line = printable(fmt::format("{}: {}{}", dataset.empty() ? "lodgraph" : dataset,
                                                 level == LogLevel::error ? "error: " : "", message)) +
                           '\n';
  if (log_file_.descriptor() >= 0 && level <= std::max(level_, LogLevel::info)) {
    (void)::dprintf(log_file_.descriptor(), "%s %s", utc_now().c_str(), line.c_str());
  }
  if (level > level_) return;
  erase_progress();
  show(line);
}

void Display::progress(const std::string& dataset, const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  Running& running = running_[dataset];
  if (running.progress.step != progress.step) {
    running.step_started = Clock::now();
    debug(dataset, progress.step);
  }
  running.progress = progress;
  refresh();
}

void Display::end_progress(const std::string& dataset) {
  const std::scoped_lock lock(mutex_);
  running_.erase(dataset);
}

void Display::set_total(std::string line) {
  const std::scoped_lock lock(mutex_);
  total_ = std::move(line);
}

std::vector<std::string> Display::progress_lines(Clock::time_point now) const {
  std::vector<std::string> lines;
  for (const auto& [dataset, running] : running_) {
    const std::chrono::duration<double> elapsed = now - running.step_started;
    lines.push_back(fmt::format("{}: {}", excerpt(dataset, 40), describe(running.progress, elapsed.count())));
  }
  if (!total_.empty()) lines.push_back(total_);
  return lines;
}

void Display::refresh() {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (now < next_refresh_ || level_ == LogLevel::error) return;
  next_refresh_ = now + (is_terminal_ ? 100ms : std::clamp<Clock::duration>((now - started_) / 4, 2s, 60s));
  std::vector<std::string> lines = progress_lines(now);
  if (is_terminal_) {
    const winsize size = terminal_size();
    if (lines.size() >= size.ws_row) lines.erase(lines.begin(), lines.end() - (size.ws_row - 1));
    for (std::string& line : lines) line = excerpt(line, size.ws_col - 4);
    erase_progress();
    lines_drawn_ = lines.size();
  }
  for (const std::string& line : lines) show(line + '\n');
}

std::jthread Display::keep_refreshing() {
  return std::jthread([this](const std::stop_token& stop) {
    while (sleep_unless_stopped(stop, 100ms)) refresh();
  });
}

void Display::erase_progress() {
  const std::scoped_lock lock(mutex_);
  for (; lines_drawn_ > 0; --lines_drawn_) show("\x1B[A\x1B[2K");
}

}  // namespace lodgraph
