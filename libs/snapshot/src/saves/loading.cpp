#include "saves/grafting.hpp"
#include "saves/records.hpp"
#include "saves/saved_world.hpp"

#include <troupe/ecs/world.hpp>
#include <troupe/scene/diagnostics.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <optional>
#include <system_error>

namespace troupe {

using detail::Contents;

namespace {

std::unique_ptr<detail::DocumentReader> open_save(const SaveData& save) {
    if (save.bytes.empty()) {
        throw SaveError(save.name, "it is empty");
    }
    return detail::looks_binary(save.bytes) ? detail::read_binary(save.bytes, save.name)
                                            : detail::read_json(save.bytes, save.name);
}

void expect_known_types(const Contents& contents, const SaveData& save, LoadOptions options) {
    if (!options.keep_unknown_types && !contents.unknown_types.empty()) {
        throw SaveError(save.name,
                        fmt::format("it holds types that this world does not know: {}; declare "
                                    "them first with World::declare or their layer's install "
                                    "function, add a migration, or set keep_unknown_types",
                                    fmt::join(contents.unknown_types, ", ")));
    }
}

LoadReport report_on(const Contents& contents) {
    LoadReport report{{}, {contents.unknown.begin(), contents.unknown.end()}};

    for (const Contents::Entry& entry : contents.entries) {
        if (!entry.parent) {
            report.roots.push_back(entry.entity);
        }
    }
    return report;
}

} // namespace

SaveData read_save(const std::filesystem::path& file) {
    SaveData save{{}, display_name(file)};
    const auto refuse = [&](const std::string& reason) {
        throw SaveError(save.name, "cannot read it: " + reason);
    };

    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rb"),
                                                                 std::fclose);
    if (stream == nullptr) {
        refuse(std::generic_category().message(errno));
    }

    std::error_code no_size;
    const std::uintmax_t size = std::filesystem::file_size(file, no_size);
    const bool too_large = !no_size && size > max_save_bytes;

    char piece[65536];
    while (const std::size_t count = std::fread(piece, 1, sizeof piece, stream.get())) {
        if (too_large || save.bytes.size() > max_save_bytes) {
            refuse("it is larger than the limit of 2 GiB");
        }
        save.bytes.append(piece, count);
    }

    if (std::ferror(stream.get()) != 0) {
        refuse(std::generic_category().message(errno));
    }
    return save;
}

LoadReport load_save(World& world, const SaveData& save, LoadOptions options) {
    Contents contents = detail::read_contents(world, *open_save(save), save.name, {});
    if (contents.holds != detail::holds_world) {
        throw SaveError(save.name, "it does not hold a whole world, so it cannot replace one");
    }
    expect_known_types(contents, save, options);

    LoadReport report = report_on(contents);
    std::optional<detail::SavedWorld> saved;
    try {
        saved.emplace(world, contents);
    } catch (const Error& error) {
        throw SaveError(save.name, error.what());
    }

    if (options.when_checked) {
        options.when_checked();
    }
    detail::impose(world, saved->image(), detail::Reactions::apply);
    return report;
}

LoadReport load_file(World& world, const std::filesystem::path& file, LoadOptions options) {
    return load_save(world, read_save(file), options);
}

LoadReport merge_save(World& world, const SaveData& save, LoadOptions options) {
    if (world.deferring()) {
        world.fail("cannot merge a save inside a query, an observer or a deferred scope");
    }

    const detail::ReadOptions reading{.keep_unique = false, .with_resources = false};
    const auto document = open_save(save);
    const Contents checked = detail::read_contents(world, *document, save.name, reading);
    if (checked.holds != detail::holds_world && checked.holds != detail::holds_subtree) {
        throw SaveError(save.name, "it holds neither a world nor a subtree");
    }
    expect_known_types(checked, save, options);

    if (options.when_checked) {
        options.when_checked();
    }

    detail::HandleMap handles;
    detail::graft(world, *document, checked, save.name, reading, handles);

    LoadReport report = report_on(checked);
    for (Entity& root : report.roots) {
        root = handles.at(root);
    }
    return report;
}

} // namespace troupe
