// From bytes to a JsonDocument.
//
// simdjson's On-Demand parser walks the text once, and each value it meets becomes one 16-byte node
// that keeps the value's offset. Strings without escapes are not copied. Only when simdjson
// declines the text does `make_strict` run, to blank the comments and trailing commas for a second
// try or to locate the fault.
#include "json/json_syntax.hpp"
#include "json/text_encoding.hpp"

#include <troupe/scene/json.hpp>

#include <fmt/core.h>
#include <simdjson.h>

#include <bit>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <limits>
#include <unordered_map>
#include <utility>

namespace troupe {

namespace ondemand = simdjson::ondemand;
using detail::JsonNode;

class JsonParser {
public:
    static std::shared_ptr<const JsonDocument> parse(std::string bytes, std::string name,
                                                     Diagnostics& diagnostics) {
        auto document = std::make_shared<JsonDocument>();
        document->format_ = detail::detect_format(bytes);
        const std::optional<std::string> fault = detail::decode(bytes, document->format_);

        bytes.reserve(bytes.size() + simdjson::SIMDJSON_PADDING);
        document->source_ = SourceText(std::move(name), std::move(bytes));

        JsonParser parser(*document);
        if (fault) {
            diagnostics.error(parser.position(document->source_.text().size()), *fault,
                              "save the file as UTF-8");
            return nullptr;
        }
        return parser.run(diagnostics) ? document : nullptr;
    }

private:
    explicit JsonParser(JsonDocument& document) : document_(document), nodes_(document.nodes_) {}

    SourcePosition position(std::size_t offset) const {
        return {&document_.source_, static_cast<std::uint32_t>(offset)};
    }

    bool run(Diagnostics& diagnostics) {
        const std::string& text = document_.source_.text();
        if (!read_container_document(text)) {
            std::string strict = text;
            if (const auto fault = detail::make_strict(strict)) {
                diagnostics.error(position(fault->offset), fault->message, fault->hint);
                return false;
            }
            if (!read_strict_document(strict)) {
                diagnostics.error(position(0), "there is not enough memory to parse this file");
                return false;
            }
        }

        for (const auto& [first, repeat] : repeated_keys_) {
            const JsonValue key(&document_, &nodes_[repeat]);
            diagnostics.error(key.position(),
                              fmt::format("the key {} is repeated", json_quoted(key.string())),
                              fmt::format("it is first on line {}; keep one of the two",
                                          position(nodes_[first].offset).locate().line));
        }
        return true;
    }

    /// On-Demand reads a lone scalar by another interface, so this puts one in an array instead.
    bool read_strict_document(std::string& text) {
        const char first = text[detail::skip_trivia(text, 0)];
        const bool is_scalar = first != '{' && first != '[';
        if (is_scalar) {
            text = '[' + text + ']';
        }

        text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
        if (!read_container_document(text, is_scalar ? 1 : 0)) {
            return false;
        }
        if (is_scalar) {
            nodes_.erase(nodes_.begin());
        }
        return true;
    }

    bool read_container_document(const std::string& text, std::size_t added_bytes = 0) {
        start_ = text.data() + added_bytes;
        nodes_.clear();
        repeated_keys_.clear();

        // Scenes have a value for every five bytes or so. Pages never reached cost nothing.
        nodes_.reserve((text.size() / 4) + 1);

        ondemand::parser parser;
        ondemand::document json;
        ondemand::value root;
        if (failed(parser.iterate(text.data(), text.size(), text.capacity()).get(json)) ||
            failed(json.get_value().get(root)) || !read_value(root, 0)) {
            return false;
        }

        const bool is_at_end = failed(json.current_location().error());
        return is_at_end && nodes_.front().kind >= JsonKind::array;
    }

    static bool failed(simdjson::error_code error) { return error != simdjson::SUCCESS; }

    [[gnu::always_inline]] JsonNode& add(JsonKind kind, const char* at, std::size_t size = 0) {
        const auto offset = static_cast<std::uint32_t>(at - start_);
        return nodes_.emplace_back() = JsonNode{offset, static_cast<std::uint32_t>(size), kind, {}};
    }

    /// Inlined into the loops over containers, so that a scalar costs no call and its iterator
    /// stays in registers.
    [[gnu::always_inline]] bool read_value(ondemand::value value, std::size_t depth) {
        const std::string_view token = value.raw_json_token();
        const char* const at = token.data();

        switch (*at) {
        case '{': {
            ondemand::object object;
            return depth < max_json_depth && !failed(value.get_object().get(object)) &&
                   read_object(object, at, depth + 1);
        }
        case '[': {
            ondemand::array array;
            return depth < max_json_depth && !failed(value.get_array().get(array)) &&
                   read_array(array, at, depth + 1);
        }
        case '"':
            return read_string(at, [&] { return value.get_string(); });
        case 't':
            add(JsonKind::boolean, at, 1);
            return is_exactly(token, "true");
        case 'f':
            add(JsonKind::boolean, at, 0);
            return is_exactly(token, "false");
        case 'n':
            add(JsonKind::null, at);
            return is_exactly(token, "null");
        default:
            double& number = add(JsonKind::number, at).number;
            return !failed(value.get_double().get(number)) || read_extreme_number(token, number);
        }
    }

    /// A token includes the spaces after it.
    static bool is_exactly(std::string_view token, std::string_view word) {
        return token.starts_with(word) &&
               token.find_first_not_of(" \t\r\n", word.size()) == std::string_view::npos;
    }

