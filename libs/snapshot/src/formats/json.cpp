// A JSON save: the header's members, and the records under "entities", one to a line. What JSON has
// no way to say is a string that starts with @, and text that starts with one gets another.

#include "formats/document.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/scene/json.hpp>
#include <troupe/snapshot/save.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace troupe::detail {

namespace {

constexpr std::string_view bytes_mark = "@bytes:";

/// Quoting replaces whatever is not UTF-8 with U+FFFD, so a text that gains one was not.
bool survived_quoting(std::string_view text, std::string_view quoted) {
    const auto replacements = [](std::string_view in) {
        std::size_t count = 0;
        for (std::size_t at = 0; (at = in.find("\uFFFD", at)) != std::string_view::npos; ++at) {
            ++count;
        }
        return count;
    };
    return replacements(text) == replacements(quoted);
}

template <typename Number>
bool parse_all(std::string_view digits, Number& number, int base = 10) {
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    return error == std::errc() && end == digits.data() + digits.size();
}

class JsonWriter final : public DocumentWriter {
public:
    explicit JsonWriter(const Value& header) {
        text_ = fmt::format("{{\n  \"format_version\": {},\n", save_format_version);

        for (const auto& [key, member] : header.as_object()) {
            text_ += "  ";
            write_member(key, member, 0);
            text_ += ",\n";
        }
        text_ += "  \"entities\": [";
    }

    void add_record(const Value& record) override {
        text_ += text_.back() == '[' ? "\n    " : ",\n    ";
        write(record, 0);
        expect_room();
    }

    std::string finish() override {
        text_ += "\n  ]\n}\n";
        expect_room();
        return std::move(text_);
    }

private:
    void expect_room() const {
        if (text_.size() > max_file_bytes) {
            throw Error("cannot save more than 256 MiB as JSON; use the binary format");
        }
    }

    void write(const Value& value, std::size_t depth) {
        if (depth > max_save_depth) {
            throw Error(fmt::format("cannot save values nested over {} deep", max_save_depth));
        }

        switch (value.kind()) {
        case Value::Kind::null:
            text_ += "null";
            return;
        case Value::Kind::boolean:
            text_ += value.as_boolean() ? "true" : "false";
            return;
        case Value::Kind::integer:
            text_ += std::to_string(value.as_integer());
            return;
        case Value::Kind::real:
            return write_real(value.as_real());
        case Value::Kind::string:
            return write_text(value.as_string());
        case Value::Kind::entity:
            text_ += fmt::format("\"@{}v{}\"", value.as_entity().index(),
                                 value.as_entity().generation());
            return;
        case Value::Kind::array:
            return write_all('[', value.as_array(), ']',
                             [&](const Value& element) { write(element, depth + 1); });
        case Value::Kind::object:
            return write_all('{', value.as_object(), '}', [&](const Value::Member& member) {
                write_member(member.key, member.value, depth);
            });
        }
    }

    template <typename Items, typename Write>
    void write_all(char open, const Items& items, char close, Write write_one) {
        text_ += open;
        for (const auto& item : items) {
            text_ += &item == items.data() ? "" : ", ";
            write_one(item);
        }
        text_ += close;
    }

    void write_member(const std::string& key, const Value& member, std::size_t depth) {
        write_text(key);
        text_ += ": ";
        write(member, depth + 1);
    }

    /// Always with a point or an exponent, which is what tells it from an integer.
    void write_real(double number) {
        const std::string digits = fmt::format("{}", number);
        if (!std::isfinite(number)) {
            text_ += fmt::format("\"@{}\"", digits);
        } else {
            text_ += digits;
            text_ += digits.find_first_of(".e") == std::string::npos ? ".0" : "";
        }
    }

    void write_text(const std::string& text) {
        const std::string quoted = json_quoted(text.starts_with('@') ? '@' + text : text);
        if (survived_quoting(text, quoted)) {
            text_ += quoted;
            return;
        }

        text_.append("\"").append(bytes_mark);
        for (const char byte : text) {
            text_ += fmt::format("{:02x}", static_cast<unsigned char>(byte));
        }
        text_ += '"';
    }

