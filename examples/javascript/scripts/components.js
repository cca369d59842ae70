import { defineComponent, defineObjectComponent, defineRelationship, defineTag } from "troupe/ecs";

export const Position = defineComponent("Position", { x: "f32", y: "f32" });

export const Velocity = defineComponent(
    "Velocity",
    { x: "f32", y: { type: "f32", default: -20 } },
    { requires: [Position] },
);

export const Burning = defineTag("Burning");

export const Threatens = defineRelationship("Threatens", { damage: "i32" }, { exclusive: true });

export const Diary = defineObjectComponent(
    "Diary",
    class {
        /** @type {string[]} */
        entries = [];

        /** @param {string} entry */
        write(entry) {
            this.entries.push(entry);
        }
    },
);
