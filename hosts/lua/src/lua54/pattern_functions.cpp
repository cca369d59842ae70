// The four functions of `string` that take patterns, over the matcher that the budget can stop.

#include "paced_functions.hpp"
#include "pattern.hpp"
#include "sandboxed/sandbox.hpp"

namespace troupe::lua {

namespace {

int push_bounds(lua_State* lua, std::size_t start, std::size_t end) {
    lua_pushinteger(lua, static_cast<lua_Integer>(start) + 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(end));
    return 2;
}

int search_text(lua_State* lua, bool with_bounds) {
    if (with_bounds && asks_for_plain_text(lua)) {
        return find_plain_text(lua);
    }

    const std::string_view subject = check_text(lua, 1);
    Pattern pattern(lua, check_text(lua, 2), subject, true);
    for (std::size_t start = start_argument(lua, 3, subject); start <= subject.size(); ++start) {
        if (const std::optional<std::size_t> end = pattern.match_at(start)) {
            const int bounds = with_bounds ? push_bounds(lua, start, *end) : 0;
            return bounds +
                   (with_bounds && pattern.capture_count() == 0 ? 0 : pattern.push_captures());
        }
        if (pattern.anchored()) {
            break;
        }
    }

    lua_pushnil(lua);
    return 1;
}

/// Its upvalues are the subject, the pattern, the next offset, and where the last match ended.
int next_match(lua_State* lua) {
    const std::string_view subject = text_at(lua, lua_upvalueindex(1));
    Pattern pattern(lua, text_at(lua, lua_upvalueindex(2)), subject, false);
    const auto last_end = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(4)));

    for (auto start = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
         start <= subject.size(); ++start) {
        const std::optional<std::size_t> end = pattern.match_at(start);
        if (end && *end != last_end) {
            lua_pushinteger(lua, static_cast<lua_Integer>(*end));
            lua_copy(lua, -1, lua_upvalueindex(3));
            lua_replace(lua, lua_upvalueindex(4));
            return pattern.push_captures();
        }
    }
    return 0;
}

int match_all(lua_State* lua) {
    const std::string_view subject = check_text(lua, 1);
    check_text(lua, 2);
    const std::size_t start = start_argument(lua, 3, subject);

    lua_settop(lua, 2);
    lua_pushinteger(lua, static_cast<lua_Integer>(start));
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, next_match, 4);
    return 1;
}

void add_text(luaL_Buffer& buffer, std::string_view text) {
    luaL_addlstring(&buffer, text.data(), text.size());
}

void add_template(lua_State* lua, luaL_Buffer& buffer, const Pattern& pattern,
                  std::string_view matched) {
    std::string_view rest = text_at(lua, 3);
    for (std::size_t escape = 0; (escape = rest.find('%')) != std::string_view::npos;) {
        add_text(buffer, rest.substr(0, escape));
        const char code = escape + 1 < rest.size() ? rest[escape + 1] : '\0';

        if (code == '%' || code == '0') {
            add_text(buffer, code == '%' ? "%" : matched);
        } else if (code < '1' || code > '9') {
            raise(lua, "invalid use of '%' in replacement string");
        } else if (const auto number = static_cast<std::size_t>(code - '1');
                   number == 0 || number < pattern.capture_count()) {
            pattern.push_capture(number);
            luaL_addvalue(&buffer);
        } else {
            raise(lua, std::string("invalid capture index %") + code + " in replacement string");
        }
        rest.remove_prefix(escape + 2);
    }
    add_text(buffer, rest);
}

/// Adds what the third argument of `gsub` makes of one match.
void add_replacement(lua_State* lua, luaL_Buffer& buffer, const Pattern& pattern,
                     std::string_view matched) {
    if (lua_isfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        const int count = pattern.push_captures();
        lua_call(lua, count, 1);
    } else if (lua_istable(lua, 3)) {
        pattern.push_capture(0);
        lua_gettable(lua, 3);
    } else {
        add_template(lua, buffer, pattern, matched);
        return;
    }

    if (lua_toboolean(lua, -1) == 0) {
        lua_pop(lua, 1);
        add_text(buffer, matched);
    } else if (lua_isstring(lua, -1) != 0) {
        luaL_addvalue(&buffer);
    } else {
        raise(lua, std::string("invalid replacement value (a ") + luaL_typename(lua, -1) + ")");
    }
}

int substitute(lua_State* lua) {
    const std::string_view subject = check_text(lua, 1);
    Pattern pattern(lua, check_text(lua, 2), subject, true);
    luaL_argexpected(lua,
                     lua_isstring(lua, 3) != 0 || lua_isfunction(lua, 3) || lua_istable(lua, 3), 3,
                     "string/function/table");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    const std::size_t template_size = text_at(lua, 3).size();

    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    Pacer pacer(lua);
    lua_Integer count = 0;
    std::size_t copied = 0;

    for (std::size_t start = 0; start <= subject.size() && count < most;) {
        const std::optional<std::size_t> end = pattern.match_at(start);

        // An empty match straight after another match does not count.
        if (end && (count == 0 || *end != copied)) {
            add_text(buffer, subject.substr(copied, start - copied));
            add_replacement(lua, buffer, pattern, subject.substr(start, *end - start));
            pacer.work(1 + template_size);
            start = copied = *end;
            ++count;
        } else {
            ++start;
        }

        if (pattern.anchored()) {
            break;
        }
    }

    add_text(buffer, subject.substr(copied));
    luaL_pushresult(&buffer);
    lua_pushinteger(lua, count);
    return 2;
}

} // namespace

void replace_pattern_functions(lua_State* lua) {
    set_function(lua, "find", [](lua_State* thread) { return search_text(thread, true); });
    set_function(lua, "match", [](lua_State* thread) { return search_text(thread, false); });
    set_function(lua, "gmatch", match_all);
    set_function(lua, "gsub", substitute);
}

} // namespace troupe::lua
