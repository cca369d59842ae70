import { defineComponent, world } from "troupe/ecs";

const size = Bench.size();
const fields = { x: "f32", y: "f32", z: "f32" };

/** @returns {() => Iterable<[Float32Array, Float32Array]>} Positions, with their velocities. */
function bareArrays() {
    const positions = new Float32Array(3 * size);
    const velocities = positions.map((_, index) => 1 + (index % 3));
    return () => [[positions, velocities]];
}

/** @returns {() => Iterable<[Float32Array, Float32Array]>} */
function columns() {
    const Position = defineComponent("Position", fields);
    const Velocity = defineComponent("Velocity", fields);
    const moving = world.query(Position, Velocity);
    world.createMany(size, [Position, Velocity({ x: 1, y: 2, z: 3 })]);

    return function* () {
        for (const batch of moving.batches()) {
            yield [batch.columnMut(Position), batch.column(Velocity)];
        }
    };
}

const arrays = Bench.is_bare() ? bareArrays() : columns();

/** @param {number} dt */
export function on_update(dt) {
    for (const [positions, velocities] of arrays()) {
        for (let index = 0, end = positions.length; index < end; index++) {
            positions[index] += velocities[index] * dt;
        }
    }
}

export function on_destroy() {
    let sum = 0;
    for (const [positions] of arrays()) {
        sum = positions.reduce((total, each) => total + each, sum);
    }
    Bench.report(sum);
}
