#pragma once

#include "live/text_set.hpp"

#include <troupe/ecs/value.hpp>

#include <map>
#include <optional>

namespace troupe::detail {

/// A set of strings that only grows, but takes no more memory as `shot_1`, `shot_2` and so on join
/// it: texts that differ only in consecutive numbers are kept as one range. Where a text has
/// several numbers, the largest is taken for the one that counts.
class SerialSet {
public:
    void insert(std::string_view text);
    bool contains(std::string_view text) const;

    /// Each text with no number, then each range as `[before, first, last, after]`. It is the same
    /// for equal sets, in whatever order they were filled.
    Value::Array save() const;

    /// Adds what `save` gave. Throws for anything else.
    void load(const Value& saved);

private:
    /// What comes before the number, and after.
    using Pattern = std::pair<std::string, std::string>;

    /// From the first number of each to its last. They neither overlap nor touch.
    using Ranges = std::map<std::int64_t, std::int64_t>;

    struct Serial {
        Pattern pattern;
        std::int64_t number = 0;
    };

    static std::optional<Serial> split(std::string_view text);
    static void add_range(Ranges& ranges, std::int64_t first, std::int64_t last);

    TextSet unnumbered_;
    std::map<Pattern, Ranges> numbered_;
};

} // namespace troupe::detail
