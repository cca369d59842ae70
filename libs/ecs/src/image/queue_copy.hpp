#pragma once

#include "changes/command_buffer.hpp"

namespace troupe::detail {

/// Has blocks of its own, so that it can outlive its world.
class QueueCopy {
public:
    explicit QueueCopy(const CommandBuffer& original) { commands_.append_copy(original); }

    const CommandBuffer& commands() const { return commands_; }

private:
    BlockPool blocks_;
    CommandBuffer commands_{blocks_};
};

} // namespace troupe::detail
