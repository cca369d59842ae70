#include "saved_values.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/files.hpp>
#include <troupe/scene/json.hpp>
#include <troupe/script/scripts.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::detail {
namespace {

constexpr std::size_t most_saved_value_bytes = std::size_t{1} << 20U;

struct SavedValues {
    static constexpr bool copyable = false;

    std::filesystem::path file;

    /// An object, once the file has been read.
    Value values = {};
    bool has_changed = false;
};

void describe(Reflect<SavedValues>& type) {
    type.internal().transient();
}

/// A damaged file is an error at each call, so that it is never replaced by one that lacks the
/// rest.
Value& saved_values(World& world) {
    auto& saved = world.resource<SavedValues>();
    if (!saved.values.is_null()) {
        return saved.values;
    }

    if (std::error_code ignored; !exists(saved.file, ignored)) {
        return saved.values = Value::Object{};
    }

    Diagnostics diagnostics;
    const auto document = JsonDocument::read(saved.file, diagnostics);
    if (document && !document->root().is_object()) {
        diagnostics.file_error(saved.file, "this file must hold an object", "mend it or delete it");
    }
    diagnostics.throw_if_errors();
    return saved.values = to_value(document->root());
}

bool has_only_finite_numbers(const Value& value) {
    if (value.kind() == Value::Kind::array) {
        return std::ranges::all_of(value.as_array(), has_only_finite_numbers);
    }
    if (value.kind() == Value::Kind::object) {
        return std::ranges::all_of(value.as_object(), has_only_finite_numbers,
                                   &Value::Member::value);
    }
    return !value.is_number() || std::isfinite(value.as_real());
}

Value get_saved_value(World& world, std::string_view key) {
    const Value* value = saved_values(world).find(key);
    return value != nullptr ? *value : Value();
}

void set_saved_value(World& world, std::string_view key, const Value& value) {
    require_utf8(key);
    require_utf8(value);
    if (!has_only_finite_numbers(value)) {
        throw Error("a number that is not finite cannot be kept");
    }
    if (get_saved_value(world, key) == value) {
        return;
    }

    Value values = saved_values(world);
    if (value.is_null()) {
        values.erase(key);
    } else {
        values[key] = value;
    }
    if (!value.is_null() && to_json(values).size() > most_saved_value_bytes) {
        throw Error("the values would take more than 1 MiB, which is the limit");
    }

    saved_values(world) = std::move(values);
    world.resource<SavedValues>().has_changed = true;
}

} // namespace

void install_saved_values(World& world, std::filesystem::path file) {
    world.set_resource(SavedValues{std::move(file)});
    ServiceTable& table = service_table(world);

    table.add("Save.get_value(key)",
              "What `set_value` kept, in this run or an earlier one, or nil.", get_saved_value);
    table.add("Save.set_value(key, value)",
              "Keeps plain data, such as a high score, apart from every slot. Nil erases it.",
              set_saved_value);
}

void write_saved_values(World& world) {
    auto& saved = world.resource<SavedValues>();
    if (std::exchange(saved.has_changed, false)) {
        std::error_code shows_when_writing;
        create_directories(saved.file.parent_path(), shows_when_writing);
        write_file_atomically(saved.file, to_json(saved.values) + '\n');
    }
}

} // namespace troupe::detail
