// Query loops, and the memory that they lend. Nothing here is a Python object.
//
// An array cannot be called back, so each takes a claim on its table's memory (`abandon`) and gives
// it up when it dies. A claim that remains when the last loop closes costs a copy of the table. The
// commonest such array is a local variable that will die when the callback returns. So a loop that
// ends with claims outstanding, having changed nothing, leaves a second loop open in its place,
// until the callback returns or makes a call that could tell.
#pragma once

#include <troupe/script/abi.h>

#include <host/values.hpp>

#include <map>
#include <optional>
#include <string>

namespace troupe::python {

class Host;

/// Where one field's numbers lie in a component.
struct Lane {
    std::string name;
    const char* format; ///< As the module `struct` spells it.
    std::size_t offset;
    std::size_t item_size;
    std::size_t length; ///< 0 unless it is an array.
};

struct PackedLayout {
    std::uint32_t component;
    std::vector<Lane> lanes;
    std::optional<Lane> whole; ///< All the lanes as one array, if they are of one type.
};

/// A query, as the operations take it.
struct Terms {
    std::span<const TroupeValue> values;
    host::Arena memory;
    bool remembers = false; ///< Troupe keeps it, as it must if it asks about changes.
    std::optional<TroupeValue> kept;
};

/// A column as one batch lends it: in place or, where that cannot be made safe, as a copy.
struct LentColumn {
    const PackedLayout* layout;
    TroupeColumn stored;
    std::shared_ptr<std::vector<std::byte>> copy; ///< The values, then the same again untouched.

    [[nodiscard]] std::byte* data() const {
        return copy ? copy->data() : static_cast<std::byte*>(stored.data);
    }
};

struct Loop {
    std::shared_ptr<Host> host;
    std::shared_ptr<Terms> terms;
    std::int64_t number;
    int depth;                 ///< Of the callback that it belongs to.
    std::uint64_t calls_begun; ///< What `before_change` had counted when it began.

    bool open = true;
    bool finished = false;   ///< It gave its last batch.
    std::uint64_t batch = 0; ///< Goes up whenever a batch ends.
    std::size_t rows = 0;
    std::size_t claims = 0;
    std::vector<LentColumn> copies;
};

/// Keeps the memory of one column from being freed or reused.
class Claim {
public:
    Claim(std::shared_ptr<Loop> loop, const LentColumn& column);
    Claim(Claim&&) noexcept = default;
    ~Claim();

private:
    std::shared_ptr<Loop> loop_;
    std::shared_ptr<std::vector<std::byte>> copy_;
    std::unique_ptr<TroupeAbandoned, void (*)(TroupeAbandoned*)> abandoned_{nullptr, nullptr};
};

/// One host's open loops. What fails raises `troupe.Error`.
class Loops {
public:
    explicit Loops(Host& host) : host_(host) {}

    [[nodiscard]] std::shared_ptr<Loop> begin(const std::shared_ptr<Terms>& terms);

    /// False, having ended the loop, if there is no other batch.
    bool next(Loop& loop);

    /// Ends it if the running callback can. If not, it ends when its own callback does.
    void leave(Loop& loop) noexcept;

    /// Raises unless that batch is the current one, and the running callback's.
    void expect_batch(const Loop& loop, std::uint64_t batch) const;

    [[nodiscard]] TroupeValue entities(const Loop& loop);

    /// Null if the batch lacks the component.
    [[nodiscard]] std::optional<LentColumn> lend(Loop& loop, std::uint32_t component, bool mark);

    /// Must come before any call that may change the world, or tell that a loop is open.
    void before_change() {
        ++calls_;
        if (stand_in_) [[unlikely]] {
            close_stand_in();
        }
    }

    /// Troupe itself closes the scopes, once the callback has returned.
    void end_callback() noexcept {
        if (!open_.empty() || stand_in_) [[unlikely]] {
            end_own_loops();
        }
    }

private:
    struct Operations {
        const TroupeService* begin_loop;
        const TroupeService* remember;
        const TroupeService* begin_remembered_loop;
        const TroupeService* next_batch;
        const TroupeService* batch_entities;
        const TroupeService* close;
        const TroupeService* describe;
    };

    struct StandIn {
        std::int64_t number;
        int depth;
    };

    const Operations& operations();
    TroupeValue call(const TroupeService* operation, std::span<const TroupeValue> arguments);
    std::int64_t begin_scope(Terms& terms);
    void close_scope(std::int64_t number) noexcept;
    const PackedLayout& layout_of(std::uint32_t component);

    void prepare_to_end(Loop& loop);
    void remove(Loop& loop) noexcept;
    void close_stand_in() noexcept;
    void end_own_loops() noexcept;

    Host& host_;
    std::optional<Operations> operations_;
    std::map<std::uint32_t, PackedLayout> layouts_;
    std::vector<std::shared_ptr<Loop>> open_;
    std::optional<StandIn> stand_in_;
    std::uint64_t calls_ = 0;
};

} // namespace troupe::python
