#pragma once

#include <troupe/ecs/definition.hpp>
#include <troupe/ecs/description.hpp>
#include <troupe/ecs/type.hpp>

#include <string>
#include <vector>

namespace troupe::detail {

/// A type made at run time. Whatever its shape, it is built, copied and destroyed part by part.
/// Each constructor throws Error if what it is given makes no type.
class DefinedType : public Type {
public:
    static constexpr std::size_t max_size = std::size_t{1} << 20;

    explicit DefinedType(TypeDefinition definition);
    explicit DefinedType(std::vector<std::string> enumerators);
    DefinedType(const Type& element, std::size_t length);

    DefinedType(const DefinedType&) = delete;
    DefinedType& operator=(const DefinedType&) = delete;

private:
    struct Part {
        const Type* type;
        std::size_t offset;
        /// If empty, the type's default.
        Boxed initial;
    };

    DefinedType();

    Part& add_part(const Type& type);
    void add_field(FieldDefinition field);
    void finish();

    template <typename BuildPart>
    void build(void* place, BuildPart build_part) const;
    void destroy_parts(void* value, std::size_t count) const noexcept;

    static const DefinedType& self(const Type& type);

    Description description_;
    std::vector<Part> parts_;
};

} // namespace troupe::detail
