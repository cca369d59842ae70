<?php

/** Takes points from an entity, and returns how many it has left. */
function hurt(string $entity, float $damage): float
{
    $points = Components::get($entity, 'Health')['points'] - $damage;
    Components::set($entity, 'Health', ['points' => $points]);
    return $points;
}
