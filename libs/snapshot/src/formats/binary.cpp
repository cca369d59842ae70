// The inside of a binary save: Values, one after another, each a tag and then what it says.
// Counts and integers are LEB128. A key is spelt once, and after that is its number.

#include "formats/document.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/snapshot/save.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

namespace troupe::detail {

namespace {

enum class Tag : std::uint8_t {
    null,
    no,
    yes,
    /// Zigzag: 0, -1, 1, -2 and so on.
    integer,
    real32,
    real64,
    string,
    /// Index, then generation.
    entity,
    array,
    object,
};

/// A longer key is spelt each time, so that a byte of a file never stands for much memory.
constexpr std::size_t longest_numbered_key = 64;

bool fits_float(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max() &&
           static_cast<float>(number) == number;
}

class BinaryWriter final : public DocumentWriter {
public:
    void add_record(const Value& record) override {
        write(record, 0);
        if (bytes_.size() > max_save_bytes) {
            throw Error("cannot save more than 2 GiB");
        }
    }

    std::string finish() override { return seal(bytes_); }

private:
    void write(const Value& value, std::size_t depth) {
        if (depth > max_save_depth) {
            throw Error(fmt::format("cannot save values nested over {} deep", max_save_depth));
        }

        switch (value.kind()) {
        case Value::Kind::null:
            return write(Tag::null);
        case Value::Kind::boolean:
            return write(value.as_boolean() ? Tag::yes : Tag::no);
        case Value::Kind::integer:
            write(Tag::integer);
            return write_count(static_cast<std::uint64_t>(value.as_integer()) << 1 ^
                               static_cast<std::uint64_t>(value.as_integer() >> 63));
        case Value::Kind::real:
            return fits_float(value.as_real())
                       ? write_real(Tag::real32, static_cast<float>(value.as_real()))
                       : write_real(Tag::real64, value.as_real());
        case Value::Kind::string:
            write(Tag::string);
            return write_text(value.as_string());
        case Value::Kind::entity:
            write(Tag::entity);
            write_count(value.as_entity().index());
            return write_count(value.as_entity().generation());
        case Value::Kind::array:
            write(Tag::array);
            write_count(value.as_array().size());
            for (const Value& element : value.as_array()) {
                write(element, depth + 1);
            }
            return;
        case Value::Kind::object:
            write(Tag::object);
            write_count(value.as_object().size());
            for (const auto& [key, member] : value.as_object()) {
                write_key(key);
                write(member, depth + 1);
            }
            return;
        }
    }

    void write(Tag tag) { bytes_ += static_cast<char>(tag); }

    void write_count(std::uint64_t count) {
        for (; count >= 0x80; count >>= 7) {
            bytes_ += static_cast<char>(count | 0x80);
        }
        bytes_ += static_cast<char>(count);
    }

    template <typename Real>
    void write_real(Tag tag, Real number) {
        write(tag);
        bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
    }

    void write_text(std::string_view text) {
        write_count(text.size());
        bytes_ += text;
    }

    void write_key(const std::string& key) {
        if (const auto known = keys_.find(key); known != keys_.end()) {
            write_count(known->second);
            return;
        }

        write_count(0);
        write_text(key);
        if (key.size() <= longest_numbered_key) {
            keys_.emplace(key, keys_.size() + 1);
        }
    }

    std::string bytes_;
    std::unordered_map<std::string, std::size_t> keys_;
};

class BinaryReader final : public DocumentReader {
public:
    BinaryReader(std::string values, std::string name)
        : values_(std::move(values)), name_(std::move(name)) {}

    void read(FunctionRef<void(Value&)> header, FunctionRef<void(Value&)> record) override {
        rest_ = values_;
        keys_.clear();

        try {
            Value next = read_value(0);
            header(next);
            while (!rest_.empty()) {
                next = read_value(0);
                record(next);
            }
        } catch (const std::runtime_error& error) {
            throw SaveError(name_, error.what());
        }
    }

private:
    static void expect(bool well_formed) {
        if (!well_formed) {
            throw Error("it is damaged: its values are malformed");
        }
    }

    Value read_value(std::size_t depth) {
        expect(depth <= max_save_depth);

        switch (static_cast<Tag>(take(1).front())) {
        case Tag::null:
            return {};
        case Tag::no:
            return false;
        case Tag::yes:
            return true;
        case Tag::integer: {
            const std::uint64_t zigzag = read_count();
            return static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
        }
        case Tag::real32:
            return read_real<float>();
        case Tag::real64:
            return read_real<double>();
        case Tag::string:
            return take(read_count());
        case Tag::entity: {
            const std::uint64_t index = read_count();
            const std::uint64_t generation = read_count();
            expect((index | generation) >> 32 == 0);
            return Entity::from_bits(generation << 32 | index);
        }
        case Tag::array:
            return read_many<Value>([&] { return read_value(depth + 1); });
        case Tag::object:
            return read_many<Value::Member>(
                [&] { return Value::Member{std::string(read_key()), read_value(depth + 1)}; });
        }

        expect(false);
        return {};
    }

    template <typename Element, typename Read>
    std::vector<Element> read_many(Read read_one) {
        const std::uint64_t count = read_count();
        expect(count <= rest_.size());

        std::vector<Element> elements;
        elements.reserve(std::min<std::size_t>(count, 64));
        while (elements.size() < count) {
            elements.push_back(read_one());
        }
        return elements;
    }

    std::string_view take(std::uint64_t size) {
        expect(size <= rest_.size());
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::uint64_t read_count() {
        std::uint64_t count = 0;
        for (int shift = 0;; shift += 7) {
            expect(shift < 64);
            const auto byte = static_cast<std::uint8_t>(take(1).front());
            count |= std::uint64_t{byte & 0x7fU} << shift;

            if (byte < 0x80) {
                return count;
            }
        }
    }

    template <typename Real>
    double read_real() {
        Real number;
        take(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
        return number;
    }

    std::string_view read_key() {
        if (const std::uint64_t number = read_count(); number != 0) {
            expect(number <= keys_.size());
            return keys_[number - 1];
        }

        const std::string_view key = take(read_count());
        if (key.size() <= longest_numbered_key) {
            keys_.push_back(key);
        }
        return key;
    }

    std::string values_;
    std::string name_;
    std::string_view rest_;
    std::vector<std::string_view> keys_;
};

} // namespace

std::unique_ptr<DocumentWriter> write_binary(const Value& header) {
    auto writer = std::make_unique<BinaryWriter>();
    writer->add_record(header);
    return writer;
}

std::unique_ptr<DocumentReader> read_binary(std::string_view bytes, const std::string& name) {
    return std::make_unique<BinaryReader>(unseal(bytes, name), name);
}

} // namespace troupe::detail
