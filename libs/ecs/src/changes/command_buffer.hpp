#pragma once

#include <troupe/ecs/detail/component.hpp>
#include <troupe/ecs/function_ref.hpp>
#include <troupe/ecs/item.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <new>
#include <span>
#include <utility>

namespace troupe::detail {

enum class Op : std::uint8_t {
    spawn,
    destroy,
    set,
    add,
    set_if_different,
    /// Many sets of one trivial component. It has no items: see ByteRun.
    set_bytes,
    /// Its items have no values.
    remove,
    unlink,
    /// Runs a function on the entity and the one item's value.
    edit,
};

/// A recorded change. Its items follow it in memory, and their values follow them.
struct Command {
    using Equality = bool (*)(const void* left, const void* right);
    using Edit = void (*)(World& world, Entity entity, void* argument);

    std::span<Item> items() { return {reinterpret_cast<Item*>(this + 1), item_count}; }

    /// From this command to the next.
    std::uint32_t bytes;
    std::uint32_t item_count : 24;
    Op op : 8;
    Entity entity;
    union {
        Equality equal;
        Edit edit;
        Component* component;
    } with;
};

/// A view of a `set_bytes` command, after which entities and their values alternate. A loop that
/// sets one component on many entities records little more than the values, and they are applied
/// with one look at their type.
struct ByteRun {
    static constexpr std::size_t alignment = alignof(Entity);

    static std::size_t stride_of(const Component& component) {
        return sizeof(Entity) + (component.type->size + alignment - 1) / alignment * alignment;
    }

    explicit ByteRun(Command& command)
        : component(command.with.component),
          entries(reinterpret_cast<std::byte*>(&command + 1)),
          stride(stride_of(*component)),
          count((command.bytes - sizeof(Command)) / stride) {}

    Entity& entity(std::size_t at) const {
        return *reinterpret_cast<Entity*>(entries + at * stride);
    }
    void* value(std::size_t at) const { return &entity(at) + 1; }

    Component* component;
    std::byte* entries;
    std::size_t stride;
    std::size_t count;
};

/// Commands lie end to end after this header.
struct CommandBlock {
    std::byte* data() { return reinterpret_cast<std::byte*>(this + 1); }

    CommandBlock* next = nullptr;
    std::size_t used = 0;
    std::size_t capacity = 0;
};

/// Spare blocks for all of a world's buffers. Safe from parallel jobs.
class BlockPool {
public:
    BlockPool() = default;
    BlockPool(const BlockPool&) = delete;
    BlockPool& operator=(const BlockPool&) = delete;
    ~BlockPool();

    CommandBlock* take(std::size_t bytes);
    void give_back(CommandBlock* block) noexcept;
    void reserve(std::size_t bytes);

private:
    static constexpr std::size_t block_size = 16384 - sizeof(CommandBlock);

    std::mutex mutex_;
    CommandBlock* spare_ = nullptr;
    std::size_t made_ = 0;
};

/// A list of commands, which owns their values. A value never moves once recorded, and one buffer
/// joins another in constant time.
class CommandBuffer {
public:
    /// A place in the list, to return to.
    struct Mark {
        CommandBlock* block;
        std::size_t used;
    };

    explicit CommandBuffer(BlockPool& pool) : pool_(&pool) {}
    CommandBuffer(CommandBuffer&& other) noexcept;
    CommandBuffer& operator=(CommandBuffer&&) = delete;
    ~CommandBuffer();

    bool empty() const { return first_ == nullptr; }

    /// Moves from the items' values. If that throws, nothing is recorded.
    Command& record(Op op, Entity entity, std::span<const Item> items = {});

    /// Copies them instead, and builds the default of an item that has none.
    Command& record_copies(Op op, Entity entity, std::span<const Item> items);

    Command& record_types(Op op, Entity entity, std::span<const Type* const> types);

    /// Records a `set` of a trivial component, and returns where the caller must put the value.
    /// Returns null instead if the value needs more alignment than a run has.
    void* record_bytes(Component& component, Entity entity) {
        if (run_ == nullptr || run_->with.component != &component ||
            run_stride_ > last_->capacity - last_->used) [[unlikely]] {
            return start_run(component, entity);
        }

        Entity* entry = ::new (last_->data() + last_->used) Entity(entity);
        last_->used += run_stride_;
        run_->bytes += run_stride_;
        return entry + 1;
    }

    /// With a null entity, the function always runs; otherwise only if the entity is alive.
    template <typename Argument>
    void record_edit(Entity entity, Command::Edit function, Argument argument) {
        const Item item{&type_of<Argument>(), &argument};
        record(Op::edit, entity, {&item, 1}).with.edit = function;
    }

    void record_call(std::function<void(World&)> function);

    /// Moves all of `later` to the end of this.
    void append(CommandBuffer& later) noexcept;

    /// Fails if one of its values cannot be copied.
    void append_copy(const CommandBuffer& original);

    void each(FunctionRef<void(Command&)> visit) const;

    /// Takes out each command in turn, passes it to `use`, which must not throw, and destroys its
    /// values. What is recorded meanwhile stays for next time.
    template <typename Use>
    void drain(Use use) noexcept {
        CommandBlock* taken = std::exchange(first_, nullptr);
        last_ = nullptr;
        run_ = nullptr;
        consume(taken, use);
    }

    Mark mark() {
        run_ = nullptr;
        return {last_, last_ != nullptr ? last_->used : 0};
    }

    /// Like `drain`, for the commands after the mark.
    void rewind(Mark mark, FunctionRef<void(Command&)> use) noexcept;

private:
    template <typename Build>
    Command& write(Op op, Entity entity, std::span<const Item> items, Build build);
    std::byte* room_for(std::size_t bytes);
    void* start_run(Component& component, Entity entity);

    static void destroy_values(std::span<const Item> items) noexcept {
        for (const Item& item : items) {
            if (item.value != nullptr && !item.type->trivial) {
                item.type->destroy(*item.type, item.value);
            }
        }
    }

    template <typename Use>
    static void consume_from(CommandBlock& block, std::size_t offset, Use& use) noexcept {
        for (const std::size_t end = block.used; offset < end;) {
            auto& command = *reinterpret_cast<Command*>(block.data() + offset);
            offset += command.bytes;
            use(command);
            destroy_values(command.items());
        }
    }

    template <typename Use>
    void consume(CommandBlock* block, Use& use) noexcept {
        while (block != nullptr) {
            consume_from(*block, 0, use);
            pool_->give_back(std::exchange(block, block->next));
        }
    }

    BlockPool* pool_;
    CommandBlock* first_ = nullptr;
    CommandBlock* last_ = nullptr;
    /// The last command, if it is a `set_bytes` that may grow.
    Command* run_ = nullptr;
    std::uint32_t run_stride_ = 0;
};

} // namespace troupe::detail
