#include "commands.hpp"
#include "console.hpp"

#include <troupe/runtime/runtime.hpp>

namespace troupe::cli {

ExitStatus check_command(const CheckArguments& arguments) {
    Diagnostics diagnostics;
    for (const std::filesystem::path& path : arguments.paths) {
        if (path.string().ends_with(".input.json")) {
            InputReplay::read(path, diagnostics);
            continue;
        }

        const auto runtime = Runtime::open(path, diagnostics, {.scripts = !arguments.no_scripts});
        if (runtime) {
            runtime->check(diagnostics);
        }
    }

    if (arguments.strict) {
        diagnostics.promote_warnings();
    }

    if (arguments.json) {
        const std::string report = diagnostics.to_json();
        write_output(report);
        write_output(report.ends_with('\n') ? "" : "\n");
    } else if (diagnostics.empty()) {
        write_note("troupe: no problems found\n");
    } else {
        const std::size_t errors = diagnostics.error_count();
        const std::size_t warnings = diagnostics.warning_count();

        write_note(diagnostics.to_text());
        write_note("troupe: " + (errors != 0 ? counted(errors, "error", "errors") : "") +
                   (errors != 0 && warnings != 0 ? ", " : "") +
                   (warnings != 0 ? counted(warnings, "warning", "warnings") : "") + '\n');
    }

    return diagnostics.has_errors() ? ExitStatus::failure : ExitStatus::success;
}

} // namespace troupe::cli
