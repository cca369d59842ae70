#include "desktop.hpp"

#include <xcb/xcb.h>

#include <chrono>
#include <cstring>
#include <memory>
#include <span>
#include <thread>

namespace desktop {
namespace {

template <typename Reply>
auto owned(Reply* reply) {
    return std::unique_ptr<Reply, void (*)(void*)>(reply, std::free);
}

} // namespace

Desktop::Desktop() : connection_(xcb_connect(nullptr, nullptr)) {}

Desktop::~Desktop() {
    xcb_disconnect(connection_);
}

void Desktop::find_window(const std::string& title) {
    const xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(connection_)).data->root;

    const auto is_the_one = [&](xcb_window_t window) {
        const auto name = owned(xcb_get_property_reply(
            connection_,
            xcb_get_property(connection_, 0, window, atom("_NET_WM_NAME"), XCB_ATOM_ANY, 0, 256),
            nullptr));
        const auto attributes = owned(xcb_get_window_attributes_reply(
            connection_, xcb_get_window_attributes(connection_, window), nullptr));

        return name && attributes && attributes->map_state == XCB_MAP_STATE_VIEWABLE &&
               title == std::string(static_cast<const char*>(xcb_get_property_value(name.get())),
                                    xcb_get_property_value_length(name.get()));
    };

    const bool found = eventually([&] {
        const auto tree =
            owned(xcb_query_tree_reply(connection_, xcb_query_tree(connection_, root), nullptr));
        window_ = 0;
        for (const auto window :
             std::span(xcb_query_tree_children(tree.get()), tree->children_len)) {
            window_ = is_the_one(window) ? window : window_;
        }
        return window_ != 0;
    });
    if (!found) {
        throw std::runtime_error("no window is called " + title);
    }
    act("windowfocus --sync %w");
}

void Desktop::act(std::string words) const {
    for (std::size_t at = words.find("%w"); at != std::string::npos; at = words.find("%w")) {
        words.replace(at, 2, std::to_string(window_));
    }
    if (std::system(("xdotool " + words).c_str()) != 0) {
        throw std::runtime_error("xdotool (Debian: xdotool) could not " + words);
    }
}

std::uint32_t Desktop::pixel(int x, int y) const {
    const auto request =
        xcb_get_image(connection_, XCB_IMAGE_FORMAT_Z_PIXMAP, window_, static_cast<std::int16_t>(x),
                      static_cast<std::int16_t>(y), 1, 1, 0xff'ffff);
    const auto image = owned(xcb_get_image_reply(connection_, request, nullptr));
    if (!image) {
        throw std::runtime_error("the window has no such pixel");
    }

    std::uint32_t color = 0;
    std::memcpy(&color, xcb_get_image_data(image.get()), sizeof color);
    return color;
}

void Desktop::take_focus_away() const {
    xcb_set_input_focus(connection_, XCB_INPUT_FOCUS_NONE, XCB_NONE, XCB_CURRENT_TIME);
    xcb_flush(connection_);
}

void Desktop::press_close_button() const {
    xcb_client_message_event_t message{.response_type = XCB_CLIENT_MESSAGE,
                                       .format = 32,
                                       .window = window_,
                                       .type = atom("WM_PROTOCOLS")};
    message.data.data32[0] = atom("WM_DELETE_WINDOW");

    xcb_send_event(connection_, 0, window_, 0, reinterpret_cast<const char*>(&message));
    xcb_flush(connection_);
}

std::uint32_t Desktop::atom(const std::string& name) const {
    const auto request = xcb_intern_atom(connection_, 0, name.size(), name.data());
    return owned(xcb_intern_atom_reply(connection_, request, nullptr))->atom;
}

bool eventually(const std::function<bool()>& condition) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > end) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

} // namespace desktop
