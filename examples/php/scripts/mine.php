<?php

$property_schema = [
    'radius' => ['type' => 'number', 'default' => 2, 'minimum' => 0],
    'damage' => ['type' => 'number', 'default' => 40],
];

function on_update(): void
{
    $here = Transform3D::get_position(null);

    foreach (World::find_in_radius($here, Troupe::property('radius')) as $id) {
        if (Tags::has($id, 'fragile')) {
            echo "mine catches $id\n";
            Events::emit('blast', $id, Troupe::property('damage'));
            Entity::destroy(null);
            return;
        }
    }
}
