#pragma once

#include <troupe/ecs/fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace troupe {

/// Where a component's values live. A type chooses with a member such as
/// `static constexpr auto storage = troupe::Storage::sparse;`.
enum class Storage : std::uint8_t {
    /// In a column of the entity's table: fastest to iterate. Adding or removing moves the row.
    table,
    /// Beside the tables: fastest to add and remove, and a value keeps its address.
    sparse,
    /// One value for each target entity. Like sparse storage, it adds no tables.
    relationship,
};

/// How finely changes are noted. A type chooses with a member such as
/// `static constexpr auto tracking = troupe::Tracking::entity;`.
enum class Tracking : std::uint8_t {
    /// A write to one row makes the whole column look changed. Free.
    column,
    /// Exact, for four bytes an entity and a store for each write.
    entity,
};

/// All that is known about a type at run time, whether it is a component, a field of one or a
/// resource. `type_of<T>()` gives a C++ type's, and `World::define` makes others.
///
/// Each shared library may have its own Type for one C++ type. A world treats those as one, so
/// compare the results of `World::declare`, not addresses.
struct Type {
    /// Zero for a tag, which has no storage.
    std::uint32_t size;
    std::uint32_t alignment;
    Storage storage;
    Tracking tracking;
    /// Whether copying its bytes copies it, and it needs no destruction.
    bool trivial;
    /// Such a type is never kept in a table, where rows must move without fail.
    bool move_may_throw;

    // Each builds a value in raw memory, and is null if the type does not allow it.
    void (*construct)(const Type& type, void* place);
    void (*copy)(const Type& type, void* place, const void* from);
    void (*move)(const Type& type, void* place, void* from);

    void (*destroy)(const Type& type, void* value);
    const Description& (*describe)(const Type& type);

    /// The compiler's name for it, which differs between compilers: never save it.
    std::string_view spelling;
    /// Of the spelling.
    std::uint64_t hash;
    /// Identifies the executable or shared library it came from. Null if defined at run time.
    const void* module;

    /// Built on first use, and kept as long as the type.
    const Description& description() const { return describe(*this); }

    /// The described name, or failing that the spelling.
    std::string_view name() const;
};

/// One value of any type, on the heap, or none. A copy copies the value.
class Boxed {
public:
    Boxed() = default;

    // Each throws Error if the type cannot be built that way.
    explicit Boxed(const Type& type);
    static Boxed copy_of(const Type& type, const void* from);
    static Boxed moved_from(const Type& type, void* from);

    Boxed(const Boxed& other);
    Boxed(Boxed&& other) noexcept;
    Boxed& operator=(Boxed other) noexcept;
    ~Boxed();

    // Null if it is empty.
    const Type* type() const { return type_; }
    void* get() { return value_; }
    const void* get() const { return value_; }
    explicit operator bool() const { return value_ != nullptr; }

private:
    template <typename Build>
    static Boxed build(const Type& type, Build construct);

    const Type* type_ = nullptr;
    void* value_ = nullptr;
};

} // namespace troupe
