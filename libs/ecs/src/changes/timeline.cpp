#include "changes/timeline.hpp"

#include "at_exit.hpp"
#include "changes/quiet_changes.hpp"
#include "core.hpp"

namespace troupe::detail {

Timeline::Timeline(Core& core, Store& store, std::uint64_t max_reactions)
    : core_(core), store_(store), max_reactions_(max_reactions) {}

CommandBuffer& Timeline::job_buffer(bool queue) {
    Job& job = core_.jobs.current();
    return queue ? job.queued : job.deferred;
}

void Timeline::record_together(FunctionRef<void(CommandBuffer&)> write) {
    const DeferScope scope(core_.world);
    CommandBuffer& buffer = deferred();
    const CommandBuffer::Mark start = buffer.mark();

    try {
        write(buffer);
    } catch (...) {
        buffer.rewind(start, [this](Command& command) { drop(command); });
        throw;
    }
}

void Timeline::spawn_together(FunctionRef<void(CommandBuffer&)> write) {
    if (store_.defer_depth != 0) {
        record_together(write);
        return;
    }

    const Hold hold(*this);
    CommandBuffer spawns(blocks_);
    try {
        write(spawns);
        spawns.each([this](Command& command) { core_.errors.check(change(command)); });
    } catch (...) {
        spawns.each([this](Command& command) {
            if (command.op == Op::spawn) {
                core_.destroy(command.entity);
            }
        });
        throw;
    }
}

bool Timeline::discard_all() noexcept {
    const bool any = !deferred_.empty() || !queued_.empty();

    while (!deferred_.empty() || !queued_.empty()) {
        deferred_.append(queued_);
        deferred_.drain([this](Command& command) { drop(command); });
    }
    return any;
}

template <typename Use>
void Timeline::drain(CommandBuffer& buffer, bool quiet_runs, Use use) noexcept {
    buffer.drain([&](Command& command) {
        if (command.op != Op::set_bytes) {
            use(command);
            return;
        }

        const ByteRun run(command);
        const auto skip_quiet = [&](std::size_t at) {
            return quiet_runs ? set_run_quietly(store_, run, at) : at;
        };

        for (std::size_t at = skip_quiet(0); at < run.count; at = skip_quiet(at + 1)) {
            struct {
                Command command;
                Item item;
            } single{{0, 1, Op::set, run.entity(at), {}}, {run.component->type, run.value(at)}};
            use(single.command);
        }
    });
}

void Timeline::apply(CommandBuffer& buffer) noexcept {
    drain(buffer, true, [this](Command& command) {
        execute(command);
        if (!deferred_.empty()) [[unlikely]] {
            react();
        }
    });
}

/// Applies what observers recorded, in rounds, until they record no more or seem not to stop.
void Timeline::react() noexcept {
    std::uint64_t limit = max_reactions_;
    drain(deferred_, false, [&](Command& command) {
        // One batch may draw millions of honest answers, so each in the first round adds credit.
        limit += 16;
        execute(command);
    });

    std::uint64_t applied = 0;
    std::uint64_t calls_at_halfway = 0;
    while (!deferred_.empty()) {
        drain(deferred_, false, [&](Command& command) {
            if (++applied == limit / 2) {
                calls_at_halfway = core_.listeners.calls();
            }
            applied <= limit ? execute(command) : drop(command);
        });
    }

    if (applied > limit) {
        try {
            core_.errors.report("observers keep causing the changes that they answer, and were "
                                "stopped after " +
                                std::to_string(limit) + ": " +
                                core_.listeners.called_since(calls_at_halfway));
        } catch (...) {
            core_.errors.report_caught("naming the observers that never stop");
        }
    }
}

void Timeline::execute(Command& command) noexcept {
    try {
        const std::span<Item> items = command.items();
        if (command.op == Op::edit) {
            run_edit(command);
            return;
        }
        if (command.op == Op::set && items.size() == 1 &&
            set_quietly(core_, command.entity, items.front())) {
            return;
        }
        if (command.op == Op::remove && items.size() == 1 &&
            remove_quietly(store_, *items.front().type, command.entity)) {
            return;
        }
        if (command.op == Op::destroy && destroy_quietly(store_, command.entity)) {
            return;
        }
        if (command.op == Op::spawn && spawn_quietly(core_, command.entity, items)) {
            return;
        }

        ++store_.defer_depth;
        const AtExit release([this] {
            --store_.defer_depth;
            ++store_.scope;
        });
        if (const Refusal refusal = change(command)) {
            core_.errors.report(*refusal);
            drop(command);
        }
    } catch (...) {
        core_.errors.report_caught("a recorded change");
        drop(command);
    }
}

Refusal Timeline::change(Command& command) {
    const Entity entity = command.entity;
    const std::span<Item> items = command.items();
    const bool alive = store_.entities.alive(entity);

    if (!store_.entities.expected(entity)) {
        return {};
    }

    switch (command.op) {
    case Op::spawn:
        return core_.spawn(entity, items);
    case Op::destroy:
        core_.destroy(entity);
        return {};
    case Op::set:
        return core_.attach(entity, items, Arrivals::Mode::replace);
    case Op::add:
        return core_.attach(entity, items, Arrivals::Mode::keep_existing);
    case Op::set_if_different:
        return core_.holds(entity, items.front(), command.with.equal)
                   ? Refusal()
                   : core_.attach(entity, items, Arrivals::Mode::replace);
    case Op::remove:
        types_.clear();
        for (const Item& item : items) {
            types_.push_back(item.type);
        }
        if (alive) {
            core_.editor.detach(entity, types_);
        }
        return {};
    case Op::unlink:
        core_.unlink(entity, *items.front().type, items.front().target);
        return {};
    case Op::set_bytes:
    case Op::edit:
        break;
    }
    return {};
}

/// The function runs outside any scope, as if its turn had been the present.
void Timeline::run_edit(Command& command) {
    if (command.entity && !store_.entities.alive(command.entity)) {
        return;
    }
    if (nested_edits_ == max_nested_edits) {
        const std::uint64_t calls = core_.listeners.calls();
        core_.errors.report("functions given to call() keep causing one another, and were stopped "
                            "200 deep: " +
                            core_.listeners.called_since(calls > 100 ? calls - 100 : 0));
        return;
    }

    // Answers to earlier commands of this round must not be mistaken for answers to this one.
    CommandBuffer earlier(std::move(deferred_));
    ++nested_edits_;
    const AtExit restore([&] {
        --nested_edits_;
        earlier.append(deferred_);
        deferred_.append(earlier);
    });

    command.with.edit(core_.world, command.entity, command.items().front().value);
}

void Timeline::drop(Command& command) noexcept {
    const Entity entity = command.entity;
    if (command.op == Op::spawn && store_.entities.expected(entity) &&
        !store_.entities.alive(entity)) {
        store_.entities.release(entity.index());
    }
}

} // namespace troupe::detail
