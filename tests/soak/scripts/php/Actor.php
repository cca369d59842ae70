<?php

require_once 'helper.php';

$property_schema = [
    'hat' => ['type' => 'entity'],
    'fails' => ['type' => 'boolean', 'default' => false],
];

function strike(): void
{
    $spark = Entity::spawn(['name' => word(), 'components' => ['Transform2D' => []]]);
    Entity::destroy_after($spark, 0.2);
    Events::emit('spark', $spark, ['word' => word()]);

    try {
        Tags::add(word(), 'lost');
    } catch (Troupe\Exception) {
        return;
    }
    throw new LogicException('a call that should be refused was not');
}

function on_start(): void
{
    Timer::every(0.4, 'strike');
    Timer::after(1e9, 'strike');
    Events::on(word(), 'strike');
    Events::on('spark', fn (string $spark) => on_trigger_enter($spark));

    if (Troupe::property('fails')) {
        Tags::add('nobody-at-all', 'lost');
    }
}

function on_trigger_enter(string $other): void
{
    $GLOBALS['last_seen'] = $other;
}

function on_edition(): void
{
    echo 'edition 0.', EDITION, "\n";
}

function on_collect(): void
{
    gc_collect_cycles();
    echo memory_get_usage(), "\n";
}
