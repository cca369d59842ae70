// The runtime's part in saves: when they are written, and what becomes of scripts on a load.

#include "save_slots.hpp"
#include "saved_values.hpp"

#include <troupe/runtime/runtime.hpp>

#include <utility>

namespace troupe {

using detail::SaveSlots;

namespace {

void add_save_error(Diagnostics& diagnostics, const SaveError& error) {
    diagnostics.add(
        {Severity::error, {.file = std::string(error.place())}, std::string(error.reason())});
}

} // namespace

bool Runtime::load_save_file(const std::filesystem::path& save, Diagnostics& diagnostics) {
    try {
        return load(read_save(save), diagnostics);
    } catch (const SaveError& error) {
        add_save_error(diagnostics, error);
        return false;
    }
}

bool Runtime::load(const SaveData& save, Diagnostics& diagnostics) {
    if (!project_is_sound_) {
        return false;
    }

    const bool was_started = started_;
    const Clock settings = world_.clock();
    const auto stop_playing = [&] {
        if (was_started) {
            stop();
        }
    };

    try {
        // Scripts define their components later, as they start.
        unknown_in_save_ =
            load_save(world_, save, {.keep_unknown_types = true, .when_checked = stop_playing})
                .unknown;
    } catch (const SaveError& error) {
        add_save_error(diagnostics, error);
        return false;
    }

    // These two are the game's settings, which may have changed since it was saved.
    world_.clock().set_fixed_step(settings.fixed_step());
    world_.clock().set_max_fixed_steps(settings.max_fixed_steps());

    save_name_ = save.name;
    world_.resource<SaveSlots>().was_loaded = true;
    if (was_started) {
        start();
    }
    return true;
}

void Runtime::write_requested_saves() {
    try {
        detail::write_saved_values(world_);
    } catch (const Error& error) {
        world_.report(error);
    }

    for (const std::filesystem::path& file :
         std::exchange(world_.resource<SaveSlots>().to_write, {})) {
        try {
            std::error_code shows_when_writing;
            create_directories(file.parent_path(), shows_when_writing);
            save_file(world_, file);
        } catch (const Error& error) {
            world_.report(error);
        }
    }
}

bool Runtime::load_requested_save() {
    const auto file = std::exchange(world_.resource<SaveSlots>().to_load, std::nullopt);
    Diagnostics diagnostics;
    const bool loaded = file && load_save_file(*file, diagnostics);

    report(diagnostics);
    return loaded;
}

void Runtime::warn_of_unknown_data() {
    Diagnostics diagnostics;
    for (const std::string& name : std::exchange(unknown_in_save_, {})) {
        if (world_.find_type(name) == nullptr) {
            diagnostics.add({Severity::warning,
                             {.file = save_name_},
                             "nothing in the project stands for " + json_quoted(name),
                             "its data is kept, and will be saved again"});
        }
    }
    report(diagnostics);
}

} // namespace troupe
