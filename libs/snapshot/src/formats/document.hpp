#pragma once

// A save or a delta is a header and then a record for each entity, all of them Values. The two
// formats differ only in how they spell those, and neither holds more than one record at a time.

#include <troupe/ecs/function_ref.hpp>
#include <troupe/ecs/value.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace troupe::detail {

inline constexpr std::uint32_t save_format_version = 1;

class DocumentWriter {
public:
    virtual ~DocumentWriter() = default;

    /// Throws Error past the limits of size and depth, so that whatever is written can be read.
    virtual void add_record(const Value& record) = 0;

    virtual std::string finish() = 0;
};

class DocumentReader {
public:
    virtual ~DocumentReader() = default;

    /// Passes the header and then each record. What either call throws comes out as an Error that
    /// says where in which file it was. It may be called again.
    virtual void read(FunctionRef<void(Value&)> header, FunctionRef<void(Value&)> record) = 0;
};

std::unique_ptr<DocumentWriter> write_binary(const Value& header);
std::unique_ptr<DocumentWriter> write_json(const Value& header);

/// Whether it starts as a binary one does, so far as it goes.
bool looks_binary(std::string_view bytes);

// Each throws Error, starting with `name`, if the bytes are cut short, damaged or of a later
// format.
std::unique_ptr<DocumentReader> read_binary(std::string_view bytes, const std::string& name);
std::unique_ptr<DocumentReader> read_json(std::string_view bytes, const std::string& name);

/// Compresses encoded values, and puts the preamble that guards them in front.
std::string seal(std::string_view values);
std::string unseal(std::string_view bytes, const std::string& name);

/// Throws unless this release can read that version of the format.
void expect_known_version(std::uint64_t version, const std::string& name);

} // namespace troupe::detail
