#include <dlfcn.h>
#include <platform/signals.hpp>

#include <array>
#include <atomic>
#include <csignal>
#include <ctime>
#include <map>
#include <vector>

namespace troupe::platform {

namespace {

constexpr std::int64_t not_interrupted = -1;

/// In milliseconds.
std::atomic<std::int64_t> first_interruption = not_interrupted;
static_assert(decltype(first_interruption)::is_always_lock_free, "A signal handler writes it.");

void on_interruption(int signal) {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;

    // Not simply the second signal: `timeout` and some shells send one twice in the same instant.
    std::int64_t first = not_interrupted;
    if (!first_interruption.compare_exchange_strong(first, now) && now - first >= 1000) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

std::vector<int> numbers_of(Signals signals) {
    if (signals == Signals::ending) {
        return {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    }
    if (signals == Signals::faults) {
        return {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    }
    return {SIGPROF};
}

// CoreCLR and HotSpot both turn a null dereference or a division by zero into an exception from a
// signal handler, and each passes on what it does not recognise to the handler that it displaced.
// That is enough only if two things hold:
//
// - CoreCLR's handler runs on the alternate stack that it asked for. So a handler that displaces
//   one with SA_ONSTACK is given that flag too.
// - HotSpot's handler comes first, since CoreCLR takes any fault near the stack pointer for its own
//   overflow and aborts. So when HotSpot's is displaced, it is put back in front by way of the
//   entry point that it exports for the purpose.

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

void catch_interruptions() {
    struct sigaction action{};
    action.sa_handler = on_interruption;
    action.sa_flags = SA_RESTART;
    sigemptyset(&action.sa_mask);

    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);

    // Under `nohup` it is ignored, and must stay so.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaction(SIGHUP, &action, nullptr);
    }
    std::signal(SIGPIPE, SIG_IGN);
}

bool interrupted() {
    return first_interruption != not_interrupted;
}

struct SignalScope::Handlers : std::map<int, struct sigaction> {};

SignalScope::SignalScope(Signals signals)
    : signals_(signals), before_(std::make_unique<Handlers>()) {
    for (const int signal : numbers_of(signals)) {
        ::sigaction(signal, nullptr, &(*before_)[signal]);
    }
}

SignalScope::~SignalScope() {
    for (const auto& [signal, handler] : *before_) {
        if (signals_ == Signals::faults) {
            share_fault(signal, handler);
        } else {
            ::sigaction(signal, &handler, nullptr);
        }
    }
}

} // namespace troupe::platform
