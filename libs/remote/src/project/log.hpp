#pragma once

#include "rpc/methods.hpp"

#include <deque>
#include <filesystem>

namespace troupe::remote {

/// What scripts have printed and what has gone wrong: the last 5,000 entries, each cut to 16 KiB.
class Log {
public:
    /// Places in files are given from here.
    void set_root(std::filesystem::path root) { root_ = std::move(root); }

    /// Stamps the entries that follow.
    void set_frame(std::uint64_t frame) { frame_ = frame; }

    /// A line may come in parts, and is held back until it ends or the log is read.
    void print(std::string_view text);

    /// Diagnostics or a script's error, as they would be written to a terminal.
    void report(std::string_view text);

    /// From the server itself.
    void note(std::string text);

    /// The number that the next entry will have.
    [[nodiscard]] std::uint64_t end();

    /// Those numbered `since` and later, or the last `limit` of them.
    [[nodiscard]] Value read(std::uint64_t since, std::size_t limit);

    /// What `report` would add.
    [[nodiscard]] Value::Array entries_in(std::string_view report) const;

private:
    void add(Value entry);
    void finish_line();

    std::filesystem::path root_;
    std::deque<Value> entries_;
    std::string unfinished_;
    std::uint64_t end_ = 0;
    std::uint64_t frame_ = 0;
};

void add_log_methods(Methods& methods, Log& log);

} // namespace troupe::remote
