#include "hosting/platform.hpp"

#include <troupe/ecs/error.hpp>

#include <dlfcn.h>

namespace troupe::detail {

std::filesystem::path executable_folder() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

void* load_symbol(const std::filesystem::path& library, const char* symbol) {
    // Two dialects of Lua export the same names, and crash unless each is kept local.
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* address = handle != nullptr ? dlsym(handle, symbol) : nullptr;
    if (address == nullptr) {
        const char* reason = dlerror();
        throw Error(reason != nullptr ? reason : "the library has no entry point");
    }
    return address;
}

} // namespace troupe::detail
