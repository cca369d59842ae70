import { same, test, throws } from "./check.js";

export { on_start } from "./check.js";

/** The arguments of an event, after Troupe has copied them. */
function relay(event, answer, ...given) {
    Events.emit(event, ...given);
    return new Promise((resolve) => {
        const listener = Events.on(answer, (...heard) => {
            listener.cancel();
            resolve(heard);
        });
    });
}

const echo = (...given) => relay("echo", "echo", ...given);

test("Integers are numbers up to 2^53, and BigInts beyond", async () => {
    const edge = 2n ** 53n;
    same(await echo(5n, edge - 1n, edge, -edge), [5, 2 ** 53 - 1, edge, -edge]);
    throws("64 bits", () => Events.emit("echo", 2n ** 63n));
});

test("Numbers keep their sign, and their being no number", async () => {
    const numbers = [-0, NaN, Infinity, 1e300, 0.1, 2 ** 53, -(2 ** 40)];
    const heard = await echo(...numbers);

    same(heard.map((each, index) => Object.is(each, numbers[index])), numbers.map(() => true));
});

test("Text crosses exactly, but for half a surrogate pair", async () => {
    const rope = "é".repeat(5000) + "\0🎭".repeat(5000);
    same(await echo(rope, "a\ud800b\udfff", "\ud7ff"), [rope, "a\ufffdb\ufffd", "\ud7ff"]);
    same(await relay("ask lua", "lua says", "echo", rope), [rope]);
});

test("Objects cross as data, and as in JSON an undefined member is left out", async () => {
    class Point {
        x = 1;
        length() {}
    }
    const given = [new Point(), new Map([["a", 1]]), new Set([2]), Uint8Array.of(3), new Date(0)];

    same(await echo(...given), [{ x: 1 }, { a: 1 }, [2], [3], "1970-01-01T00:00:00.000Z"]);
    same(await echo({ a: undefined, b: null }, undefined), [{ b: null }, null]);
    throws("symbol", () => Events.emit("echo", Symbol()));
});

test("A key called __proto__ is only a key", async () => {
    const [heard] = await echo(JSON.parse('{"__proto__": {"polluted": 1}}'));

    same([Object.keys(heard), heard.polluted], [["__proto__"], undefined]);
});

test("Functions, subscriptions and path handles come back as themselves", async () => {
    const timer = Timer.after(9, () => {});
    const [call, subscription, path] = await echo(same, timer, Game.scene.Hall);

    same(call === same, true);
    same([Timer.cancel(subscription), timer.cancel()], [true, false]);
    same(Entity.find(path.Desk), "desk");
});

test("A path handle is looked up at each use, and prints as its path", () => {
    const desk = Game.scene.Hall.Desk;
    Entity.set_name(desk, "Table");
    throws("no entity at the path 'Hall/Desk'", () => Tags.add(desk, "oak"));

    Entity.set_name("desk", "Desk");
    same([Tags.add(desk, "oak"), `${desk}`, desk.toString()], [true, "Hall/Desk", "Hall/Desk"]);
    throws("only names an entity", () => (desk.name = "x"));
});

test("A vector is an array, a typed array or an object", () => {
    const found = [[0, 0, 0], new Float32Array(3), { x: 0, y: 0, z: 0 }].map((centre) =>
        World.find_in_radius(centre, 0),
    );

    same(found, Array(3).fill(["desk", "guest", "hall", "me"]));
});

test("A value that is circular or too large is refused", () => {
    const loop = [];
    loop.push(loop);
    const endless = new (class {
        toJSON() {
            return this;
        }
    })();

    throws("nested more than 64 deep", () => Events.emit("echo", loop));
    throws("nested more than 64 deep", () => Events.emit("echo", endless));
    throws("at most 1048576 values", () => Events.emit("echo", new Array(2 ** 32 - 1)));
});

test("A getter may call services while its object is crossing", async () => {
    const given = {
        first: "kept",
        get second() {
            return Tags.get_all("desk").length + Entity.get_name("hall");
        },
    };

    same(await echo(given), [{ first: "kept", second: "1Hall" }]);
});

test("A refusal is an Error with its whole message", () => {
    const name = "n".repeat(120);
    throws(name, () => Groups.add(name, null));
    try {
        Groups.add(name, null);
    } catch (error) {
        same([error instanceof Error, error.stack.includes("suite.js")], [true, true]);
    }
});

test("The web's timers run on game time", async () => {
    const start = Date.now();
    let ticks = 0;
    const interval = setInterval(() => ticks++, 100);
    clearTimeout(setTimeout(() => (ticks = NaN), 10));
    const word = await new Promise((resolve) => setTimeout(resolve, 500, "late"));
    clearInterval(interval);

    same([word, ticks, Date.now() - start], ["late", 5, 500]);
    same([+new Date(), Math.round(performance.now())], [Date.now(), Date.now()]);
    same(Date.now(), Math.round(Clock.time() * 1000));
});
