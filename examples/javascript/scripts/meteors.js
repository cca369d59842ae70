// The project's entry script: it has no owner, and holds the systems.

import { PrefabRegistry, world } from "troupe/ecs";
import { Burning, Position, Threatens, Velocity } from "./components.js";

PrefabRegistry.register({
    name: "Meteor",
    components: [
        { type: "Velocity", data: { x: 1 } },
        { type: "Sprite", data: { shape: "circle", color: [1, 0.5, 0, 1] } },
        Burning,
    ],
});

const moving = world.query(Position, Velocity);

world.addSystem(function move(dt) {
    for (const batch of moving.batches()) {
        const positions = batch.columnMut(Position);
        const velocities = batch.column(Velocity);
        for (let index = 0; index < positions.length; index++) {
            positions[index] += velocities[index] * dt;
        }
    }
});

world.addSystem({
    name: "land",
    phase: "PostUpdate",
    run() {
        world.query(Position, Threatens).each((meteor, position, threat) => {
            if (position.y <= 0) {
                Events.emit("impact", threat.target, threat.damage);
                world.destroy(meteor);
            }
        });
    },
});
