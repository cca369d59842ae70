// Registers a prefab, spawns three of it, and drops more on top of those.
import { Timer, Transform3D } from "troupe";
import { PrefabRegistry, defineComponent, Types, spawnPrefab, world } from "troupe/ecs";

const GRAVITY = 9.81;
const PINE = [0.8, 0.58, 0.33, 1];
const OAK = [0.5, 0.32, 0.18, 1];

// Troupe holds a Rigidbody3D as data and does not move it, so falling is this script's own work.
const Falling = defineComponent("Falling", { speed: Types.f64, floor: Types.f64 });

/** The twelve battens along a crate's edges: for each axis, the four that run along it. */
function battens() {
    return [0, 1, 2].flatMap((axis) =>
        [[-1, -1], [-1, 1], [1, -1], [1, 1]].map((sides) => {
            const position = sides.map((side) => side * 0.44);
            const size = [0.12, 0.12];
            position.splice(axis, 0, 0);
            size.splice(axis, 0, 0.99);

            return {
                components: [
                    { type: "Transform", data: { position } },
                    { type: "MeshRenderer", data: { size, color: OAK } },
                ],
            };
        }),
    );
}

/** @param {{x: number, top: number}} pile */
function dropOn(pile) {
    pile.top += 1;
    const place = { position: [pile.x, 9, 0], rotation: [0, Math.random() - 0.5, 0] };
    spawnPrefab(world, "Crate", place, Falling({ floor: pile.top }));
}

/** @param {number} dt */
function fall(dt) {
    for (const [crate, falling] of world.query(Falling)) {
        const speed = falling.speed + GRAVITY * dt;
        const [x, y, z] = Transform3D.get_position(crate);
        Transform3D.set_position(crate, x, Math.max(y - speed * dt, falling.floor), z);

        if (y - speed * dt > falling.floor) {
            world.getMut(crate, Falling).speed = speed;
        } else {
            world.detach(crate, Falling);
        }
    }
}

export function on_start() {
    PrefabRegistry.register({
        name: "Crate",
        components: [
            { type: "Transform", data: { scale: [1, 1, 1] } },
            { type: "Rigidbody3D" },
            { type: "BoxCollider3D", data: { size: [1, 1, 1], friction: 0.5 } },
            { type: "MeshRenderer", data: { size: [0.92, 0.92, 0.92], color: PINE } },
        ],
        children: battens(),
    });

    const piles = [0, 5, 10].map((x) => ({ x, top: 1 }));
    for (const { x } of piles) {
        spawnPrefab(world, "Crate", { position: [x, 1, 0] });
    }

    for (const [turn, pile] of [1, 0, 1, 2, 1, 0].entries()) {
        Timer.after(0.5 * (turn + 1), () => dropOn(piles[pile]));
    }
    world.addSystem({ phase: "FixedUpdate", run: fall });
}
