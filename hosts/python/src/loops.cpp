#include "host.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace troupe::python {

namespace {

struct LaneType {
    std::string_view name;
    const char* format;
    std::size_t size;
};

constexpr std::array<LaneType, 12> lane_types{{
    {"bool", "?", 1},
    {"float", "f", 4},
    {"double", "d", 8},
    {"int8_t", "b", 1},
    {"int16_t", "h", 2},
    {"int32_t", "i", 4},
    {"int64_t", "q", 8},
    {"uint8_t", "B", 1},
    {"uint16_t", "H", 2},
    {"uint32_t", "I", 4},
    {"uint64_t", "Q", 8},
    {"entity", "q", 8},
}};

std::size_t size_in(const TroupeValue& map, std::string_view key) {
    return static_cast<std::size_t>(host::member_of(map, key).integer);
}

std::size_t numbers_in(const Lane& lane) {
    return std::max<std::size_t>(lane.length, 1);
}

std::optional<Lane> as_one_lane(const std::vector<Lane>& lanes) {
    Lane whole{"", lanes.front().format, 0, lanes.front().item_size, 0};
    for (const Lane& lane : lanes) {
        if (std::strcmp(lane.format, whole.format) != 0) {
            return std::nullopt;
        }
        whole.length += numbers_in(lane);
    }
    return whole;
}

/// Only the numbers that differ, so as not to undo what was written to the entities meanwhile.
void write_back(const LentColumn& column) {
    const std::size_t bytes = column.stored.count * column.stored.stride;
    const std::byte* edited = column.copy->data();
    const std::byte* untouched = edited + bytes;
    auto* stored = static_cast<std::byte*>(column.stored.data);

    for (const Lane& lane : column.layout->lanes) {
        for (std::size_t row = lane.offset; row < bytes; row += column.stored.stride) {
            for (std::size_t number = 0; number < numbers_in(lane); ++number) {
                const std::size_t at = row + number * lane.item_size;
                if (std::memcmp(edited + at, untouched + at, lane.item_size) != 0) {
                    std::memcpy(stored + at, edited + at, lane.item_size);
                }
            }
        }
    }
}

/// An id or a path may mean another entity next time.
bool names_a_target(const Terms& terms) {
    for (std::size_t target = 1; target < terms.values.size(); target += 3) {
        const std::uint32_t kind = terms.values[target].kind;
        if (kind != troupe_nil && kind != troupe_integer) {
            return true;
        }
    }
    return false;
}

void end_batch(Loop& loop) noexcept {
    ++loop.batch;
    std::ranges::for_each(loop.copies, write_back);
    loop.copies.clear();
}

} // namespace

Claim::Claim(std::shared_ptr<Loop> loop, const LentColumn& column) : copy_(column.copy) {
    if (copy_) {
        return;
    }

    const TroupeRuntime& runtime = loop->host->runtime;
    abandoned_ = {runtime.entity_model->abandon(runtime.context, loop->number),
                  runtime.entity_model->free_abandoned};
    if (!abandoned_) {
        loop->host->raise_refusal();
    }

    loop_ = std::move(loop);
    ++loop_->claims;
}

Claim::~Claim() {
    if (loop_) {
        --loop_->claims;
    }
}

const Loops::Operations& Loops::operations() {
    if (!operations_) [[unlikely]] {
        const TroupeEntityModel& model = *host_.runtime.entity_model;
        const auto find =
            [all = std::span(model.operations, model.operation_count)](std::string_view name) {
                return *std::ranges::find(all, name, &TroupeService::name);
            };
        operations_ = {find("begin_loop"), find("remember"),       find("begin_remembered_loop"),
                       find("next_batch"), find("batch_entities"), find("close"),
                       find("describe")};
    }
    return *operations_;
}

TroupeValue Loops::call(const TroupeService* operation, std::span<const TroupeValue> arguments) {
    TroupeValue result{};
    if (operation->call(host_.runtime.context, operation, arguments.data(), arguments.size(),
                        &result) == 0) {
        host_.raise_refusal();
    }
    return result;
}

void Loops::close_scope(std::int64_t number) noexcept {
    // The changes that were waiting now apply, and their observers run.
    const SetAside exception;
    const TroupeValue scope = host::integer_value(number);
    const TroupeService* close = operations_->close;
    close->call(host_.runtime.context, close, &scope, 1, nullptr);
}

/// What a query has seen is kept by the script that first ran it. When that ends, it starts afresh.
std::int64_t Loops::begin_scope(Terms& terms) {
    const Operations& operation = operations();
    if (!terms.remembers) {
        terms.remembers = !names_a_target(terms); // One that is run twice is worth keeping.
        return call(operation.begin_loop, terms.values).integer;
    }

    TroupeValue number{};
    if (terms.kept) {
        number = call(operation.begin_remembered_loop, {&*terms.kept, 1});
    }
    if (number.kind == troupe_nil) {
        terms.kept = call(operation.remember, terms.values);
        number = call(operation.begin_remembered_loop, {&*terms.kept, 1});
    }
    return number.integer;
}

