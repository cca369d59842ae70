#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::javascript {

/// A `<script>` element that a browser would run.
struct PageScript {
    std::string_view text;
    std::uint32_t line = 0; ///< Where the text starts, from 0.
    bool is_module = false;
    bool is_closed = true;             ///< False if the file ends before `</script>`.
    std::optional<std::string> source; ///< Its `src`, which takes the place of the text.
};

/// In document order, by the HTML standard's rules for tokens. Any text is a page.
[[nodiscard]] std::vector<PageScript> scripts_in_page(std::string_view html);

} // namespace troupe::javascript
