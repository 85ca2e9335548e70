#include "prepare/fetch/address.hpp"

#include <doctest/doctest.h>

namespace lodgraph {
namespace {

void check_kinds(AddressKind kind, std::initializer_list<const char*> texts) {
  for (const std::string text : texts) {
    CAPTURE(text);
    const std::optional<Address> address = parse_address(text);
    CHECK((address && kind_of(*address) == kind));
  }
}

TEST_CASE("addresses are classified at both ends of each network") {
  check_kinds(AddressKind::loopback, {"127.0.0.0", "127.255.255.255", "0.0.0.0", "0.255.255.255", "::1", "::"});
  check_kinds(AddressKind::private_network,
              {"10.0.0.0", "10.255.255.255", "172.16.0.0", "172.31.255.255", "192.168.0.0", "192.168.255.255",
               "100.64.0.0", "100.127.255.255", "fc00::", "fdff:ffff::1", "fec0::1"});
  check_kinds(AddressKind::link_local, {"169.254.0.0", "169.254.255.255", "fe80::", "febf::1"});
  check_kinds(AddressKind::reserved,
              {"192.0.0.8", "192.0.2.1", "198.18.0.0", "198.19.255.255", "198.51.100.1", "203.0.113.1",
               "224.0.0.1", "255.255.255.255", "ff02::1", "2001:db8::1", "2001::1", "100::", "64:ff9b:1::1"});
  check_kinds(AddressKind::global,
              {"1.0.0.0", "9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "126.255.255.255",
               "128.0.0.0", "169.253.255.255", "169.255.0.0", "172.15.255.255", "172.32.0.0", "192.167.255.255",
               "192.169.0.0", "223.255.255.255", "2001:200::1", "2a00::1"});
}

TEST_CASE("an IPv6 address that carries an IPv4 address has the kind of that") {
  check_kinds(AddressKind::loopback, {"::ffff:127.0.0.1", "64:ff9b::127.0.0.1", "2002:7f00:1::"});
  check_kinds(AddressKind::private_network, {"::ffff:a00:1", "64:ff9b::192.168.1.1", "2002:c0a8:101::1"});
  check_kinds(AddressKind::global, {"::ffff:11.0.0.1", "64:ff9b::11.0.0.1", "2002:b00:1::"});
  check_kinds(AddressKind::reserved, {"::127.0.0.1", "::ffff:0:127.0.0.1"});
}

}  // namespace
}  // namespace lodgraph
