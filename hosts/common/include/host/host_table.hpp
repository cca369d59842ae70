// Filling in TroupeHost, through which no exception may pass.
#pragma once

#include <host/failure.hpp>

#include <exception>
#include <memory>
#include <span>
#include <type_traits>

namespace troupe::host {

/// For `TroupeHost::open`: what `make` returns or, if it throws, null and the exception's words.
template <class Make>
TroupeHostState* open_or_explain(const char** problem, const Make& make) {
    try {
        return make();
    } catch (const std::exception& error) {
        thread_local std::string reason;
        reason = error.what();
        *problem = reason.c_str();
        return nullptr;
    }
}

/// Does `work` on the host while holding `Host::lock()`. An exception becomes its failure.
template <class Host, class Work>
const TroupeFailure* enter(TroupeHostState* state, const Work& work) {
    [[maybe_unused]] const auto lock = Host::lock();
    Host& host = *reinterpret_cast<Host*>(state);
    try {
        if constexpr (std::is_void_v<decltype(work(host))>) {
            work(host);
            return nullptr;
        } else {
            return work(host);
        }
    } catch (const std::exception& error) {
        return host.failure.report({.message = error.what()});
    }
}

/// The table of a trusted language whose callbacks have no results. `Host` is made from a
/// TroupeRuntime, and has a FailureSlot called `failure` and a member for each entry.
template <class Host, class Script>
constexpr TroupeHost table_for{
    .abi_version = troupe_abi_version,
    .size = sizeof(TroupeHost),
    .open =
        [](const TroupeRuntime* runtime, const char** problem) {
            [[maybe_unused]] const auto lock = Host::lock();
            return open_or_explain(
                problem, [&] { return reinterpret_cast<TroupeHostState*>(new Host(*runtime)); });
        },
    .close = [](TroupeHostState* state) { enter<Host>(state, [](Host& host) { delete &host; }); },
    .compile =
        [](TroupeHostState* state, const TroupeSource* source) {
            return enter<Host>(state, [&](Host& host) { return host.compile(*source); });
        },
    .forget =
        [](TroupeHostState* state, std::uint64_t version) {
            enter<Host>(state, [&](Host& host) { host.forget(version); });
        },
    .instantiate =
        [](TroupeHostState* state, const TroupeSource* source, const TroupeValue*,
           const TroupeValue* properties, TroupeScript** script) {
            return enter<Host>(
                state, [&](Host& host) { return host.instantiate(*source, *properties, *script); });
        },
    .call_hook =
        [](TroupeHostState* state, TroupeScript* script, std::uint32_t hook,
           const TroupeValue* argument) {
            return enter<Host>(state, [&](Host& host) {
                return host.call_hook(*static_cast<Script*>(script), hook, argument);
            });
        },
    .discard =
        [](TroupeHostState* state, TroupeScript* script) {
            enter<Host>(state, [&](Host& host) {
                host.discard(std::unique_ptr<Script>(static_cast<Script*>(script)));
            });
        },
    .retain =
        [](TroupeHostState* state, std::int64_t reference) {
            enter<Host>(state, [&](Host& host) { host.retain(reference); });
        },
    .release =
        [](TroupeHostState* state, std::int64_t reference) {
            enter<Host>(state, [&](Host& host) { host.release(reference); });
        },
    .call =
        [](TroupeHostState* state, std::int64_t function, const TroupeValue* arguments,
           std::size_t count, TroupeValue* result) {
            return enter<Host>(state, [&](Host& host) {
                return result == nullptr
                           ? host.call_closure(function, {arguments, count})
                           : host.failure.report(
                                 {.message = "this language's callbacks have no result"});
            });
        },
    .interrupt = nullptr,
};

} // namespace troupe::host
