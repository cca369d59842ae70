#pragma once

#include "host.hpp"

namespace troupe::python {

/// One instance: a module of its own, whose top-level functions are its hooks.
class Script : public TroupeScript {
public:
    /// Runs the file.
    Script(Host& host, const TroupeSource& source, const TroupeValue& entity_id,
           const TroupeValue& properties);

    void call(std::uint32_t hook, const TroupeValue* argument);

private:
    /// What a hook's function was last seen to take.
    struct Signature {
        Object function;
        bool takes_self = false;
        bool takes_argument = true;
    };

    [[nodiscard]] PyObject* find(std::uint32_t hook) const;
    void find_hooks();

    Host& host_;
    Object instance_; ///< Kept for what happens when it goes.
    Object globals_;
    Object self_;
    std::vector<Signature> signatures_;
};

/// Raises if a callback gave a coroutine or a generator, and so has not really run.
void refuse_unstarted(const Object& result);

} // namespace troupe::python