std::shared_ptr<Loop> Loops::begin(const std::shared_ptr<Terms>& terms) {
    return open_.emplace_back(std::make_shared<Loop>(
        Loop{host_.shared_from_this(), terms, begin_scope(*terms), host_.depth(), calls_}));
}

bool Loops::next(Loop& loop) {
    if (loop.finished) {
        return false;
    }

    host_.expect_access();
    if (!loop.open || loop.depth != host_.depth()) {
        host_.fail("a query loop can go on only in the callback that began it");
    }
    prepare_to_end(loop);

    const TroupeValue rows =
        call(operations().next_batch, std::array{host::integer_value(loop.number)});
    if (rows.kind == troupe_nil) {
        loop.finished = true;
        remove(loop);
        return false;
    }

    loop.rows = static_cast<std::size_t>(rows.integer);
    return true;
}

void Loops::leave(Loop& loop) noexcept {
    if (!loop.open || !host_.accessible() || loop.depth != host_.depth()) {
        return;
    }

    const SetAside exception;
    giving_status([&] { prepare_to_end(loop); });
    PyErr_Clear();

    remove(loop);
    close_scope(loop.number);
}

/// Any step may be the last, and close the scope.
void Loops::prepare_to_end(Loop& loop) {
    end_batch(loop);

    if (calls_ != loop.calls_begun) {
        before_change();
    } else if (loop.claims != 0 && !stand_in_) {
        stand_in_ = {call(operations().begin_loop, loop.terms->values).integer, host_.depth()};
    }
}

void Loops::remove(Loop& loop) noexcept {
    loop.open = false;
    std::erase_if(open_, [&](const std::shared_ptr<Loop>& other) { return other.get() == &loop; });
}

void Loops::close_stand_in() noexcept {
    if (stand_in_->depth == host_.depth()) {
        close_scope(std::exchange(stand_in_, std::nullopt)->number);
    }
}

void Loops::end_own_loops() noexcept {
    while (!open_.empty() && open_.back()->depth == host_.depth()) {
        end_batch(*open_.back());
        open_.back()->open = false;
        open_.pop_back();
    }

    if (stand_in_ && stand_in_->depth == host_.depth()) {
        stand_in_.reset();
    }
}

void Loops::expect_batch(const Loop& loop, std::uint64_t batch) const {
    if (loop.batch != batch) {
        host_.fail("this batch has ended: its columns are good only for its turn of the loop");
    }

    host_.expect_access();
    if (loop.depth != host_.depth()) {
        host_.fail("a batch can be used only in the callback that began its loop");
    }
}

TroupeValue Loops::entities(const Loop& loop) {
    return call(operations().batch_entities, std::array{host::integer_value(loop.number)});
}

const PackedLayout& Loops::layout_of(std::uint32_t component) {
    if (const auto known = layouts_.find(component); known != layouts_.end()) {
        return known->second;
    }

    const TroupeValue packed = host::member_of(
        call(operations().describe, std::array{host::integer_value(component)}), "packed");

    std::vector<Lane> lanes;
    for (const TroupeValue& lane : host::items_of(host::member_of(packed, "lanes"))) {
        const std::string_view type_name = host::text_of(host::member_of(lane, "type"));
        const auto type = std::ranges::find(lane_types, type_name, &LaneType::name);
        if (type == lane_types.end()) {
            host_.fail("a column of " + std::string(type_name) + " cannot be viewed");
        }
        lanes.push_back({std::string(host::text_of(host::member_of(lane, "name"))), type->format,
                         size_in(lane, "offset"), type->size, size_in(lane, "length")});
    }
    return layouts_[component] = {component, lanes, as_one_lane(lanes)};
}

std::optional<LentColumn> Loops::lend(Loop& loop, std::uint32_t component, bool mark) {
    const TroupeRuntime& runtime = host_.runtime;
    TroupeColumn stored{};
    if (runtime.entity_model->column(runtime.context, loop.number, component, mark ? 1 : 0,
                                     &stored) == 0) {
        host_.raise_refusal();
    }
    if (stored.data == nullptr) {
        return std::nullopt;
    }

    LentColumn column{&layout_of(component), stored};
    if (stored.can_abandon != 0) {
        return column;
    }

    const auto copied = std::ranges::find(loop.copies, column.layout, &LentColumn::layout);
    if (copied != loop.copies.end()) {
        return *copied;
    }

    const std::size_t bytes = stored.count * stored.stride;
    column.copy = std::make_shared<std::vector<std::byte>>(2 * bytes);
    std::memcpy(column.copy->data(), stored.data, bytes);
    std::memcpy(column.copy->data() + bytes, stored.data, bytes);
    return loop.copies.emplace_back(column);
}

} // namespace troupe::python
