#include "prepare/fetch/address.hpp"

#include <arpa/inet.h>
#include <netdb.h>

#include <algorithm>
#include <cstring>

#include "runtime/handle.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t ipv4_start = 12;

Address mapped(const void* ipv4) {
  Address address{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
  std::memcpy(&address[ipv4_start], ipv4, 4);
  return address;
}

struct Network {
  const char* first;
  unsigned bits;  // of IPv4 or IPv6, as `first` is written

  [[nodiscard]] bool holds(const Address& address) const {
    const Address start = parse_address(first).value_or(Address());
    const unsigned length = std::strchr(first, ':') == nullptr ? 8 * ipv4_start + bits : bits;
    for (unsigned bit = 0; bit < length; ++bit) {
      if (((address.at(bit / 8) ^ start.at(bit / 8)) & 0x80U >> bit % 8) != 0) return false;
    }
    return true;
  }
};

// The first that holds an address decides. What none holds is reserved.
constexpr auto networks = std::to_array<std::pair<Network, AddressKind>>({
    {{"127.0.0.0", 8}, AddressKind::loopback},
    {{"0.0.0.0", 8}, AddressKind::loopback},  // which Linux connects to this machine
    {{"10.0.0.0", 8}, AddressKind::private_network},
    {{"100.64.0.0", 10}, AddressKind::private_network},
    {{"172.16.0.0", 12}, AddressKind::private_network},
    {{"192.168.0.0", 16}, AddressKind::private_network},
    {{"169.254.0.0", 16}, AddressKind::link_local},
    {{"192.0.0.0", 24}, AddressKind::reserved},
    {{"192.0.2.0", 24}, AddressKind::reserved},
    {{"198.18.0.0", 15}, AddressKind::reserved},
    {{"198.51.100.0", 24}, AddressKind::reserved},
    {{"203.0.113.0", 24}, AddressKind::reserved},
    {{"224.0.0.0", 3}, AddressKind::reserved},
    {{"0.0.0.0", 0}, AddressKind::global},
    {{"::", 127}, AddressKind::loopback},
    {{"fc00::", 7}, AddressKind::private_network},
    {{"fec0::", 10}, AddressKind::private_network},
    {{"fe80::", 10}, AddressKind::link_local},
    {{"2001::", 23}, AddressKind::reserved},
    {{"2001:db8::", 32}, AddressKind::reserved},
    {{"3fff::", 20}, AddressKind::reserved},
    {{"2000::", 3}, AddressKind::global},
});
constexpr Network nat64{"64:ff9b::", 96};
constexpr Network six_to_four{"2002::", 16};

}  // namespace

AddressKind kind_of(const Address& address) {
  if (nat64.holds(address)) return kind_of(mapped(&address[ipv4_start]));
  if (six_to_four.holds(address)) return kind_of(mapped(&address[2]));
  for (const auto& [network, kind] : networks) {
    if (network.holds(address)) return kind;
  }
  return AddressKind::reserved;
}

std::string_view name_of(AddressKind kind) {
  return std::array{"public", "loopback", "private", "link-local", "reserved"}.at(
      static_cast<std::size_t>(kind));
}

std::optional<Address> parse_address(const std::string& text) {
  Address address{};
  if (::inet_pton(AF_INET, text.c_str(), address.data()) == 1) return mapped(address.data());
  return ::inet_pton(AF_INET6, text.c_str(), address.data()) == 1 ? std::optional(address) : std::nullopt;
}

Address address_of(const sockaddr& socket_address) {
  if (socket_address.sa_family == AF_INET)
    return mapped(&reinterpret_cast<const sockaddr_in*>(&socket_address)->sin_addr);
  Address address{};
  if (socket_address.sa_family == AF_INET6)
    std::memcpy(address.data(), &reinterpret_cast<const sockaddr_in6*>(&socket_address)->sin6_addr,
                address.size());
  return address;
}

std::vector<Address> addresses_of(std::string_view host) {
  const std::string name(host.starts_with('[') ? host.substr(1, host.size() - 2) : host);
  addrinfo hints{};
  hints.ai_flags = AI_IDN;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  if (::getaddrinfo(name.c_str(), nullptr, &hints, &first) != 0) return {};
  const Handle<addrinfo, freeaddrinfo> found(first);
  std::vector<Address> addresses;
  for (const addrinfo* one = first; one != nullptr; one = one->ai_next)
    addresses.push_back(address_of(*one->ai_addr));
  return addresses;
}

}  // namespace lodgraph
