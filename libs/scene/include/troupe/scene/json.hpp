// The one JSON reader behind every file that Troupe opens.
//
// It accepts JSON as people and their editors save it: UTF-8 or UTF-16, with or without a
// byte-order mark, any line ends, comments and trailing commas. Every value remembers where it was
// written, so whoever finds fault with one can point at it.
#pragma once

#include <troupe/scene/diagnostics.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A larger file is refused before it is read.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;

/// The deepest nesting of brackets in a file.
inline constexpr std::size_t max_json_depth = 512;

enum class JsonKind : std::uint8_t { null, boolean, number, string, array, object };

/// For messages: "a number", "an array".
std::string_view to_string(JsonKind kind);

enum class TextEncoding : std::uint8_t { utf8, utf16_little_endian, utf16_big_endian };

/// How a file was saved, so that it can be written back the same way.
struct TextFormat {
    TextEncoding encoding = TextEncoding::utf8;
    bool byte_order_mark = false;
};

class JsonDocument;
struct JsonMember;

namespace detail {

/// A document is one array of these in reading order: a container is followed by its contents,
/// and each member's key by its value.
struct JsonNode {
    std::uint32_t offset;
    std::uint32_t size : 29;
    JsonKind kind : 3;
    union {
        double number;
        const char* text;
        std::size_t extent;
    };

    const JsonNode* next() const { return this + (kind >= JsonKind::array ? extent : 1); }
};

template <class Item>
class JsonRange;

} // namespace detail

/// A view of one value, two pointers wide, valid as long as its document.
///
/// Looking up a missing key gives an absent value, which is false and of no kind. Reading a value
/// as the wrong kind gives zero or nothing.
class JsonValue {
public:
    JsonValue() = default;
    JsonValue(const JsonDocument* document, const detail::JsonNode* node)
        : document_(document), node_(node) {}

    explicit operator bool() const { return node_ != nullptr; }

    /// `null` for an absent value, too.
    JsonKind kind() const { return node_ != nullptr ? node_->kind : JsonKind::null; }

    bool is_null() const { return node_ != nullptr && node_->kind == JsonKind::null; }
    bool is_boolean() const { return kind() == JsonKind::boolean; }
    bool is_number() const { return kind() == JsonKind::number; }
    bool is_string() const { return kind() == JsonKind::string; }
    bool is_array() const { return kind() == JsonKind::array; }
    bool is_object() const { return kind() == JsonKind::object; }

    bool boolean() const { return is_boolean() && node_->size != 0; }

    /// Infinite if the literal is too large for a double.
    double number() const { return is_number() ? node_->number : 0.0; }

    /// The exact value of a whole number that fits, however it is spelt: `2`, `2.0` or `2e0`.
    std::optional<std::int64_t> integer() const;

    std::string_view string() const {
        return is_string() ? std::string_view(node_->text, node_->size) : std::string_view();
    }

    /// The number of elements or members.
    std::size_t size() const { return kind() >= JsonKind::array ? node_->size : 0; }

    detail::JsonRange<JsonValue> elements() const;
    detail::JsonRange<JsonMember> members() const;

    /// Linear in the number of members.
    JsonValue operator[](std::string_view key) const;

    /// Where the value starts. Cheap: lines are counted only when a diagnostic is made.
    SourcePosition position() const;

    /// The value as it was written, with any comments inside it. Linear in its length.
    std::string_view spelling() const;

    const detail::JsonNode* node() const { return node_; }

private:
    friend class JsonMerger;

    const JsonDocument* document_ = nullptr;
    const detail::JsonNode* node_ = nullptr;
};

struct JsonMember {
    std::string_view name;
    JsonValue key;
    JsonValue value;
};

/// A parsed file. It never moves, so values and positions can point into it.
class JsonDocument {
public:
    /// Null, with an error, if the file cannot be read or is not JSON. A repeated key is an error
    /// that still gives a document, so that the same pass can find the file's other faults.
    static std::shared_ptr<const JsonDocument> read(const std::filesystem::path& file,
                                                    Diagnostics& diagnostics);

    /// The same for bytes in memory, which diagnostics call `name`.
    static std::shared_ptr<const JsonDocument> parse(std::string bytes, std::string name,
                                                     Diagnostics& diagnostics);

    /// A copy of `base` in which the value at `path` is merged with `patch`: objects merge, a
    /// `null` member deletes, and anything else replaces. Values keep their positions, and the
    /// copy is valid only as long as the documents it was made from.
    static std::shared_ptr<const JsonDocument> merge(JsonValue base,
                                                     std::span<const std::string_view> path,
                                                     JsonValue patch, SourcePosition path_position);

    JsonDocument() = default;
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    JsonValue root() const { return {this, nodes_.data()}; }
    const SourceText& source() const { return source_; }
    TextFormat format() const { return format_; }

private:
    friend class JsonValue;
    friend class JsonMerger;
    friend class JsonParser;

    SourceText source_;
    TextFormat format_;
    std::vector<detail::JsonNode> nodes_;

    /// The strings that have escapes. The others point into the source.
    std::vector<std::unique_ptr<std::string>> unescaped_;

    /// In a merged document, the file that each node came from.
    std::vector<const SourceText*> origins_;
};

/// `text` as a JSON string, in quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_quoted(std::string_view text);

namespace detail {

template <class Item>
class JsonRange {
public:
    JsonRange() = default;
    JsonRange(const JsonDocument* document, const JsonNode* container)
        : document_(document), at_(container + 1), end_(container->next()) {}

    JsonRange begin() const { return *this; }
    std::nullptr_t end() const { return nullptr; }
    bool operator==(std::nullptr_t) const { return at_ == end_; }

    Item operator*() const {
        if constexpr (std::is_same_v<Item, JsonValue>) {
            return {document_, at_};
        } else {
            return {{at_->text, at_->size}, {document_, at_}, {document_, at_ + 1}};
        }
    }

    void operator++() { at_ = (std::is_same_v<Item, JsonValue> ? at_ : at_ + 1)->next(); }

private:
    const JsonDocument* document_ = nullptr;
    const JsonNode* at_ = nullptr;
    const JsonNode* end_ = nullptr;
};

} // namespace detail

inline detail::JsonRange<JsonValue> JsonValue::elements() const {
    using Range = detail::JsonRange<JsonValue>;
    return is_array() ? Range(document_, node_) : Range();
}

inline detail::JsonRange<JsonMember> JsonValue::members() const {
    using Range = detail::JsonRange<JsonMember>;
    return is_object() ? Range(document_, node_) : Range();
}

inline JsonValue JsonValue::operator[](std::string_view key) const {
    for (const JsonMember member : members()) {
        if (member.name == key) {
            return member.value;
        }
    }
    return {};
}

inline SourcePosition JsonValue::position() const {
    if (node_ == nullptr) {
        return {};
    }
    if (document_->origins_.empty()) {
        return {&document_->source_, node_->offset};
    }

    const auto index = static_cast<std::size_t>(node_ - document_->nodes_.data());
    return {document_->origins_[index], node_->offset};
}

} // namespace troupe
