import { addComponent, spawnPrefab, world } from "troupe/ecs";
import { Position, Threatens } from "./components.js";

const count = 1;

/** @type {troupe.PropertySchema} */
export const property_schema = {
    count: { type: "integer", default: 1, minimum: 0 },
    pause: { type: "number", default: 0.25 },
};

/** @param {number} seconds */
const wait = (seconds) => new Promise((resolve) => Timer.after(seconds, resolve));

export async function on_start() {
    for (let index = 0; index < count; index++) {
        const meteor = spawnPrefab(world, "Meteor", { Velocity: { y: -30 } });
        Position.x[meteor] = 10 * Math.random();
        Position.y[meteor] = 15;
        addComponent(world, Threatens(Game.scene.Town, { damage: 1 }), meteor);
        await wait(self.pause);
    }
}
