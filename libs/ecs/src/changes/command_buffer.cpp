#include "changes/command_buffer.hpp"

#include "errors.hpp"
#include "storage/memory.hpp"

#include <new>
#include <utility>

namespace troupe::detail {

namespace {

CommandBlock* make_block(std::size_t capacity) {
    return ::new (::operator new(sizeof(CommandBlock) + capacity))
        CommandBlock{nullptr, 0, capacity};
}

std::byte* align_address(std::byte* address, std::size_t alignment) {
    const auto number = reinterpret_cast<std::uintptr_t>(address);
    return address + (align_up(number, alignment) - number);
}

} // namespace

BlockPool::~BlockPool() {
    while (spare_ != nullptr) {
        ::operator delete(std::exchange(spare_, spare_->next));
    }
}

CommandBlock* BlockPool::take(std::size_t bytes) {
    if (bytes > block_size) {
        return make_block(bytes);
    }

    const std::lock_guard lock(mutex_);
    if (spare_ == nullptr) {
        spare_ = make_block(block_size);
        ++made_;
    }

    CommandBlock* block = std::exchange(spare_, spare_->next);
    *block = {nullptr, 0, block_size};
    return block;
}

void BlockPool::give_back(CommandBlock* block) noexcept {
    if (block->capacity != block_size) {
        ::operator delete(block);
        return;
    }

    const std::lock_guard lock(mutex_);
    block->next = std::exchange(spare_, block);
}

void BlockPool::reserve(std::size_t bytes) {
    // Some to spare, for the ends of blocks and for buffers that each hold a few commands.
    for (const std::size_t wanted = bytes / (block_size * 7 / 8) + 4; made_ < wanted; ++made_) {
        give_back(make_block(block_size));
    }
}

CommandBuffer::CommandBuffer(CommandBuffer&& other) noexcept : pool_(other.pool_) {
    append(other);
}

CommandBuffer::~CommandBuffer() {
    // A value's destructor may record more.
    while (!empty()) {
        drain([](Command&) {});
    }
}

std::byte* CommandBuffer::room_for(std::size_t bytes) {
    run_ = nullptr;
    if (last_ == nullptr || bytes > last_->capacity - last_->used) [[unlikely]] {
        CommandBlock* block = pool_->take(bytes);
        (last_ != nullptr ? last_->next : first_) = block;
        last_ = block;
    }
    return last_->data() + last_->used;
}

void* CommandBuffer::start_run(Component& component, Entity entity) {
    if (component.type->alignment > ByteRun::alignment) {
        return nullptr;
    }

    const std::size_t stride = ByteRun::stride_of(component);
    std::byte* start = room_for(sizeof(Command) + stride);
    run_stride_ = static_cast<std::uint32_t>(stride);
    run_ = ::new (start) Command{sizeof(Command), 0, Op::set_bytes, {}, {.component = &component}};
    last_->used += sizeof(Command);
    return record_bytes(component, entity);
}

/// `build(item, place)` builds the item's value there, or returns false to leave it with none.
template <typename Build>
Command& CommandBuffer::write(Op op, Entity entity, std::span<const Item> items, Build build) {
    std::size_t most = sizeof(Command) + items.size_bytes() + alignof(Command);
    for (const Item& item : items) {
        most += item.type->size + item.type->alignment - 1;
    }

    std::byte* const start = room_for(most);
    auto* command =
        ::new (start) Command{0, static_cast<std::uint32_t>(items.size()), op, entity, {}};
    Item* const kept = command->items().data();
    std::byte* end = start + sizeof(Command) + items.size_bytes();

    std::size_t built = 0;
    try {
        for (; built < items.size(); ++built) {
            const Item& item = items[built];
            std::byte* place = align_address(end, item.type->alignment);
            const bool has_value = build(item, place);

            ::new (kept + built) Item{item.type, has_value ? place : nullptr, item.target};
            end = has_value ? place + item.type->size : end;
        }
    } catch (...) {
        destroy_values({kept, built});
        throw;
    }

    command->bytes = static_cast<std::uint32_t>(align_address(end, alignof(Command)) - start);
    last_->used += command->bytes;
    return *command;
}

Command& CommandBuffer::record(Op op, Entity entity, std::span<const Item> items) {
    return write(op, entity, items, [](const Item& item, void* place) {
        if (item.value == nullptr) {
            return false;
        }
        if (!can_move(*item.type)) [[unlikely]] {
            throw Error(name_of(*item.type) + " cannot be moved, so it cannot be a component");
        }

        move_value(*item.type, place, item.value);
        return true;
    });
}

Command& CommandBuffer::record_copies(Op op, Entity entity, std::span<const Item> items) {
    return write(op, entity, items, [](const Item& item, void* place) {
        const Type& type = *item.type;
        if (item.value != nullptr ? !can_copy(type) : !has_default(type)) [[unlikely]] {
            throw Error(name_of(type) +
                        (item.value != nullptr ? " cannot be copied" : " has no default value"));
        }

        if (item.value != nullptr) {
            copy_value(type, place, item.value);
        } else {
            default_value(type, place);
        }
        return true;
    });
}

Command& CommandBuffer::record_types(Op op, Entity entity, std::span<const Type* const> types) {
    const auto count = static_cast<std::uint32_t>(types.size());
    const auto bytes = static_cast<std::uint32_t>(sizeof(Command) + count * sizeof(Item));

    auto* command = ::new (room_for(bytes)) Command{bytes, count, op, entity, {}};
    for (std::size_t i = 0; i < count; ++i) {
        ::new (&command->items()[i]) Item{types[i]};
    }
    last_->used += bytes;
    return *command;
}

void CommandBuffer::record_call(std::function<void(World&)> function) {
    const auto run = [](World& world, Entity, void* argument) {
        (*static_cast<std::function<void(World&)>*>(argument))(world);
    };
    record_edit({}, run, std::move(function));
}

void CommandBuffer::append(CommandBuffer& later) noexcept {
    if (!later.empty()) {
        run_ = later.run_ = nullptr;
        (last_ != nullptr ? last_->next : first_) = std::exchange(later.first_, nullptr);
        last_ = std::exchange(later.last_, nullptr);
    }
}

void CommandBuffer::append_copy(const CommandBuffer& original) {
    const auto copy = [](const Item& item, void* place) {
        if (item.value != nullptr && !can_copy(*item.type)) {
            throw Error("a queued change holds " + name_of(*item.type) +
                        ", which cannot be copied; apply the queue first");
        }

        if (item.value != nullptr) {
            copy_value(*item.type, place, item.value);
        }
        return item.value != nullptr;
    };

    original.each([&](Command& command) {
        if (command.op != Op::set_bytes) {
            write(command.op, command.entity, command.items(), copy).with = command.with;
            return;
        }

        std::memcpy(room_for(command.bytes), &command, command.bytes);
        last_->used += command.bytes;
    });
}

void CommandBuffer::each(FunctionRef<void(Command&)> visit) const {
    for (CommandBlock* block = first_; block != nullptr; block = block->next) {
        for (std::size_t offset = 0; offset < block->used;) {
            auto& command = *reinterpret_cast<Command*>(block->data() + offset);
            offset += command.bytes;
            visit(command);
        }
    }
}

void CommandBuffer::rewind(Mark mark, FunctionRef<void(Command&)> use) noexcept {
    if (mark.block == nullptr) {
        drain(use);
        return;
    }

    // A value's destructor may record more, so the marked block's tail is not reused: it becomes
    // one long command that does nothing.
    CommandBlock* later = std::exchange(mark.block->next, nullptr);
    const std::size_t end = mark.block->used;
    last_ = mark.block;
    run_ = nullptr;

    consume_from(*mark.block, mark.used, use);
    if (end > mark.used) {
        ::new (mark.block->data() + mark.used)
            Command{static_cast<std::uint32_t>(end - mark.used), 0, Op::destroy, {}, {}};
    }
    consume(later, use);
}

} // namespace troupe::detail
