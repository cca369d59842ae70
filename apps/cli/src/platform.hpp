#pragma once

// All that the command asks of the operating system beyond standard C++.

namespace troupe::cli {

/// Whether a line written there can be erased again.
bool standard_error_is_terminal();

/// From now on, a request to end the process only sets `interrupted`, and a closed pipe only fails
/// the write. Another request a second or more after the first ends the process at once.
void catch_interruptions();

bool interrupted();

} // namespace troupe::cli
