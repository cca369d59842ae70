// `troupe edit` and `troupe mcp`: the commands that another program drives.

#include "commands.hpp"
#include "console.hpp"

#include <troupe/ecs/error.hpp>

#include <platform/signals.hpp>
#include <platform/streams.hpp>

#ifdef TROUPE_HAS_REMOTE

#include <troupe/remote.hpp>

namespace troupe::cli {

ExitStatus edit_command(const std::filesystem::path& path, std::uint16_t port) {
    platform::catch_interruptions();
    EditorServer editor(path, {.server = {.port = port}});

    write_note("troupe: open this in a browser, and press Ctrl+C here when you have finished\n");
    write_output(editor.address().url() + '\n');
    flush_output();

    while (!platform::interrupted()) {
        editor.run_for(std::chrono::milliseconds(100));
    }

    if (const auto copy = editor.rescue_unsaved_edits()) {
        write_note("troupe: the unsaved edits are in " + display_name(*copy) + '\n');
    }
    return ExitStatus::success;
}

ExitStatus mcp_command(const std::filesystem::path& path) {
    const platform::PrivateStreams streams;
    McpServer server(path);

    // One byte more than a message may have, so that a longer one is refused and not cut short.
    while (std::optional<std::string> line = streams.read_line(max_request_bytes + 1)) {
        if (line->find_first_not_of(" \t\r") == std::string::npos) {
            continue;
        }

        const std::string reply = server.answer(std::move(*line));
        if (!reply.empty() && !streams.write(reply + '\n')) {
            break;
        }
    }
    return ExitStatus::success;
}

} // namespace troupe::cli

#else

namespace troupe::cli {

namespace {

[[noreturn]] void refuse_without_remote() {
    throw Error("this build has no editor or MCP server; install libcpp-httplib-dev, nodejs and "
                "npm, and build Troupe again with `./dev build`");
}

} // namespace

ExitStatus edit_command(const std::filesystem::path&, std::uint16_t) {
    refuse_without_remote();
}

ExitStatus mcp_command(const std::filesystem::path&) {
    refuse_without_remote();
}

} // namespace troupe::cli

#endif
