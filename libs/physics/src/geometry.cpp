// Hulls, normals and masses are worked out here, in doubles. Box2D has its own functions for them,
// but those assert on shapes that are thin, small, or far from their body's origin.

#include "geometry.hpp"

#include "numbers.hpp"

#include <troupe/scene/physics_components.hpp>

#include <glm/ext/vector_double2.hpp>
#include <glm/geometric.hpp>

#include <numbers>
#include <span>

namespace troupe::physics {
namespace {

using Point = glm::dvec2;

constexpr double least_area = 1e-8;
constexpr double least_inertia = 1e-5;
constexpr std::size_t most_polygon_points = 1024;

/// Twice the area of the triangle, and negative if its corners run clockwise.
double turn_of(Point from, Point through, Point to) {
    return (through.x - from.x) * (to.y - from.y) - (through.y - from.y) * (to.x - from.x);
}

/// Counter-clockwise, with no three corners in line. This is Andrew's monotone chain.
std::vector<Point> convex_hull(std::vector<Point> points) {
    std::ranges::sort(points, {}, [](Point point) { return std::pair(point.x, point.y); });

    std::vector<Point> hull;
    for (int side = 0; side < 2 && !points.empty(); ++side) {
        const std::size_t first = hull.size();
        for (const Point point : points) {
            while (hull.size() >= first + 2 && turn_of(hull.end()[-2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

double area_of(std::span<const Point> corners) {
    double twice = 0;
    for (std::size_t next = 2; next < corners.size(); ++next) {
        twice += turn_of(corners[0], corners[next - 1], corners[next]);
    }
    return std::abs(twice) / 2;
}

/// A convex polygon or, with a radius and one corner, a disc.
struct Figure {
    std::vector<Point> corners;
    double radius = 0;
    Surface surface;
};

/// Calls `visit(area, centre, inertia about it for each unit of area)` for each disc or triangle.
template <class Visit>
void each_patch(const Figure& figure, Visit visit) {
    const Point first = figure.corners.front();
    if (const double squared = figure.radius * figure.radius; squared > 0) {
        visit(std::numbers::pi * squared, first, squared / 2);
    }

    for (std::size_t next = 2; next < figure.corners.size(); ++next) {
        const Point one = figure.corners[next - 1] - first;
        const Point other = figure.corners[next] - first;
        visit(turn_of({}, one, other) / 2, first + (one + other) / 3.0,
              (dot(one, one) + dot(other, other) - dot(one, other)) / 18);
    }
}

b2Vec2 rounded(Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

b2PolygonShape polygon_of(std::span<const Point> corners) {
    b2PolygonShape polygon;
    polygon.m_count = static_cast<int>(corners.size());

    Point sum{};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Point edge = normalize(corners[(index + 1) % corners.size()] - corners[index]);
        polygon.m_vertices[index] = rounded(corners[index]);
        polygon.m_normals[index] = rounded({edge.y, -edge.x});
        sum += corners[index];
    }
    polygon.m_centroid = rounded(sum / static_cast<double>(corners.size()));
    return polygon;
}

/// Gathers one entity's colliders as figures, and then cuts those into pieces.
class GeometryBuilder {
public:
    GeometryBuilder(const Stretch& stretch, const Layers& layers)
        : x_axis_(stretch.x_axis), y_axis_(stretch.y_axis), layers_(layers) {}

    template <class Collider>
    void add(const Collider& collider) {
        name_ = type_of<Collider>().description().name;
        middle_ = stretched(collider.offset);
        surface_ = {collider.layer, layers_.number_of(collider.layer),
                    bounded(collider.friction, 0, largest_factor), collider.is_trigger};
        add_shape(collider);
    }

    Geometry finish(bool dynamic) && {
        if (dynamic) {
            weigh();
        }
        for (const Figure& figure : figures_) {
            cut(figure);
        }
        for (const Piece& piece : geometry_.pieces) {
            (piece.trigger ? geometry_.has_triggers : geometry_.has_solids) = true;
        }
        return std::move(geometry_);
    }

private:
    Point stretched(Point point) const { return x_axis_ * point.x + y_axis_ * point.y; }

    void complain(const char* problem) {
        geometry_.problems.push_back(std::string(name_) + ' ' + problem);
    }

    // A scale of zero is a fair way to put a collider away, so only its own fields are blamed.
    bool has_area(double area) {
        if (area == 0) {
            complain("has no area, and is left out");
        }
        return area != 0;
    }

    bool is_within_reach(Point point, double radius = 0) {
        const bool within = std::abs(point.x) + radius <= largest_reach &&
                            std::abs(point.y) + radius <= largest_reach;
        if (!within) {
            complain("reaches more than 1,000,000 units from its entity, and is left out");
        }
        return within;
    }

    void add_shape(const BoxCollider2D& box) {
        const Point half = Point(box.size) / 2.0;
        if (has_area(half.x * half.y)) {
            add_parallelogram(x_axis_ * half.x, y_axis_ * half.y);
        }
    }

    void add_shape(const CircleCollider2D& circle) {
        if (has_area(circle.radius)) {
            add_disc(middle_, std::abs(circle.radius) * std::max(length(x_axis_), length(y_axis_)));
        }
    }

    void add_shape(const CapsuleCollider2D& capsule) {
        const Point half = Point(capsule.size) / 2.0;
        if (!has_area(half.x * half.y)) {
            return;
        }

        Point across = x_axis_ * half.x;
        Point along = y_axis_ * half.y;
        if (length(across) > length(along)) {
            std::swap(across, along);
        }

        const double radius = length(across);
        if (radius == 0 || !is_within_reach(middle_, length(along))) {
            return;
        }

        // The waist is narrower by Box2D's skin, so that its corners catch on nothing.
        const Point way = normalize(along);
        const Point to_end = along - way * radius;
        const double waist = std::max(radius / 2, radius - b2_polygonRadius);

        add_disc(middle_ + to_end, radius);
        if (length(along) > radius) {
            add_disc(middle_ - to_end, radius);
            add_parallelogram(to_end, Point(-way.y, way.x) * waist);
        }
    }

    void add_shape(const PolygonCollider2D& polygon) {
        if (polygon.points.size() > most_polygon_points) {
            complain("has more than 1,024 points, and is left out");
            return;
        }

        std::vector<Point> points(polygon.points.begin(), polygon.points.end());
        if (!std::ranges::all_of(points, [&](Point point) { return is_within_reach(point); })) {
            return;
        }

        const double hull_area = area_of(convex_hull(points));
        if (!has_area(hull_area)) {
            return;
        }
        if (std::abs(area_of(points) - hull_area) > hull_area / 1000) {
            complain("is not a convex outline, so its convex hull is used");
        }

        for (Point& point : points) {
            point = middle_ + stretched(point);
        }
        add_polygon(std::move(points));
    }

    void add_parallelogram(Point one, Point other) {
        add_polygon({middle_ - one - other, middle_ + one - other, middle_ + one + other,
                     middle_ - one + other});
    }

    void add_polygon(std::vector<Point> points) {
        if (std::ranges::all_of(points, [&](Point point) { return is_within_reach(point); })) {
            if (points = convex_hull(std::move(points)); area_of(points) >= least_area) {
                figures_.push_back({std::move(points), 0, surface_});
            }
        }
    }

    void add_disc(Point center, double radius) {
        if (is_within_reach(center, radius) && radius * radius >= least_area) {
            figures_.push_back({{center}, radius, surface_});
        }
    }

    /// Mass is spread evenly over what is solid.
    void weigh() {
        const auto each_solid_patch = [&](auto visit) {
            for (const Figure& figure : figures_) {
                if (!figure.surface.trigger) {
                    each_patch(figure, visit);
                }
            }
        };

        double total = 0;
        Point moment{};
        each_solid_patch([&](double area, Point center, double) {
            total += area;
            moment += center * area;
        });
        if (total == 0) {
            return;
        }

        const Point middle = moment / total;
        double inertia = 0;
        each_solid_patch([&](double area, Point center, double own) {
            inertia += area * (own + dot(center - middle, center - middle));
        });

        geometry_.center = middle;
        geometry_.inertia = static_cast<float>(std::max(inertia / total, least_inertia));
    }

    void cut(const Figure& figure) {
        std::vector<Point> corners;
        corners.reserve(figure.corners.size());
        for (const Point corner : figure.corners) {
            corners.emplace_back(to_glm(rounded(corner - Point(geometry_.center))));
        }

        if (figure.radius > 0) {
            b2CircleShape disc;
            disc.m_p = rounded(corners.front());
            disc.m_radius = static_cast<float>(figure.radius);
            geometry_.pieces.push_back({figure.surface, disc});
            return;
        }

        // Rounding may have merged corners. Slices come off until what is left is small enough.
        corners = convex_hull(std::move(corners));
        while (corners.size() >= 3) {
            const auto taken = std::min<std::ptrdiff_t>(std::ssize(corners), b2_maxPolygonVertices);
            geometry_.pieces.push_back(
                {figure.surface, polygon_of({corners.begin(), corners.begin() + taken})});
            corners.erase(corners.begin() + 1, corners.begin() + taken - 1);
        }
    }

    Point x_axis_;
    Point y_axis_;
    const Layers& layers_;

    // Of the collider being added.
    std::string_view name_;
    Point middle_{};
    Surface surface_;

    std::vector<Figure> figures_;
    Geometry geometry_;
};

template <class Visit>
void each_collider(const World& world, Entity entity, Visit visit) {
    const auto visit_if_present = [&](const auto* collider) {
        if (collider != nullptr) {
            visit(*collider);
        }
    };

    visit_if_present(world.try_get<BoxCollider2D>(entity));
    visit_if_present(world.try_get<CircleCollider2D>(entity));
    visit_if_present(world.try_get<CapsuleCollider2D>(entity));
    visit_if_present(world.try_get<PolygonCollider2D>(entity));
}

void fingerprint_shape(Fingerprint& print, const BoxCollider2D& box) {
    print.add(std::uint64_t{1}, box.size);
}

void fingerprint_shape(Fingerprint& print, const CircleCollider2D& circle) {
    print.add(std::uint64_t{2}, circle.radius);
}

void fingerprint_shape(Fingerprint& print, const CapsuleCollider2D& capsule) {
    print.add(std::uint64_t{3}, capsule.size);
}

void fingerprint_shape(Fingerprint& print, const PolygonCollider2D& polygon) {
    print.add(std::uint64_t{4});
    for (const glm::vec2 point : polygon.points) {
        print.add(point);
    }
}

bool has_dynamic_body(const World& world, Entity entity) {
    const auto* body = world.try_get<Rigidbody2D>(entity);
    return body != nullptr && body->body_type == BodyType::dynamic;
}

} // namespace

Geometry geometry_of(const World& world, Entity entity, const Stretch& stretch,
                     const Layers& layers) {
    GeometryBuilder builder(stretch, layers);
    each_collider(world, entity, [&](const auto& collider) { builder.add(collider); });
    return std::move(builder).finish(has_dynamic_body(world, entity));
}

std::uint64_t fingerprint_geometry(const World& world, Entity entity, const Stretch& stretch) {
    Fingerprint print;
    print.add(stretch.x_axis, stretch.y_axis, has_dynamic_body(world, entity));

    each_collider(world, entity, [&](const auto& collider) {
        fingerprint_shape(print, collider);
        print.add(collider.offset, collider.is_trigger, collider.layer, collider.friction);
    });
    return print.value();
}

} // namespace troupe::physics
