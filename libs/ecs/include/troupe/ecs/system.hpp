#pragma once

#include <troupe/ecs/fwd.hpp>
#include <troupe/ecs/type_of.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace troupe {

/// The parts of a frame, in order. The command queue is applied before the first, and both before
/// and after the last.
enum class Phase : std::uint8_t {
    pre_update,
    /// Runs once for each fixed step that is due, which may be none.
    fixed_update,
    update,
    post_update,
    render,
    cleanup,
};

/// The components and resources that a system reads and writes in place. Spawning, destroying,
/// `set` and `remove` need no declaration, because in such a system they are recorded.
class Access {
public:
    struct Entry {
        const Type* type;
        bool writes;
    };

    /// Each adds to what is declared. Writing includes reading.
    template <typename... Ts>
    Access& read() {
        (read(type_of<Ts>()), ...);
        return *this;
    }

    template <typename... Ts>
    Access& write() {
        (write(type_of<Ts>()), ...);
        return *this;
    }

    Access& read(const Type& type);
    Access& write(const Type& type);
    Access& merge(const Access& other);

    /// What has been declared so far.
    std::span<const Entry> entries() const { return {entries_.data(), entries_.size()}; }

private:
    std::vector<Entry> entries_;
};

/// When a system runs, and beside which others.
struct SystemOptions {
    /// For errors and profilers. It need not be unique.
    std::string name = {};
    Phase phase = Phase::update;
    /// Within a phase, lower runs first; equals run in the order they were added.
    int order = 0;

    /// A system that declares nothing runs alone, on the thread that called `step`, and its
    /// changes apply at once. Neighbours that declare access and do not conflict form a batch,
    /// which runs in parallel; their changes apply, in system order, when the batch ends.
    Access access = {};

    /// Runs alone, as if it declared nothing, though what it reads is still brought up to date.
    bool main_thread = false;
};

/// `dt` is the fixed step in `Phase::fixed_update`, and the frame's scaled length elsewhere.
using SystemFunction = std::function<void(World& world, float dt)>;

/// Names a system of one world. Ids are not reused.
enum class SystemId : std::uint32_t {};

/// What `World::systems` tells of one.
struct SystemInfo {
    SystemId id;
    std::string name;
    Phase phase;
    bool enabled;
};

} // namespace troupe
