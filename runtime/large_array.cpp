#include "runtime/large_array.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstdlib>

#include "runtime/huge_vector.hpp"
#include "runtime/memory.hpp"
#include "runtime/scratch.hpp"

namespace lodgraph {
namespace {

std::atomic<std::uint64_t> bytes_in_memory = 0;
std::atomic<std::uint64_t> bytes_in_order = 0;  // among those
std::atomic<std::uint64_t> bytes_reserved = 0;

std::size_t whole_huge_pages(std::size_t bytes) {
  return (bytes + huge_page_size - 1) / huge_page_size * huge_page_size;
}

// Only aligned ranges get huge pages, and older kernels do not align by themselves.
void* map_huge_pages(std::size_t bytes) {
  const std::size_t size = whole_huge_pages(bytes);
  void* const mapped =
      ::mmap(nullptr, size + huge_page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page_size;
  char* const aligned = static_cast<char*>(mapped) + before;
  if (before != 0) ::munmap(mapped, before);
  ::munmap(aligned + size, huge_page_size - before);
  ::madvise(aligned, size, MADV_HUGEPAGE);
  return aligned;
}

bool is_huge(std::size_t bytes) { return bytes >= huge_page_size / 2; }

}  // namespace

void* enlarge_huge(void* address, std::size_t bytes, std::size_t new_bytes) {
  void* const larger = is_huge(new_bytes) ? map_huge_pages(new_bytes) : std::realloc(address, new_bytes);
  if (larger == nullptr) throw std::bad_alloc();
  if (is_huge(bytes)) {
    if (::mremap(address, whole_huge_pages(bytes), whole_huge_pages(new_bytes), MREMAP_MAYMOVE | MREMAP_FIXED,
                 larger) == MAP_FAILED)
      throw std::bad_alloc();
  } else if (is_huge(new_bytes)) {
    std::copy_n(static_cast<const char*>(address), bytes, static_cast<char*>(larger));
    std::free(address);
  }
  return larger;
}

void release_huge(void* address, std::size_t bytes) {
  is_huge(bytes) ? void(::munmap(address, whole_huge_pages(bytes))) : std::free(address);
}

std::uint64_t Pages::in_memory() { return bytes_in_memory; }

void Pages::reserve(std::uint64_t bytes) { bytes_reserved = bytes; }

void Pages::count(std::uint64_t bytes) const {
  bytes_in_memory += bytes;
  if (access_ == Access::in_order) bytes_in_order += bytes;
}

Pages::Pages(std::size_t bytes, Access access) : size_(bytes), access_(access) {
  if (bytes == 0) return;
  count(bytes);
  const bool fits = bytes_in_memory <= table_memory() &&
                    (access == Access::random || bytes_in_order + bytes_reserved <= table_memory());
  if (!is_huge(bytes)) {
    address_ = std::calloc(bytes, 1);
  } else if (fits) {
    address_ = map_huge_pages(bytes);
  }
  if (address_ != nullptr) return;

  count(-bytes);
  const File file = new_scratch_file();
  file.allocate(bytes);
  on_disk_ = std::make_unique<MappedFile>(file, MappedFile::Mode::write);
  address_ = on_disk_->address();
}

Pages::~Pages() {
  if (on_disk_ || size_ == 0) return;
  count(-size_);
  release_huge(address_, size_);
}

}  // namespace lodgraph
