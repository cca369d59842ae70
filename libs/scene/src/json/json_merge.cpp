// JSON Merge Patch (RFC 7396) over located values, which is what a prefab override is.
//
// The result is an ordinary document whose nodes come from several files, so the code that reads
// entities never learns whether one was overridden, and its errors still point at the right file.
#include <troupe/scene/json.hpp>

#include <unordered_map>

namespace troupe {

class JsonMerger {
public:
    explicit JsonMerger(JsonDocument& document) : document_(document) {}

    /// Merges as though `patch` were wrapped in one object for each key of `path`.
    void merge_at(JsonValue base, std::span<const std::string_view> path, JsonValue patch,
                  SourcePosition position) {
        if (path.empty()) {
            merge(base, patch);
            return;
        }

        const std::size_t object = open(base.is_object() ? base.position() : position);
        const auto add_patched = [&](JsonValue old, SourcePosition key_position) {
            const bool leaves_nothing = patch.is_null() && (path.size() == 1 || !old);
            if (!leaves_nothing) {
                add_key(object, path.front(), key_position);
                merge_at(old, path.subspan(1), patch, position);
            }
        };

        bool is_found = false;
        for (const JsonMember member : base.members()) {
            if (member.name == path.front()) {
                add_patched(member.value, member.key.position());
                is_found = true;
            } else {
                add_key(object, member.name, member.key.position());
                copy(member.value);
            }
        }
        if (!is_found) {
            add_patched({}, position);
        }
        close(object);
    }

private:
    void merge(JsonValue base, JsonValue patch) {
        if (!patch.is_object()) {
            copy(patch);
            return;
        }

        std::unordered_map<std::string_view, JsonValue> unused;
        for (const JsonMember member : patch.members()) {
            unused.emplace(member.name, member.value);
        }

        const std::size_t object = open((base.is_object() ? base : patch).position());
        const auto add_patched = [&](const JsonMember& member, JsonValue old, JsonValue change) {
            if (!change.is_null()) {
                add_key(object, member.name, member.key.position());
                merge(old, change);
            }
        };

        for (const JsonMember member : base.members()) {
            if (const auto change = unused.extract(member.name)) {
                add_patched(member, member.value, change.mapped());
            } else {
                add_key(object, member.name, member.key.position());
                copy(member.value);
            }
        }
        for (const JsonMember member : patch.members()) {
            if (unused.contains(member.name)) {
                add_patched(member, {}, member.value);
            }
        }
        close(object);
    }

    void copy(JsonValue value) {
        const detail::JsonNode* end = value.node()->next();
        for (const detail::JsonNode* node = value.node(); node != end; ++node) {
            document_.nodes_.push_back(*node);
            document_.origins_.push_back(JsonValue(value.document_, node).position().source);
        }
    }

    detail::JsonNode& add(JsonKind kind, SourcePosition position) {
        document_.origins_.push_back(position.source);
        return document_.nodes_.emplace_back(detail::JsonNode{position.offset, 0, kind, {}});
    }

    std::size_t open(SourcePosition position) {
        add(JsonKind::object, position);
        return document_.nodes_.size() - 1;
    }

    void add_key(std::size_t object, std::string_view name, SourcePosition position) {
        detail::JsonNode& key = add(JsonKind::string, position);
        key.size = static_cast<std::uint32_t>(name.size());
        key.text = name.data();
        ++document_.nodes_[object].size;
    }

    void close(std::size_t object) {
        document_.nodes_[object].extent = document_.nodes_.size() - object;
    }

    JsonDocument& document_;
};

std::shared_ptr<const JsonDocument> JsonDocument::merge(JsonValue base,
                                                        std::span<const std::string_view> path,
                                                        JsonValue patch,
                                                        SourcePosition path_position) {
    auto document = std::make_shared<JsonDocument>();
    JsonMerger(*document).merge_at(base, path, patch, path_position);
    return document;
}

} // namespace troupe
