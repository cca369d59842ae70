<?php

function on_start(): void
{
    Tags::add('book', 'PHP');
}