    /// simdjson refuses 1e999. Here it is infinity, for whoever reads it to report by its name.
    static bool read_extreme_number(std::string_view token, double& number) {
        const std::string_view digits = token.substr(0, detail::number_length(token));
        if (digits.empty() || !is_exactly(token, digits)) {
            return false;
        }

        if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec !=
            std::errc{}) {
            const bool is_tiny = digits.find('-', 1) != std::string_view::npos;
            number = is_tiny ? 0.0 : std::numeric_limits<double>::infinity();
            number = digits.front() == '-' ? -number : number;
        }
        return true;
    }

    template <class Unescape>
    [[gnu::always_inline]] bool read_string(const char* quote, Unescape unescape) {
        // simdjson has already checked that the string is closed.
        const char* end = quote + 1;
        while (*end != '"' && *end != '\\') {
            ++end;
        }

        if (*end == '"') {
            const char* text = document_.source_.text().data() + (quote + 1 - start_);
            add(JsonKind::string, quote, static_cast<std::size_t>(end - quote - 1)).text = text;
            return true;
        }

        std::string_view text;
        return !failed(unescape().get(text)) && keep_unescaped(quote, text);
    }

    bool keep_unescaped(const char* quote, std::string_view text) {
        const auto& kept = document_.unescaped_.emplace_back(std::make_unique<std::string>(text));
        add(JsonKind::string, quote, text.size()).text = kept->data();
        return simdjson::validate_utf8(text);
    }

    bool read_array(ondemand::array& array, const char* at, std::size_t depth) {
        const std::size_t index = nodes_.size();
        add(JsonKind::array, at);

        std::uint32_t size = 0;
        for (auto element : array) {
            if (failed(element.error()) || !read_value(element.value_unsafe(), depth)) {
                return false;
            }
            ++size;
        }

        close(index, size);
        return true;
    }

    bool read_object(ondemand::object& object, const char* at, std::size_t depth) {
        const std::size_t index = nodes_.size();
        add(JsonKind::object, at);

        std::uint32_t size = 0;
        std::uint64_t key_marks = 0;
        for (auto member : object) {
            if (failed(member.error())) {
                return false;
            }

            ondemand::field& field = member.value_unsafe();
            if (!read_string(field.key().raw() - 1, [&] { return field.unescaped_key(); })) {
                return false;
            }

            key_marks |= mark_of(nodes_.back());
            if (!read_value(field.value(), depth)) {
                return false;
            }
            ++size;
        }

        close(index, size);
        if (std::cmp_less(std::popcount(key_marks), size)) {
            find_repeated_keys({&document_, &nodes_[index]});
        }
        return true;
    }

    /// One of 64 bits. Keys with different marks differ, which clears most objects of repeats.
    static std::uint64_t mark_of(const JsonNode& key) {
        const auto first = static_cast<unsigned char>(key.text[0]);
        return std::uint64_t{1} << ((first + (7U * key.size)) % 64U);
    }

    void close(std::size_t container, std::uint32_t size) {
        nodes_[container].size = size;
        nodes_[container].extent = nodes_.size() - container;
    }

    void find_repeated_keys(JsonValue object) {
        constexpr std::size_t most_compared_in_pairs = 16;
        const auto note = [&](const JsonNode* first, const JsonNode* repeat) {
            repeated_keys_.emplace_back(first - nodes_.data(), repeat - nodes_.data());
        };

        if (object.size() <= most_compared_in_pairs) {
            for (const JsonMember member : object.members()) {
                if (const JsonNode* first = object[member.name].node() - 1;
                    first != member.key.node()) {
                    note(first, member.key.node());
                }
            }
            return;
        }

        std::unordered_map<std::string_view, const JsonNode*> keys(object.size());
        for (const JsonMember member : object.members()) {
            if (const auto [first, is_new] = keys.emplace(member.name, member.key.node());
                !is_new) {
                note(first->second, member.key.node());
            }
        }
    }

    JsonDocument& document_;
    std::vector<JsonNode>& nodes_;
    const char* start_ = nullptr;
    std::vector<std::pair<std::size_t, std::size_t>> repeated_keys_;
};

namespace {

std::string too_large_message() {
    return fmt::format("the file is larger than the limit of {} MiB", max_file_bytes >> 20U);
}

/// Says why, if the file cannot be read.
std::optional<std::string> read_bytes(const std::filesystem::path& file, std::string& bytes) {
    namespace fs = std::filesystem;

    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        return "there is no such file";
    }
    if (!error && !fs::is_regular_file(status)) {
        return fs::is_directory(status) ? "this is a folder, not a file"
                                        : "this is no ordinary file";
    }

    const std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        return "cannot read the file: " + error.message();
    }
    if (size > max_file_bytes) {
        return too_large_message();
    }

    const auto close = [](std::FILE* opened) { std::fclose(opened); };
    const std::unique_ptr<std::FILE, decltype(close)> stream(
        std::fopen(file.string().c_str(), "rb"));
    if (stream) {
        bytes.reserve(size + simdjson::SIMDJSON_PADDING);
        bytes.resize(size);
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
    }
    if (!stream || std::ferror(stream.get()) != 0) {
        return "cannot read the file: " + std::generic_category().message(errno);
    }
    return std::nullopt;
}

} // namespace

std::shared_ptr<const JsonDocument> JsonDocument::read(const std::filesystem::path& file,
                                                       Diagnostics& diagnostics) {
    std::string bytes;
    if (const std::optional<std::string> fault = read_bytes(file, bytes)) {
        diagnostics.file_error(file, *fault);
        return nullptr;
    }
    return parse(std::move(bytes), display_name(file), diagnostics);
}

std::shared_ptr<const JsonDocument> JsonDocument::parse(std::string bytes, std::string name,
                                                        Diagnostics& diagnostics) {
    if (bytes.size() > max_file_bytes) {
        diagnostics.file_error(name, too_large_message());
        return nullptr;
    }
    return JsonParser::parse(std::move(bytes), std::move(name), diagnostics);
}

} // namespace troupe
