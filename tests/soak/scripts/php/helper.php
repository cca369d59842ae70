<?php

const EDITION = 'edition 0.';

function word(): string
{
    return 'word-' . mt_rand();
}
