// Loading shared libraries, and finding those that are loaded.
#pragma once

#include <cstddef>
#include <filesystem>

namespace troupe::platform {

/// Names a library, which stays loaded until `unload`. Its symbols are kept from all others. What
/// fails throws std::runtime_error, with the loader's own words.
class Library {
public:
    [[nodiscard]] static Library load(const std::filesystem::path& file);

    /// With variables of its own, even if the file is loaded already. Its folder must be writable.
    [[nodiscard]] static Library load_apart(const std::filesystem::path& file);

    /// With unused addresses on both sides of it, and of the libraries that it brings with it, if
    /// the system allows. One that is loaded already stays where it is.
    [[nodiscard]] static Library load_in_open_space(const std::filesystem::path& file);

    template <class Pointer>
    [[nodiscard]] Pointer function(const char* name) const {
        return reinterpret_cast<Pointer>(symbol(name));
    }

    void unload() const;

private:
    explicit Library(void* handle);

    [[nodiscard]] void* symbol(const char* name) const;

    void* handle_;
};

/// A library, or the program, as it lies in memory.
struct Module {
    std::byte* base = nullptr;
    const char* file = "";
};

/// The one that holds that function or constant. If none does, its base is null.
[[nodiscard]] Module module_of(const void* address);

template <class Result, class... Parameters>
[[nodiscard]] Module module_of(Result (*function)(Parameters...)) {
    return module_of(reinterpret_cast<const void*>(function));
}

/// Lets the libraries that are loaded from now on use its symbols without linking it.
void publish_symbols(const Module& library);

} // namespace troupe::platform
