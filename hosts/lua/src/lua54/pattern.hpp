#pragma once

#include "sandboxed/budget.hpp"

#include <array>
#include <bitset>
#include <optional>
#include <vector>

namespace troupe::lua {

/// A Lua pattern. Lua's own matcher can backtrack for years with no hook running; this one accepts
/// the same language, and stops when the budget is spent. Every function here may raise.
class Pattern {
public:
    /// With `may_anchor`, a leading '^' is an anchor and not a character.
    Pattern(lua_State* lua, std::string_view text, std::string_view subject, bool may_anchor);

    [[nodiscard]] bool anchored() const { return anchored_; }
    [[nodiscard]] std::size_t capture_count() const { return capture_count_; }

    /// Where a match that begins at `start` ends.
    [[nodiscard]] std::optional<std::size_t> match_at(std::size_t start);

    /// Pushes a capture of the last match. With no captures, number 0 is the whole match.
    void push_capture(std::size_t number) const;

    /// Pushes them all, or else the whole match, and returns how many.
    [[nodiscard]] int push_captures() const;

private:
    using CharacterSet = std::bitset<256>;

    enum class Step : std::uint8_t {
        one,
        optional,
        longest,
        shortest,
        open_capture,
        close_capture,
        back_reference,
        balanced,
        frontier,
        subject_end,
    };

    struct Item {
        Step step;
        std::uint8_t first = 0;  ///< A capture's number, or the opening character of `%b`.
        std::uint8_t second = 0; ///< The closing character of `%b`.
        CharacterSet set{};
    };

    struct Capture {
        std::size_t start;
        std::size_t end;
        bool is_position;
        bool closed;
    };

    static constexpr std::size_t no_match = std::string_view::npos;

    void compile_item();
    bool compile_escape();
    void compile_repetition(const CharacterSet& set);
    void close_capture();
    CharacterSet read_set();
    unsigned char take(const char* complaint);
    bool accept(char character);

    std::size_t match(std::size_t index, std::size_t position);
    std::size_t match_repetition(std::size_t index, std::size_t position);
    std::size_t advance(const Item& item, std::size_t position);
    std::size_t skip_balanced(const Item& item, std::size_t position);
    [[nodiscard]] bool holds(const CharacterSet& set, std::size_t position) const;

    lua_State* lua_;
    Pacer pacer_;
    std::string_view rest_; ///< Of the pattern, while it is compiled.
    std::string_view subject_;
    std::string_view matched_;
    std::vector<Item> items_;
    std::array<Capture, 32> captures_;
    std::size_t capture_count_ = 0;
    std::size_t repetitions_ = 0;
    bool anchored_ = false;
};

} // namespace troupe::lua
