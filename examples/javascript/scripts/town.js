import { components, world } from "troupe/ecs";
import { Diary } from "./components.js";

export default class Town {
    hits = 0;

    on_start() {
        world.attach(self.entity_id, Diary);
        Events.on("impact", (target, damage) => this.takeHit(target, damage));
    }

    /**
     * @param {number} town
     * @param {number} damage
     */
    takeHit(town, damage) {
        const shield = world.get(town, components.Shield);
        shield.strength = Math.max(shield.strength - damage, 0);
        world.getMut(town, Diary).write(`hit ${++this.hits}`);
        Events.emit("news", `the shield is at ${shield.strength}`);
    }

    on_destroy() {
        console.log("diary:", world.get(self.entity_id, Diary).entries.join(", "));
    }
}
