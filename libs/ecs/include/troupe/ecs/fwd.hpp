#pragma once

// Declarations for headers that only pass these types along.

namespace troupe {

class Commands;
class DynamicQuery;
class Entity;
class Executor;
class Prefab;
class Value;
class World;

struct Description;
struct Type;

template <typename T>
class Reflect;

template <typename... Terms>
class Query;

namespace detail {
class Core;
}

} // namespace troupe
