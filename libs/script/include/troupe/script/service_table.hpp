#pragma once

#include <troupe/script/detail/bound_service.hpp>

namespace troupe {

namespace detail {
class ScriptChecker;
}

/// Every function that scripts can call, and every hook. Bindings, SDKs and the reference are all
/// made from it.
///
///     table.add("Doors.open(door, seconds = 0.5)", "Swings a door open.",
///               [](World& world, Entity door, float seconds) { ... });
///
/// The function's first parameter is `World&` or `ServiceCall&`. If that is const, the function
/// promises to change nothing, which some languages can call faster. The others, and its result,
/// are any of:
///
/// | C++ | The script gives | The script gets |
/// | --- | --- | --- |
/// | `bool`, integers, `float`, `double` | the same; numbers must be finite and fit | the same |
/// | `std::string_view`, `std::string` | a string | a string |
/// | `Entity` | any name of a live entity; nil for its owner | the stable id; nil if null |
/// | `EntityName`, `EntityHandle` | any name, not looked up | the numeric handle |
/// | `std::array<float, 2..4>` | a list of that many numbers | a list |
/// | `std::optional<T>` | a `T` or nil | a `T` or nil |
/// | `std::vector<T>` | a list | a list; entities come sorted by stable id |
/// | `Value` | plain data | plain data |
/// | `std::tuple<T...>` | | several results |
/// | `RestArguments` | any number of further arguments | |
///
/// An exception becomes a script error, prefixed with the service's name. To call a script back,
/// add a hook.
class ServiceTable {
public:
    /// `signature` names the service and its parameters. A default is `true`, `false`, `nil`, a
    /// number or a 'quoted' string; a parameter with none must be given, unless it names an entity.
    /// Throws if the signature does not fit the function, or the name is taken.
    template <class Function>
    void add(std::string_view signature, std::string_view help, Function function) {
        using Bound = decltype(detail::bound_service_of<Function>(std::function{function}));
        insert(signature, help,
               std::unique_ptr<detail::ServiceEntry>(new Bound(std::move(function))));
    }

    /// In the order they were added. The list is good until the next `add`, and each service for
    /// the life of the table.
    [[nodiscard]] std::span<const TroupeService* const> all() const { return rows_; }

    /// By full name, such as "Tags.add"; null if there is none.
    [[nodiscard]] const TroupeService* find(std::string_view name) const;

    /// Declares a function that scripts may define, such as "on_opened(by)", and returns its number
    /// for `call_script_hook`. It has no parameter, or one that is a number or a string. Throws if
    /// the name is taken, or there are 32 hooks already.
    std::uint32_t add_hook(std::string_view signature, std::string_view help,
                           TroupeShape parameter = troupe_shape_string);

    /// By number. Good until the next `add_hook`.
    [[nodiscard]] std::span<const TroupeHook> hooks() const { return hooks_; }

private:
    friend class detail::ScriptChecker;

    /// Describes each service and hook of `other` that this table lacks, so that scripts written
    /// against it compile. Those services raise when called. `other` must outlive this table.
    void imitate(const ServiceTable& other);

    void insert(std::string_view signature, std::string_view help,
                std::unique_ptr<detail::ServiceEntry> entry);

    std::vector<std::unique_ptr<detail::ServiceEntry>> entries_;
    std::vector<const TroupeService*> rows_;
    std::vector<TroupeHook> hooks_;
};

/// Its group and name, such as "Tags.add".
[[nodiscard]] std::string full_name(const TroupeService& service);

/// As `ServiceTable::add` takes it, such as "Hierarchy.detach(entity, keep_world = true)".
[[nodiscard]] std::string signature_of(const TroupeService& service);

} // namespace troupe
