// What every script can use. The services and hooks are in services.d.ts.

declare namespace troupe {
    /** A handle, stable id, path of names or path handle. Null is the script's own entity. */
    type EntityName = number | string | Path | null;

    /** Names an entity by the names that lead to it, and is looked up at each use. */
    interface Path {
        readonly [name: string]: Path;
    }

    type Vector2 = ArrayLike<number> | { x: number; y: number };
    type Vector3 = ArrayLike<number> | { x: number; y: number; z: number };
    type Vector4 = ArrayLike<number> | { x: number; y: number; z: number; w: number };

    /** A timer, a listener, an observer or a system. It also ends with its script. */
    interface Subscription {
        /** Ends it, and says whether it was still active. */
        cancel(): boolean;
    }

    /** The script's authored properties, and once the file has run, its schema's defaults. */
    interface Self {
        /** The stable id of the script's entity. A script with no owner has null. */
        readonly entity_id: string;
        [property: string]: any;
    }

    /** What a script may declare as `property_schema`. */
    interface PropertySchema {
        [name: string]: {
            type:
                | "boolean" | "number" | "integer" | "string" | "enum"
                | "vec2" | "vec3" | "color" | "asset" | "entity";
            default?: unknown;
            minimum?: number;
            maximum?: number;
            values?: readonly string[];
        };
    }

    /** The functions that a script may define, export, or have as its default export's methods. */
    interface Hooks {}

    /** The fields of each component that the engine or the project defines. */
    interface ComponentFields {}

    interface GameServices {
        /** The roots of the scene, by name: `Game.scene.Hall.Desk`. */
        readonly scene: Path;
    }

    interface Root {
        readonly ecs: typeof import("troupe/ecs");
        readonly world: import("troupe/ecs").World;
    }
}

declare const troupe: troupe.Root;
declare const rustic: troupe.Root;
declare const demi: troupe.Root;
declare const self: troupe.Self;
declare const world: import("troupe/ecs").World;

/** Writes a line to standard output, with spaces between the values. */
declare function print(...values: unknown[]): void;

/** Each writes a line to standard output. */
declare const console: {
    [method in "log" | "debug" | "info" | "warn" | "error"]: (...values: unknown[]) => void;
} & { assert(condition: unknown, ...values: unknown[]): void };

/** `now` gives milliseconds of game time. */
declare const performance: { now(): number };

declare function queueMicrotask(job: () => void): void;

/** `Timer.after`, in milliseconds. */
declare function setTimeout<Given extends unknown[]>(
    callback: (...given: Given) => void,
    milliseconds?: number,
    ...given: Given
): troupe.Subscription;

/** `Timer.every`, in milliseconds. */
declare const setInterval: typeof setTimeout;

declare function clearTimeout(timer?: troupe.Subscription | null): void;
declare const clearInterval: typeof clearTimeout;

interface ImportMeta {
    /** Such as `script://scripts/door.js`. */
    url: string;
}