    std::string text_;
};

class JsonReader final : public DocumentReader {
public:
    JsonReader(std::string_view bytes, const std::string& name) {
        Diagnostics diagnostics;
        document_ = JsonDocument::parse(std::string(bytes), name, diagnostics);
        if (diagnostics.has_errors()) {
            const Diagnostic first = diagnostics.sorted().front();
            throw SaveError(place(first.location), first.message);
        }

        const JsonValue root = document_->root();
        const std::optional<std::int64_t> version = root["format_version"].integer();
        if (!version || *version < 0 || !root["holds"]) {
            throw SaveError(name, "it is JSON, but not a save of Troupe's");
        }
        expect_known_version(static_cast<std::uint64_t>(*version), name);
    }

    void read(FunctionRef<void(Value&)> header, FunctionRef<void(Value&)> record) override {
        const JsonValue root = document_->root();
        JsonValue at = root;

        try {
            Value::Object members;
            for (const JsonMember member : root.members()) {
                if (member.name != "entities") {
                    at = member.value;
                    members.push_back({std::string(member.name), convert(at, 1)});
                }
            }

            at = root;
            Value next = std::move(members);
            header(next);
            if (!root["entities"].is_array()) {
                throw Error("it has no list of entities");
            }

            for (const JsonValue element : root["entities"].elements()) {
                at = element;
                next = convert(element, 0);
                record(next);
            }
        } catch (const std::runtime_error& error) {
            throw SaveError(place(at.position().locate()), error.what());
        }
    }

private:
    static std::string place(const SourceLocation& location) {
        return location.line == 0
                   ? location.file
                   : fmt::format("{}:{}:{}", location.file, location.line, location.column);
    }

    static Value convert(JsonValue json, std::size_t depth) {
        if (depth > max_save_depth) {
            throw Error(fmt::format("its values are nested over {} deep", max_save_depth));
        }

        Value::Array elements;
        Value::Object members;
        switch (json.kind()) {
        case JsonKind::null:
            return {};
        case JsonKind::boolean:
            return json.boolean();
        case JsonKind::number:
            return convert_number(json);
        case JsonKind::string:
            return convert_text(json.string());
        case JsonKind::array:
            elements.reserve(json.size());
            for (const JsonValue element : json.elements()) {
                elements.push_back(convert(element, depth + 1));
            }
            return elements;
        case JsonKind::object:
            break;
        }

        members.reserve(json.size());
        for (const JsonMember member : json.members()) {
            members.push_back(
                {convert_text(member.name).as_string(), convert(member.value, depth + 1)});
        }
        return members;
    }

    static Value convert_number(JsonValue json) {
        const bool spelt_whole = json.spelling().find_first_of(".eE") == std::string_view::npos;
        const std::optional<std::int64_t> whole = spelt_whole ? json.integer() : std::nullopt;
        return whole ? Value(*whole) : Value(json.number());
    }

    static Value convert_text(std::string_view text) {
        if (!text.starts_with('@') || text.starts_with("@@")) {
            return text.substr(text.starts_with('@') ? 1 : 0);
        }

        const double sign = text.starts_with("@-") ? -1 : 1;
        if (text == "@inf" || text == "@-inf") {
            return sign * std::numeric_limits<double>::infinity();
        }
        if (text == "@nan" || text == "@-nan") {
            return std::copysign(std::numeric_limits<double>::quiet_NaN(), sign);
        }

        bool understood = true;
        if (text.starts_with(bytes_mark)) {
            std::string bytes;
            for (std::size_t at = bytes_mark.size(); at < text.size(); at += 2) {
                std::uint8_t byte = 0;
                understood = understood && parse_all(text.substr(at, 2), byte, 16);
                bytes += static_cast<char>(byte);
            }
            if (understood) {
                return bytes;
            }
        }

        const std::size_t middle = std::min(text.find('v'), text.size() - 1);
        std::uint32_t index = 0;
        std::uint32_t generation = 0;
        if (middle == 0 || !parse_all(text.substr(1, middle - 1), index) || text[middle] != 'v' ||
            !parse_all(text.substr(middle + 1), generation)) {
            throw Error(fmt::format("{} is no entity; text that starts with @ is written with @@",
                                    json_quoted(text.substr(0, 40))));
        }
        return Entity(index, generation);
    }

    std::shared_ptr<const JsonDocument> document_;
};

} // namespace

std::unique_ptr<DocumentWriter> write_json(const Value& header) {
    return std::make_unique<JsonWriter>(header);
}

std::unique_ptr<DocumentReader> read_json(std::string_view bytes, const std::string& name) {
    return std::make_unique<JsonReader>(bytes, name);
}

} // namespace troupe::detail
