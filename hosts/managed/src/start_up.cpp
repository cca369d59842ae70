// Both machines turn a null dereference or a division by zero into an exception from a signal
// handler, and each passes on what it does not recognise to the handler that it displaced. That is
// enough only if two things hold:
//
// - CoreCLR's handler runs on the alternate stack that it asked for. So a handler that displaces
//   one with SA_ONSTACK is given that flag too.
// - HotSpot's handler comes first, since CoreCLR takes any fault near the stack pointer for its own
//   overflow and aborts. So when HotSpot's is displaced, it is put back in front by way of the
//   entry point that it exports for the purpose.

#include <dlfcn.h>
#include <host/programs.hpp>
#include <managed/start_up.hpp>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cstring>

namespace troupe::managed {

namespace {

constexpr std::array ending_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
constexpr std::array fault_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL};

using FaultHandler = void (*)(int, siginfo_t*, void*);
using HotSpotHandler = int (*)(int, siginfo_t*, void*, int abort_if_unrecognised);

struct Rivals {
    HotSpotHandler hotspot = nullptr;
    FaultHandler newcomer = nullptr;
};

std::array<Rivals, NSIG> rivals;

void offer_to_hotspot_first(int signal, siginfo_t* details, void* context) {
    const Rivals& both = rivals[static_cast<std::size_t>(signal)];
    if (both.hotspot(signal, details, context, 0) == 0) {
        both.newcomer(signal, details, context);
    }
}

/// Null unless that handler is HotSpot's.
HotSpotHandler hotspot_behind(FaultHandler handler) {
    Dl_info owner{};
    if (::dladdr(reinterpret_cast<void*>(handler), &owner) == 0) {
        return nullptr;
    }

    void* library = ::dlopen(owner.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    if (library == nullptr) {
        return nullptr;
    }

    void* entry = ::dlsym(library, "JVM_handle_linux_signal");
    ::dlclose(library);
    return reinterpret_cast<HotSpotHandler>(entry);
}

void share_fault(int signal, const struct sigaction& before) {
    struct sigaction now{};
    ::sigaction(signal, nullptr, &now);
    if (now.sa_sigaction == before.sa_sigaction || (now.sa_flags & SA_SIGINFO) == 0) {
        return;
    }

    now.sa_flags |= before.sa_flags & SA_ONSTACK;
    if (const HotSpotHandler hotspot = hotspot_behind(before.sa_sigaction)) {
        rivals[static_cast<std::size_t>(signal)] = {hotspot, now.sa_sigaction};
        now.sa_sigaction = offer_to_hotspot_first;
    }
    ::sigaction(signal, &now, nullptr);
}

} // namespace

StartUpScope::StartUpScope() : locale_(std::setlocale(LC_ALL, nullptr)) {
    for (const auto& signals : {ending_signals, fault_signals}) {
        for (const int signal : signals) {
            ::sigaction(signal, nullptr, &before_[static_cast<std::size_t>(signal)]);
        }
    }
}

StartUpScope::~StartUpScope() {
    if (locale_ != std::setlocale(LC_ALL, nullptr)) {
        std::setlocale(LC_ALL, locale_.c_str());
    }
    for (const int signal : ending_signals) {
        ::sigaction(signal, &before_[static_cast<std::size_t>(signal)], nullptr);
    }
    for (const int signal : fault_signals) {
        share_fault(signal, before_[static_cast<std::size_t>(signal)]);
    }
}

std::filesystem::path support_folder(const char* name) {
    Dl_info plugin{};
    ::dladdr(reinterpret_cast<void*>(&support_folder), &plugin);
    return std::filesystem::weakly_canonical(plugin.dli_fname).parent_path() / name;
}

std::filesystem::path path_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0' ? std::filesystem::absolute(value) : "";
}

std::filesystem::path folder_of_program(const char* name) {
    std::error_code missing;
    return canonical(host::find_program(name), missing).parent_path();
}

Paths newest_first(const std::filesystem::path& folder) {
    std::error_code missing;
    Paths entries(std::filesystem::directory_iterator(folder, missing), {});
    std::ranges::sort(entries, [](const auto& left, const auto& right) {
        return ::strverscmp(left.c_str(), right.c_str()) > 0;
    });
    return entries;
}

Library::Library(const std::filesystem::path& file)
    : handle_(::dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) {
        throw std::runtime_error(::dlerror());
    }
}

void* Library::symbol(const char* name) const {
    void* address = ::dlsym(handle_, name);
    if (address == nullptr) {
        throw std::runtime_error(std::string("its runtime has no function ") + name);
    }
    return address;
}

} // namespace troupe::managed
