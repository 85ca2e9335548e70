#include "runtime/large_array.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::atomic<std::uint64_t> page_limit = UINT64_MAX;
std::atomic<std::uint64_t> pages_in_use = 0;

std::size_t whole_huge_pages(std::size_t bytes) { return (bytes + huge_page - 1) / huge_page * huge_page; }

// Only aligned ranges get huge pages, and older kernels do not align by themselves.
void* map_huge_pages(std::size_t bytes) {
  const std::size_t size = whole_huge_pages(bytes);
  void* const mapped =
      ::mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page;
  char* const aligned = static_cast<char*>(mapped) + before;
  if (before != 0) ::munmap(mapped, before);
  ::munmap(aligned + size, huge_page - before);
  ::madvise(aligned, size, MADV_HUGEPAGE);
  return aligned;
}

bool is_huge(std::size_t bytes) { return bytes >= huge_page / 2; }

}  // namespace

void Pages::set_limit(std::uint64_t bytes) { page_limit = bytes; }

Pages::Pages(std::size_t bytes) : size_(bytes) {
  if (bytes == 0) return;
  if ((pages_in_use += bytes) > page_limit) {
    pages_in_use -= bytes;
    throw Error(fmt::format("this needs more than the memory budget of {}; raise it with --memory",
                            human_bytes(page_limit)),
                "out of memory");
  }
  address_ = is_huge(bytes) ? map_huge_pages(bytes) : std::calloc(bytes, 1);
  if (address_ == nullptr) {
    pages_in_use -= bytes;
    throw std::bad_alloc();
  }
}

Pages::~Pages() {
  pages_in_use -= size_;
  if (is_huge(size_)) {
    ::munmap(address_, whole_huge_pages(size_));
  } else {
    std::free(address_);
  }
}

}  // namespace lodgraph
