#include <managed/start_up.hpp>
#include <platform/libraries.hpp>
#include <platform/programs.hpp>
#include <platform/text.hpp>

#include <algorithm>
#include <clocale>
#include <cstdlib>

namespace troupe::managed {

StartUpScope::StartUpScope() : locale_(std::setlocale(LC_ALL, nullptr)) {}

StartUpScope::~StartUpScope() {
    if (locale_ != std::setlocale(LC_ALL, nullptr)) {
        std::setlocale(LC_ALL, locale_.c_str());
    }
}

std::filesystem::path support_folder(const char* name) {
    const char* plugin = platform::module_of(&support_folder).file;
    return std::filesystem::weakly_canonical(plugin).parent_path() / name;
}

std::filesystem::path path_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0' ? std::filesystem::absolute(value) : "";
}

std::filesystem::path folder_of_program(const char* name) {
    std::error_code missing;
    return canonical(platform::find_program(name), missing).parent_path();
}

Paths newest_first(const std::filesystem::path& folder) {
    std::error_code missing;
    Paths entries(std::filesystem::directory_iterator(folder, missing), {});
    std::ranges::sort(entries, [](const auto& left, const auto& right) {
        return platform::is_earlier_version(right, left);
    });
    return entries;
}

} // namespace troupe::managed
