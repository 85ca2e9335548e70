#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct sockaddr;

namespace lodgraph {

// IPv6. An IPv4 address has its mapped form, ::ffff:a.b.c.d.
using Address = std::array<std::uint8_t, 16>;

enum class AddressKind { global, loopback, private_network, link_local, reserved };

// By IANA's registries of special addresses. One that carries an IPv4 address has the kind of that.
AddressKind kind_of(const Address& address);
std::string_view name_of(AddressKind kind);

// In digits, as 10.0.0.1 or fe80::1.
std::optional<Address> parse_address(const std::string& text);
// Of another family than IP, it is the unspecified address.
Address address_of(const sockaddr& socket_address);
// Asks the system's resolver. None if it knows none.
std::vector<Address> addresses_of(std::string_view host);

}  // namespace lodgraph
