// How files, declarations and classes come into a program. Every instance runs the top level of
// its script and of what that requires, but each file is compiled once and declares things once.
#pragma once

#include "instance.hpp"

namespace troupe::php {

/// Once, as the engine starts.
void intercept_loading();

// These two are for a Call to run.

/// Compiles the script into the instance's program, which is new.
void compile_script(Instance& instance, const TroupeSource& source);

/// Runs its top level, once it is compiled.
void run_script(Instance& instance, const TroupeSource& source);

} // namespace troupe::php
