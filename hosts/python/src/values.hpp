// Python's values as the ABI's, and back.
#pragma once

#include "python_api.hpp"

#include <troupe/script/abi.h>

#include <host/values.hpp>

namespace troupe::python {

class Host;

/// The arguments of one call to Troupe, and what they borrow.
class Outgoing {
public:
    explicit Outgoing(Host& host) : host_(host) {}
    Outgoing(const Outgoing&) = delete;
    Outgoing& operator=(const Outgoing&) = delete;

    ~Outgoing() {
        if (!lent_.empty()) [[unlikely]] {
            release_lent();
        }
    }

    /// The object must outlive the result. What it contains need not. May run Python code.
    TroupeValue convert(PyObject* object, std::size_t depth = 0) {
        if (PyFloat_CheckExact(object)) {
            return host::number_value(PyFloat_AS_DOUBLE(object));
        }
        return PyLong_CheckExact(object) ? convert_integer(object) : convert_other(object, depth);
    }

    TroupeValue convert_and_keep(const Object& object) {
        kept_ = object;
        return convert(object.get());
    }

    /// Not cleared.
    std::span<TroupeValue> items(std::size_t count, std::size_t depth = 0);

private:
    TroupeValue convert_integer(PyObject* integer) const;
    TroupeValue convert_other(PyObject* object, std::size_t depth);
    TroupeValue convert_text(std::string_view text, bool copy);
    TroupeValue convert_list(TroupeKind kind, PyObject* sequence, std::size_t depth);
    TroupeValue convert_map(PyObject* dictionary, std::size_t depth);
    TroupeValue lend(TroupeKind kind, PyObject* object);
    void release_lent();

    Host& host_;
    host::Arena arena_;
    std::vector<std::int64_t> lent_;
    Object kept_;
};

/// Whether lists and maps arrive as tuples and read-only mappings, so that a write to a copy is
/// an error and not silently lost.
enum class Frozen : bool { no, yes };

[[nodiscard]] Object to_python(Host& host, const TroupeValue& value, Frozen frozen = Frozen::no);
[[nodiscard]] Object to_tuple(Host& host, std::span<const TroupeValue> values,
                              Frozen frozen = Frozen::no);

/// Its path, its version and its bytes.
[[nodiscard]] Object to_python(const TroupeSource& source);

} // namespace troupe::python
