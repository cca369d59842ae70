<?php

$property_schema = [
    'speed' => ['type' => 'number', 'default' => 1],
];

function on_start(): void
{
    echo Troupe::entity_id(), ' has started, at speed ', Troupe::property('speed'), "\n";
}

/** @param float $dt The frame's length, in seconds. */
function on_update(float $dt): void
{
}
