#pragma once

#include <troupe/script/abi.h>

#include <cstdint>
#include <string>
#include <utility>

namespace troupe::host {

/// A TroupeFailure that owns its text.
struct Failure {
    std::string path; ///< From the project's root; empty if unknown.
    std::uint32_t line = 0;
    std::string message;
    std::string trace; ///< One call a line, innermost first.
    std::uint32_t column = 0;
};

/// Holds a host's latest failure for Troupe to read.
class FailureSlot {
public:
    const TroupeFailure* report(Failure failure) {
        held_ = std::move(failure);
        view_ = {held_.path.c_str(), held_.line, held_.message.c_str(), held_.trace.c_str(),
                 held_.column};
        return &view_;
    }

private:
    Failure held_;
    TroupeFailure view_{};
};

} // namespace troupe::host
