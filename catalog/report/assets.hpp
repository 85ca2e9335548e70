// The style sheet and the scripts of this folder, which CMake embeds.
#pragma once

#include <string_view>

namespace lodgraph::report {

std::string_view style_sheet();
std::string_view script();

}  // namespace lodgraph::report
