export const property_schema = {
    speed: { type: "number", default: 1 },
};

export function on_start() {
    console.log(`${self.entity_id} has started, at speed ${self.speed}`);
}

/** @param {number} _dt The frame's length, in seconds. */
export function on_update(_dt) {}
