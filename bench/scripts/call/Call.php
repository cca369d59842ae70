<?php

// The baseline is max, an internal function, which PHP 8.2 calls and does not inline.

function on_update(): void
{
    $size = Bench::size();
    $sum = 0.0;

    if (Bench::is_bare()) {
        for ($i = 0; $i < $size; $i++) {
            $sum += max($i, 0.5);
        }
    } else {
        for ($i = 0; $i < $size; $i++) {
            $sum += Bench::larger($i, 0.5);
        }
    }
    Bench::report($sum);
}
