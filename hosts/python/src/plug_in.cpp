// The table by which Troupe calls this host.

#include "host.hpp"
#include "script.hpp"

#include <host/host_table.hpp>

namespace troupe::python {

namespace {

Host& host_of(TroupeHostState* state) {
    return *static_cast<Host*>(state);
}

TroupeHostState* open_host(const TroupeRuntime* runtime, const char** problem) {
    return host::open_or_explain(problem, [&] { return &Host::open(*runtime); });
}

const TroupeFailure* compile_file(TroupeHostState* state, const TroupeSource* source) {
    Host& host = host_of(state);
    return host.enter(Access::print_only,
                      [&] { host.objects.session.attribute("check")(to_python(*source)); });
}

void forget_version(TroupeHostState* state, std::uint64_t version) {
    Host& host = host_of(state);
    host.enter(Access::none, [&] {
        host.objects.session.attribute("forget")(Object::own(PyLong_FromUnsignedLongLong(version)));
    });
}

const TroupeFailure* instantiate_script(TroupeHostState* state, const TroupeSource* source,
                                        const TroupeValue* entity_id, const TroupeValue* properties,
                                        TroupeScript** result) {
    Host& host = host_of(state);
    *result = nullptr;
    return host.enter(Access::full,
                      [&] { *result = new Script(host, *source, *entity_id, *properties); });
}

const TroupeFailure* call_hook(TroupeHostState* state, TroupeScript* script, std::uint32_t hook,
                               const TroupeValue* argument) {
    return host_of(state).enter(Access::full,
                                [&] { static_cast<Script*>(script)->call(hook, argument); });
}

void discard_script(TroupeHostState* state, TroupeScript* script) {
    host_of(state).enter(Access::none, [&] { delete static_cast<Script*>(script); });
}

void release_reference(TroupeHostState* state, std::int64_t reference) {
    Host& host = host_of(state);
    if (const std::optional<PyObject*> last = host.references.release(reference)) {
        host.drop_later(*last);
    }
}

const TroupeFailure* call_function(TroupeHostState* state, std::int64_t reference,
                                   const TroupeValue* arguments, std::size_t count,
                                   TroupeValue* result) {
    Host& host = host_of(state);
    return host.enter(result != nullptr ? Access::print_only : Access::full, [&] {
        const Object function = Object::share(host.references[reference]);
        const Object given = to_tuple(host, {arguments, count});
        const Object answer = Object::own(PyObject_Call(function.get(), given.get(), nullptr));

        if (result != nullptr) {
            *result = host.last_result.emplace(host).convert_and_keep(answer);
        } else {
            refuse_unstarted(answer);
        }
    });
}

constexpr TroupeHost host_table{
    .abi_version = troupe_abi_version,
    .size = sizeof(TroupeHost),
    .open = open_host,
    .close = [](TroupeHostState* state) { host_of(state).close(); },
    .compile = compile_file,
    .forget = forget_version,
    .instantiate = instantiate_script,
    .call_hook = call_hook,
    .discard = discard_script,
    .retain = [](TroupeHostState* state,
                 std::int64_t reference) { host_of(state).references.retain(reference); },
    .release = release_reference,
    .call = call_function,
    .interrupt = nullptr,
};

} // namespace

} // namespace troupe::python

extern "C" [[gnu::visibility("default")]] const TroupeHost* troupe_host() {
    return &troupe::python::host_table;
}
