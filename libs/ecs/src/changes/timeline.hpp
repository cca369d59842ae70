#pragma once

#include "changes/command_buffer.hpp"
#include "errors.hpp"

#include <troupe/ecs/detail/store.hpp>

namespace troupe::detail {

/// Decides when changes apply. A recorded change is later applied by the very code that would
/// have applied it at once, and whatever observers record in answer to one change applies before
/// the next. So a deferred run of changes ends as the same run would have ended undeferred.
class Timeline {
public:
    Timeline(Core& core, Store& store, std::uint64_t max_reactions);

    /// Where changes are recorded for the end of the scope, and for `Commands`. In parallel code,
    /// these are the running job's own.
    CommandBuffer& deferred() { return store_.parallel ? job_buffer(false) : deferred_; }
    CommandBuffer& queued() { return store_.parallel ? job_buffer(true) : queued_; }

    /// Parallel code is inside one scope from start to end, so there these do nothing.
    void open() {
        if (!store_.parallel) {
            ++store_.defer_depth;
        }
    }

    void close() noexcept {
        // A binding may have closed the scopes of cursors that it destroys later.
        if (store_.parallel || store_.defer_depth == 0) {
            return;
        }

        if (--store_.defer_depth == 0) {
            ++store_.scope;
            if (!deferred_.empty()) {
                apply(deferred_);
            }
        }
    }

    /// Runs a change of the Editor's outside any scope, then whatever observers made of it.
    template <typename Change>
    auto now(Change change) {
        const Hold hold(*this);
        return change();
    }

    /// Has `write` record changes, which are all kept or, if it throws, all dropped.
    void record_together(FunctionRef<void(CommandBuffer&)> write);

    /// The same for spawns and links among them. Outside a scope they apply at once, and if any
    /// fails then every entity is destroyed again and the failure is the caller's.
    void spawn_together(FunctionRef<void(CommandBuffer&)> write);

    /// Outside any scope.
    void apply_queue() noexcept { apply(queued_); }

    /// Drops everything recorded, unapplied. Returns whether there was anything.
    bool discard_all() noexcept;

    BlockPool& blocks() { return blocks_; }

private:
    /// A scope whose recorded changes are reactions.
    class Hold {
    public:
        explicit Hold(Timeline& timeline) : timeline_(timeline) { ++timeline.store_.defer_depth; }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;

        ~Hold() {
            --timeline_.store_.defer_depth;
            ++timeline_.store_.scope;
            if (!timeline_.deferred_.empty()) [[unlikely]] {
                timeline_.react();
            }
        }

    private:
        Timeline& timeline_;
    };

    static constexpr std::uint32_t max_nested_edits = 200;

    CommandBuffer& job_buffer(bool queue);

    void apply(CommandBuffer& buffer) noexcept;
    void react() noexcept;

    /// `CommandBuffer::drain`, but a run of sets is passed as single ones. With `quiet_runs`, those
    /// that have a shortcut take it here, and are not passed.
    template <typename Use>
    void drain(CommandBuffer& buffer, bool quiet_runs, Use use) noexcept;

    void execute(Command& command) noexcept;
    Refusal change(Command& command);
    void run_edit(Command& command);
    void drop(Command& command) noexcept;

    Core& core_;
    Store& store_;

    BlockPool blocks_;
    CommandBuffer deferred_{blocks_};
    CommandBuffer queued_{blocks_};

    std::uint64_t max_reactions_;
    std::uint32_t nested_edits_ = 0;
    std::vector<const Type*> types_;
};

} // namespace troupe::detail
