#pragma once

#include <troupe/ecs/function_ref.hpp>
#include <troupe/ecs/value.hpp>
#include <troupe/scene/json.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Follows keys, and in arrays indices. Absent if any is missing.
JsonValue value_at(JsonValue root, std::span<const std::string_view> path);

/// Changes to the text of one document, made in the style of the text around them.
///
/// They are all relative to that document, so no two may add to or remove from the same container,
/// and none may lie inside what another replaces.
class TextEdits {
public:
    explicit TextEdits(const JsonDocument& document);

    /// Makes the value at `path` under `object` equal `value`, adding the objects on the way. Only
    /// the parts that differ are rewritten, and numbers within `tolerance` do not differ.
    void set(JsonValue object, std::span<const std::string_view> path, const Value& value,
             double tolerance = 0);

    /// Removes the member at `path`, if it is there.
    void erase(JsonValue object, std::span<const std::string_view> path);

    void add_member(JsonValue object, std::string_view key, std::string_view json);
    void append(JsonValue array, std::string_view json);

    /// Puts an element at that index, above any lines of comment on the one that was there.
    void insert(JsonValue array, std::size_t index, std::string_view json);

    /// Removes the elements, or the members with the values, that `is_doomed` picks.
    void remove_if(JsonValue container, FunctionRef<bool(JsonValue)> is_doomed);

    /// The document with the changes made.
    std::shared_ptr<const JsonDocument> result() const;

private:
    struct Splice {
        std::size_t from;
        std::size_t to;
        std::string text;
    };

    /// An element, or a member from its key on.
    struct Entry {
        JsonValue value;
        std::size_t from;
        std::size_t to;
        std::size_t comma; ///< The one after it, or npos.
    };

    std::vector<Entry> entries_of(JsonValue container) const;
    void replace(JsonValue old, const Value& value, double tolerance);
    void add_entry(JsonValue container, const std::string& entry);
    void remove_entry(const Entry& entry);

    bool ends_line(std::size_t at) const { return text_[at] == '\n' || text_[at] == '\r'; }
    std::size_t start_of_blanks_before(std::size_t at) const;

    const SourceText& source_;
    std::string_view text_;
    std::string_view line_end_ = "\n";
    std::vector<Splice> splices_;
};

} // namespace troupe::detail
