#pragma once

#include "languages.hpp"
#include "scratch_folder.hpp"

#include <troupe/runtime/runtime.hpp>

namespace troupe::soak {

/// A copy of the project, playing in one language, and the author who keeps editing it.
/// Whatever goes other than as planned throws.
class Game {
public:
    /// Thrown if the language's host or runtime is not installed.
    struct Unavailable : std::runtime_error {
        using std::runtime_error::runtime_error;
    };

    Game(const Language& language, std::uint64_t seed, bool with_scripts);

    [[nodiscard]] Runtime& runtime() { return *runtime_; }

    void step();

    /// Saves a new text of the script or its helper, reloads, and checks that the new one runs.
    void edit();

    /// Saves a text that does not compile, checks that it is refused, and takes it back.
    void edit_badly();

    /// Has the script collect its garbage, and returns the size of its heap, or 0 if it has none
    /// apart from `malloc`'s.
    std::int64_t collect_garbage();

private:
    struct File {
        std::filesystem::path path;
        std::string first_text;
        std::string text;
        std::uint64_t edition = 0;
    };

    void copy_project();
    void save(const File& file, std::string_view text);
    void note_problem(std::string_view text);
    void check_editions();

    /// What the keeper's script prints in that hook.
    std::string ask(std::uint32_t hook);

    const Language& language_;
    const bool with_scripts_;
    test_support::ScratchFolder folder_;
    std::vector<File> files_;
    std::uint64_t saves_ = 0;
    std::uint64_t edits_ = 0;

    std::string printed_;
    std::string problems_;
    std::uint32_t on_edition_ = 0;
    std::uint32_t on_collect_ = 0;
    std::unique_ptr<Runtime> runtime_;
};

} // namespace troupe::soak
