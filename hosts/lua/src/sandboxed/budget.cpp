#include "sandboxed/budget.hpp"

#include "interpreter.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace troupe::lua {

void* Budget::resize(void* block, std::size_t held, std::size_t size) {
    if (size == 0) {
        std::free(block);
        used_ -= held;
        return nullptr;
    }

    void* moved = block != nullptr ? std::realloc(block, size) : std::malloc(size);
    if (moved != nullptr) {
        used_ = used_ - held + size;
    }
    return moved;
}

void Budget::settle(lua_State* thread) {
    if (used_ > runtime.memory_budget && !spent()) {
        lua_gc(thread, LUA_GCCOLLECT, 0);
        out_of_memory_ = used_ > runtime.memory_budget;
    }
    enforce(thread);
}

void Budget::enforce(lua_State* thread) {
    if (!spent()) {
        return;
    }

    if (place_.line == 0) {
        place_ = innermost_place(thread);
    }
    tripped_ = true;
    arm(thread);
    raise(thread, reason());
}

std::string Budget::reason() const {
    std::array<char, 128> text{};
    if (out_of_memory_) {
        std::snprintf(text.data(), text.size(),
                      "stopped: scripts exceeded their memory budget of %g MiB",
                      static_cast<double>(runtime.memory_budget) / (1 << 20));
    } else {
        std::snprintf(text.data(), text.size(),
                      "stopped: one callback exceeded its time budget of %g s",
                      runtime.time_budget);
    }
    return text.data();
}

void Budget::explain(Failure& failure) {
    failure.message = reason();
    if (place_.line != 0) {
        failure.place = std::exchange(place_, {});
    }

    tripped_ = false;
    out_of_memory_ = false;
    refused_growth_ = 0;
}

void Pacer::check() {
    done_ = 0;
    Interpreter::of(lua_).enforce(lua_);
}

} // namespace troupe::lua
