#include "game.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/script/scripts.hpp>

#include <utility>

namespace troupe::soak {

namespace {

namespace fs = std::filesystem;

/// What a script that is told to fail asks for.
constexpr std::string_view planned_failure = "nobody-at-all";

/// What the runtime says in place of the rest, after it has shown the first few of a kind.
constexpr std::string_view repeated_failure = "more scripts have failed here";

std::string replaced(std::string text, std::string_view old, std::string_view with) {
    const std::size_t at = text.find(old);
    return at == std::string::npos ? text : text.replace(at, old.size(), with);
}

std::string edition_mark(std::uint64_t edition) {
    return "edition " + std::to_string(edition) + ".";
}

} // namespace

Game::Game(const Language& language, std::uint64_t seed, bool with_scripts)
    : language_(language), with_scripts_(with_scripts) {
    copy_project();

    // Thousands of builds would otherwise be left in the user's own cache.
    setenv("TROUPE_CACHE", (folder_.path() / ".cache").c_str(), 1);

    // Python cannot say how many bytes its own allocator has given out.
    setenv("PYTHONMALLOC", "malloc", 1);

    Diagnostics diagnostics;
    runtime_ = Runtime::open(folder_.path(), diagnostics,
                             {.seed = seed,
                              .scripts = with_scripts,
                              .on_output = [this](std::string_view text) { printed_ += text; },
                              .on_problem = [this](std::string_view text) { note_problem(text); }});
    if (!runtime_ || !runtime_->load(diagnostics)) {
        throw std::runtime_error(diagnostics.to_text());
    }

    ServiceTable& services = service_table(runtime_->world());
    on_edition_ = services.add_hook("on_edition()", "Prints the edition of each file.");
    on_collect_ = services.add_hook("on_collect()", "Collects, and prints the size of the heap.");

    runtime_->start();
    if (problems_.find("cannot run") != std::string::npos) {
        throw Unavailable(problems_);
    }
    step();
}

void Game::copy_project() {
    const fs::path source = TROUPE_SOAK;
    for (const fs::path& file : fs::recursive_directory_iterator(source / "game")) {
        if (is_regular_file(file)) {
            std::string text =
                replaced(test_support::read_file(file), "Actor.lua", language_.script);
            text = replaced(text, "lua54", language_.name == "luajit" ? "luajit" : "lua54");
            folder_.write(file.lexically_relative(source / "game"), text);
        }
    }

    for (const fs::path& file : fs::directory_iterator(source / "scripts" / language_.folder)) {
        const bool is_script = file.stem() == "Actor";
        const fs::path name = is_script ? fs::path(language_.script) : file.filename();
        const std::string text = test_support::read_file(file);

        const auto place = is_script ? files_.begin() : files_.end();
        save(*files_.insert(place, {"scripts" / name, text, text}), text);
    }
}

void Game::save(const File& file, std::string_view text) {
    folder_.write(file.path, text);

    // Saves come faster than a file system's clock ticks.
    const fs::file_time_type now = fs::file_time_type::clock::now();
    last_write_time(folder_.path() / file.path, now - std::chrono::seconds(++saves_));
}

void Game::note_problem(std::string_view text) {
    if (text.find(planned_failure) == std::string_view::npos &&
        text.find(repeated_failure) == std::string_view::npos) {
        problems_ += text;
    }
}

void Game::step() {
    runtime_->step();
    if (!problems_.empty()) {
        throw std::runtime_error(problems_);
    }
}

void Game::edit() {
    File& file = files_[edits_++ % files_.size()];
    ++file.edition;
    if (file.edition == language_.editions) {
        file.edition = 0;
    }

    file.text = replaced(file.first_text, edition_mark(0), edition_mark(file.edition));
    save(file, file.text);
    runtime_->reload_scripts();
    check_editions();
}

void Game::edit_badly() {
    const File& file = files_.front();
    save(file, file.text + ")(\n");
    if (runtime_->reload_scripts() != 0 || std::exchange(problems_, {}).empty()) {
        throw std::runtime_error("a script that does not compile was not refused");
    }

    save(file, file.text);
    runtime_->reload_scripts();
    check_editions();
}

void Game::check_editions() {
    std::string expected;
    for (const File& file : files_) {
        expected += edition_mark(file.edition);
    }

    if (const std::string running = ask(on_edition_); running != expected + "\n") {
        throw std::runtime_error("saved " + expected + " but running " + running + problems_);
    }
}

std::int64_t Game::collect_garbage() {
    return with_scripts_ ? std::stoll(ask(on_collect_)) : 0;
}

std::string Game::ask(std::uint32_t hook) {
    World& world = runtime_->world();
    printed_.clear();
    call_script_hook(world, resolve_entity(world, "keeper/body"), hook);
    return printed_;
}

} // namespace troupe::soak
