// What several commands do around their work.
#pragma once

#include "cmd/commands.hpp"

namespace lodgraph {

// --timeout, for a command that has no workers to stop.
Command with_deadline(Command command);
// For one that can be resumed: at Ctrl-C it says so.
Command with_word_on_interrupt(Command command);
// Gives it -o FILE in place of standard output, if it prints records and has no -o of its own. It needs
// the flags that --format needs, lest a command that prints nothing empty the file.
Command with_output_option(Command command);

}  // namespace lodgraph
