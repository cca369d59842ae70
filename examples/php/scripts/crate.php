<?php

require_once 'health.php';

function on_start(): void
{
    Events::on('blast', function (string $victim, float $damage): void {
        if ($victim === Troupe::entity_id()) {
            echo "$victim takes $damage, and has ", hurt($victim, $damage), " left\n";
        }
    });
}

function on_update(float $dt): void
{
    [$x, $y, $z] = Transform3D::get_position(null);
    Transform3D::set_position(null, $x - 4 * $dt, $y, $z);
}
