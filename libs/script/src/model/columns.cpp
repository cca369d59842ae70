#include "model/columns.hpp"

#include "model/entity_model.hpp"
#include "model/plain_fields.hpp"

#include <troupe/ecs/detail/allocator.hpp>

#include <algorithm>

struct TroupeAbandoned {
    std::shared_ptr<troupe::detail::ColumnLender::OldMemory> memory;
};

namespace troupe::detail {

struct ColumnLender::OldMemory {
    OldMemory() = default;
    OldMemory(const OldMemory&) = delete;
    OldMemory& operator=(const OldMemory&) = delete;
    ~OldMemory() { deallocate(block.memory, block.bytes, block.alignment); }

    Table::Block block{nullptr, 0, 1};
};

namespace {

/// C's name for it; empty unless it is a number, a boolean or a handle.
std::string lane_type(const Type& type) {
    const std::string bits = std::to_string(type.size * 8) + "_t";
    switch (type.description().kind) {
    case TypeKind::boolean:
        return "bool";
    case TypeKind::signed_integer:
        return "int" + bits;
    case TypeKind::unsigned_integer:
        return "uint" + bits;
    case TypeKind::real:
        return type.size == sizeof(float) ? "float" : type.size == sizeof(double) ? "double" : "";
    case TypeKind::entity:
        return "entity";
    default:
        return "";
    }
}

/// Null unless it is one such value, or an array of them.
Value lane_of(const Field& field, ValueForm form) {
    const Description& description = field.type->description();
    const bool is_array = description.kind == TypeKind::array;
    const std::string element = lane_type(is_array ? *description.element : *field.type);
    if (element.empty()) {
        return {};
    }

    Value lane =
        Value::Object{{"name", field.name},
                      {"type", element},
                      {"offset", static_cast<std::int64_t>(field.offset)},
                      {"length", static_cast<std::int64_t>(is_array ? description.length : 0)},
                      {"plain", field.view.type == nullptr && !description.serializer}};

    if (description.kind == TypeKind::signed_integer ||
        description.kind == TypeKind::unsigned_integer ||
        (description.kind == TypeKind::real && form == ValueForm::authored)) {
        const NumberRange range = range_of(field);
        lane["minimum"] = range.minimum;
        lane["maximum"] = range.maximum;
    }
    return lane;
}

std::size_t round_up_to(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/// Whether the fields account for every byte but padding. An undescribed member may be a pointer.
bool fields_cover(const Type& type, std::vector<Field> fields) {
    std::ranges::sort(fields, {}, &Field::offset);

    std::size_t end = 0;
    std::size_t alignment = 1;
    for (const Field& field : fields) {
        if (field.offset != round_up_to(end, field.type->alignment)) {
            return false;
        }
        end = field.offset + field.type->size;
        alignment = std::max<std::size_t>(alignment, field.type->alignment);
    }
    return round_up_to(end, alignment) == type.size;
}

} // namespace

Value packed_layout(const ExposedComponent& component) {
    const Type& type = *component.type;
    if (!type.trivial || type.storage != Storage::table) {
        return {};
    }

    Value::Array lanes;
    if (component.layout == Layout::scalar) {
        Field whole;
        whole.name = "value";
        whole.type = component.scalar;
        lanes.push_back(lane_of(whole, component.form));
    } else if (component.layout == Layout::fields && fields_cover(type, component.fields)) {
        for (const Field& field : component.fields) {
            lanes.push_back(lane_of(field, component.form));
        }
    }

    if (lanes.empty() || std::ranges::any_of(lanes, &Value::is_null)) {
        return {};
    }
    return Value::Object{{"size", static_cast<std::int64_t>(type.size)},
                         {"lanes", std::move(lanes)}};
}

QueryLoop::QueryLoop(ColumnLender& lender, World& world, std::shared_ptr<const DynamicQuery> query)
    : lender_(lender),
      was_deferring_(world.deferring()),
      query_(std::move(query)),
      cursor_(*query_) {
    lender_.open_loop(was_deferring_);
}

// The cursor goes after this, and applies the changes that were waiting.
QueryLoop::~QueryLoop() {
    lender_.close_loop();
}

QueryLoop& QueryLoop::find(const ScriptSystem& system, std::int64_t number) {
    auto* loop = dynamic_cast<QueryLoop*>(system.find_scope(number));
    if (loop == nullptr) {
        throw Error("this query loop has ended: one cannot outlast its callback");
    }
    return *loop;
}

Rows QueryLoop::rows() const {
    if (!has_rows_) {
        throw Error("this query loop has no batch yet");
    }
    return cursor_.rows();
}

TroupeAbandoned* ColumnLender::abandon(Table& table) {
    if (!can_abandon_) {
        throw Error("a column cannot outlast a loop that began while changes were deferred");
    }

    auto departure = std::ranges::find(departures_, &table, &Departure::table);
    if (departure == departures_.end()) {
        departure = departures_.insert(departure, {&table, {}});
    }

    std::shared_ptr<OldMemory> memory = departure->memory.lock();
    if (!memory) {
        departure->memory = memory = std::make_shared<OldMemory>();
    }
    return new TroupeAbandoned{std::move(memory)};
}

void ColumnLender::open_loop(bool was_deferring) noexcept {
    if (open_loops_++ == 0) {
        can_abandon_ = !was_deferring;
    }
}

// With no memory to move to, there is no safe way on, so that failure ends the process.
// NOLINTNEXTLINE(bugprone-exception-escape)
void ColumnLender::close_loop() noexcept {
    if (--open_loops_ != 0) {
        return;
    }

    for (const Departure& departure : departures_) {
        if (const std::shared_ptr<OldMemory> memory = departure.memory.lock()) {
            memory->block = departure.table->vacate();
        }
    }
    departures_.clear();
}

int lend_column(TroupeContext* context, std::int64_t loop, std::uint32_t component, int mark,
                TroupeColumn* column) noexcept {
    try {
        const ExposedComponent& exposed = EntityModel::catalog_of(context)[component];
        if (exposed.packed.is_null()) {
            throw Error(exposed.name() + " is not packed, and so has no column to view");
        }

        const Rows rows = QueryLoop::find(context->system(), loop).rows();
        const Type& type = *exposed.type;
        *column = {.data = mark != 0 ? rows.column_mut(type) : const_cast<void*>(rows.column(type)),
                   .count = rows.size(),
                   .stride = type.size,
                   .can_abandon = EntityModel::lender_of(context).can_abandon() ? 1 : 0};
        return 1;
    } catch (...) {
        return context->system().refuse();
    }
}

TroupeAbandoned* abandon_batch(TroupeContext* context, std::int64_t loop) noexcept {
    try {
        const Rows rows = QueryLoop::find(context->system(), loop).rows();
        return EntityModel::lender_of(context).abandon(detail::table_of(rows));
    } catch (...) {
        context->system().refuse();
        return nullptr;
    }
}

void free_abandoned_batch(TroupeAbandoned* abandoned) noexcept {
    delete abandoned;
}

} // namespace troupe::detail
