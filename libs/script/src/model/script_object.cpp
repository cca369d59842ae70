#include "model/script_object.hpp"

namespace troupe::detail {

Value Converters::apply(const ScriptReference& function, const Value& data) const {
    Scratch scratch;
    return to_data(system->evaluate(function, scratch.data(data)));
}

ScriptObject::ScriptObject(const ScriptObject& other)
    : object_(other.object_), converters_(other.converters_), loaded_(other.loaded_) {
    if (object_ && converters_ != nullptr) {
        ScriptSystem& system = *converters_->system;
        object_ = system.keep(system.evaluate(converters_->copy, object_.value()));
    }
}

TroupeValue ScriptObject::read(Scratch& scratch) const {
    if (object_) {
        return object_.value();
    }

    scratch.reset();
    return loaded_ ? scratch.data(*loaded_) : TroupeValue{};
}

Value ScriptObject::save(const Converters& converters) const {
    Scratch scratch;
    const Value data = to_data(converters.system->evaluate(converters.save, read(scratch)));

    // Some languages cannot tell an empty map from an empty list.
    return data == Value(Value::Array()) ? Value::Object() : data;
}

void ScriptObject::load(const Converters& converters, const Value& data) {
    Value whole =
        (object_ || loaded_) && data.kind() == Value::Kind::object ? save(converters) : Value();
    if (whole.kind() == Value::Kind::object) {
        for (const auto& [key, member] : data.as_object()) {
            whole[key] = member;
        }
    } else {
        whole = data;
    }

    loaded_ = std::make_shared<const Value>(std::move(whole));
    object_ = {};
}

} // namespace troupe::detail
