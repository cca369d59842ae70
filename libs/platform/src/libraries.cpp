#include <dlfcn.h>
#include <platform/libraries.hpp>
#include <unistd.h>

#include <mutex>
#include <stdexcept>
#include <string>

namespace troupe::platform {

namespace {

void* loaded_or_throw(void* found) {
    if (found == nullptr) {
        const char* reason = ::dlerror();
        throw std::runtime_error(reason != nullptr ? reason : "the library has no entry point");
    }
    return found;
}

} // namespace

Library::Library(void* handle) : handle_(loaded_or_throw(handle)) {}

Library Library::load(const std::filesystem::path& file) {
    // Two dialects of Lua export the same names, and crash unless each is kept local.
    return Library(::dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL));
}

// The loader gives the same image to all who name one file, so each after the first needs a copy.
// The first is the file itself, where debuggers and profilers can find it.
Library Library::load_apart(const std::filesystem::path& file) {
    static std::mutex mutex;
    static std::size_t copies = 0;
    const std::scoped_lock lock(mutex);

    void* shared = ::dlopen(file.c_str(), RTLD_NOW | RTLD_NOLOAD);
    if (shared == nullptr) {
        return load(file);
    }
    ::dlclose(shared);

    const std::filesystem::path copy =
        file.string() + "." + std::to_string(::getpid()) + "." + std::to_string(++copies);
    copy_file(file, copy, std::filesystem::copy_options::overwrite_existing);
    void* handle = ::dlopen(copy.c_str(), RTLD_NOW | RTLD_LOCAL);
    ::unlink(copy.c_str());
    return Library(handle);
}

void Library::unload() const {
    ::dlclose(handle_);
}

void* Library::symbol(const char* name) const {
    return loaded_or_throw(::dlsym(handle_, name));
}

Module module_of(const void* address) {
    Dl_info place{};
    if (::dladdr(address, &place) == 0) {
        return {};
    }
    return {static_cast<std::byte*>(place.dli_fbase), place.dli_fname};
}

void publish_symbols(const Module& library) {
    ::dlopen(library.file, RTLD_NOW | RTLD_GLOBAL | RTLD_NOLOAD);
}

} // namespace troupe::platform
