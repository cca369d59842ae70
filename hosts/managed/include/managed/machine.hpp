// The line between a managed host's native half and its virtual machine.
//
// The native half finds sources, keeps the cache and owns lifetimes. The machine compiles, loads
// and runs code, and calls services directly. They speak in the ABI's own values, which the machine
// must be able to read and write anyway.
#pragma once

#include <troupe/script/abi.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace troupe::managed {

/// A handle is an integer by which the machine keeps an object until `release`. An image is a
/// string of compiled code. The machines number these in the same order.
enum class Request : std::uint8_t {
    /// (SDK image or nil, [path, text]...) gives [image, [path, line, message, "", column]...]. The
    /// image is
    /// empty if there are errors. With no SDK image, the files are the SDK's.
    compile,

    /// (SDK key, SDK image, image) gives the handle of a program with static fields of its own.
    load,

    /// (program, class name, [hook name, shape or nil]...) gives [class handle, mask of hooks].
    find_class,

    /// (class, properties) gives the handle of an instance.
    instantiate,

    /// (function, list of arguments, whether the result is wanted) gives the result, if it is.
    call,

    /// (handle). Only a function may be retained.
    retain,
    release,
};

/// There is one for the process, and any thread may use it. A call that returns false leaves
/// [path, line, message, trace] as its answer. An answer lasts until that thread's next call.
class Machine {
public:
    virtual ~Machine() = default;

    virtual bool ask(Request request, const TroupeRuntime& runtime,
                     std::span<const TroupeValue> arguments, TroupeValue& answer) = 0;

    virtual bool call_hook(const TroupeRuntime& runtime, std::int64_t instance, std::uint32_t hook,
                           const TroupeValue& argument, TroupeValue& answer) = 0;

    /// Changes whenever the same sources might compile to something else.
    [[nodiscard]] virtual const std::string& identity() const = 0;
};

enum class Syntax : std::uint8_t { csharp, java };

struct Language {
    Syntax syntax;
    const char* name; ///< Of its SDK.
    std::string_view extension;

    /// Starts the machine the first time. Throws std::runtime_error, saying what to install.
    Machine& (*machine)();
};

/// What a plug-in exports. It may serve only one language.
[[nodiscard]] const TroupeHost& host_table(const Language& language);

} // namespace troupe::managed
