import { defineComponent, defineObjectComponent, world } from "troupe/ecs";
import { edition, word } from "./helper.js";

export const property_schema = {
    hat: { type: "entity" },
    fails: { type: "boolean", default: false },
};

const Heat = defineComponent("Heat", { degrees: "f32" });
const Diary = defineObjectComponent("Diary", { entries: [] });

function strike() {
    const spark = Entity.spawn({ name: word(), components: { Transform2D: {} } });
    Entity.destroy_after(spark, 0.2);
    world.attach(spark, Heat({ degrees: 900 }), Diary({ entries: [word()] }));
    Events.emit("spark", spark, { word: word() });

    try {
        Tags.add(word(), "lost");
    } catch {
        return;
    }
    throw new Error("a call that should be refused was not");
}

export function on_start() {
    const hot = world.query(Heat);
    world.addSystem(() => {
        for (const batch of hot.batches()) {
            batch.columnMut(Heat).fill(800);
        }
    });
    world.observe("remove", Diary, word);
    world.nextFrame().then(word);

    Timer.every(0.4, strike);
    Timer.after(1e9, strike);
    Events.on(word(), strike);
    Events.on("spark", (spark) => {
        self.lastSeen = spark;
    });

    if (self.fails) {
        Tags.add("nobody-at-all", "lost");
    }
}

/** @param {string} other */
export function on_trigger_enter(other) {
    self.lastSeen = other;
}

export function on_edition() {
    console.log("edition 0." + edition);
}

// A script can neither start QuickJS's collector nor ask about its heap, which is part of malloc's.
export function on_collect() {
    console.log(0);
}
