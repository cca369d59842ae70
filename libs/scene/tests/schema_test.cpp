#include "loading/component_catalog.hpp"
#include "project_folder.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/schema.hpp>

#include <sstream>

namespace schema_test {

using namespace troupe;
using namespace project_folder;

class Schema : public ProjectFolder {
protected:
    Schema() {
        write(project_file, R"({"components": {"Health": {"help": "Of the living.", "fields": {
            "hp": {"type": "integer", "default": 10, "minimum": 0, "help": "What is left."},
            "state": {"type": "enum", "values": ["well", "ill"]}}}}})");
        schema = parse_value(scene_schema(world()));
    }

    /// Follows a JSON pointer. Null if it leads nowhere.
    Value at(const std::string& pointer) const {
        const Value* value = &schema;
        std::istringstream keys(pointer.substr(2));
        for (std::string key; value != nullptr && std::getline(keys, key, '/');) {
            value = value->find(key);
        }
        return value != nullptr ? *value : Value();
    }

    Value schema;
};

TEST_F(Schema, AProjectsComponentHasItsTypesBoundsDefaultsAndHelp) {
    EXPECT_EQ(at("#/definitions/components/properties/Health"), parse_value(R"({
        "type": "object", "additionalProperties": false, "description": "Of the living.",
        "properties": {
          "hp": {"type": "integer", "minimum": 0, "default": 10, "description": "What is left."},
          "state": {"enum": ["well", "ill"], "default": "well"}}})"));
}

TEST_F(Schema, ATransformIsDescribedAsItIsAuthored) {
    const std::string fields = "#/definitions/components/properties/Transform3D/properties/";

    EXPECT_EQ(at(fields + "rotation/maxItems"), Value(3));
    EXPECT_EQ(to_json(at(fields + "parent/type")), R"(["string", "null"])");
}

TEST_F(Schema, EveryComponentIsThereWholeAndAsAnOverrideThatMayBeNull) {
    const std::vector<const Type*> types = detail::authorable_types(world());
    EXPECT_EQ(at("#/definitions/components/properties").as_object().size(), types.size());

    for (const Type* type : types) {
        const Value choices = at("#/definitions/overridden_components/properties/" +
                                 std::string(type->name()) + "/anyOf");
        EXPECT_EQ(to_json(choices.as_array().back()), R"({"type": "null"})") << type->name();
    }
}

TEST_F(Schema, EveryReferenceLeadsToADefinition) {
    const std::string text = to_json(schema);
    int references = 0;

    for (std::size_t from = text.find("#/"); from != std::string::npos;
         from = text.find("#/", from + 1), ++references) {
        const std::string pointer = text.substr(from, text.find('"', from) - from);
        EXPECT_FALSE(at(pointer).is_null()) << pointer;
    }
    EXPECT_GT(references, 0);
}

} // namespace schema_test
