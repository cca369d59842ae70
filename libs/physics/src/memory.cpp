#include "memory.hpp"

namespace troupe::physics {

void describe(Reflect<BodyMemory>& type) {
    type.name("troupe.Body2D")
        .internal()
        .unique()
        .field("fingerprint", &BodyMemory::fingerprint)
        .field("seconds_still", &BodyMemory::seconds_still)
        .field("asleep", &BodyMemory::asleep);
}

void describe(Reflect<PressurePoint>& type) {
    type.field("features", &PressurePoint::features)
        .field("normal_impulse", &PressurePoint::normal_impulse)
        .field("tangent_impulse", &PressurePoint::tangent_impulse);
}

void describe(Reflect<Pressure>& type) {
    type.field("first", &Pressure::first)
        .field("second", &Pressure::second)
        .field("first_piece", &Pressure::first_piece)
        .field("second_piece", &Pressure::second_piece)
        .field("normal", &Pressure::normal)
        .field("point", &Pressure::point)
        .field("impulse", &Pressure::impulse)
        .field("points", &Pressure::points);
}

void describe(Reflect<Touch>& type) {
    type.field("first", &Touch::first)
        .field("second", &Touch::second)
        .field("trigger", &Touch::trigger)
        .field("first_id", &Touch::first_id)
        .field("second_id", &Touch::second_id);
}

void describe(Reflect<ContactMemory>& type) {
    type.name("troupe.Contacts2D")
        .internal()
        .field("pressures", &ContactMemory::pressures)
        .field("touches", &ContactMemory::touches);
}

void describe(Reflect<Gravity>& type) {
    type.name("troupe.Gravity2D").internal().scalar(&Gravity::acceleration);
}

} // namespace troupe::physics
