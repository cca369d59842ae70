// A process has one interpreter, which all its worlds share, because NumPy loads in no second.
#pragma once

#include "python_api.hpp"

namespace troupe::python {

/// Starts Python unless it is running, and leaves the GIL as it was. Throws std::runtime_error,
/// saying what to do, if it cannot. An interpreter that starts here lasts as long as the process.
void start_interpreter();

/// False if the program was running Python already.
[[nodiscard]] bool interpreter_is_ours();

/// Holds the GIL, on any thread, whether or not that has it already.
class Gil {
public:
    Gil();
    Gil(const Gil&) = delete;
    Gil& operator=(const Gil&) = delete;
    ~Gil() { PyGILState_Release(state_); }

private:
    PyGILState_STATE state_;
};

} // namespace troupe::python
