#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdint>

namespace troupe::testing {

/// Runs the check once with each instruction set that this processor has as the best allowed.
template <class Check>
void on_every_target(const Check& check) {
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        SCOPED_TRACE(hwy::TargetName(left & -left));
        hwy::SetSupportedTargetsForTest(left);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace troupe::testing
