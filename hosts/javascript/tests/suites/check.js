// Tests that run inside Troupe, one after another, for suites.test.js to report.

const tests = [];

export function test(name, body) {
    tests.push({ name, body });
}

function spell(value) {
    const wide = (key, each) => (typeof each === "bigint" ? `${each}n` : each);
    return JSON.stringify(value, wide) ?? String(value);
}

/** Compares what the two would be as JSON. */
export function same(found, wanted) {
    if (spell(found) !== spell(wanted)) {
        throw new Error(`found ${spell(found)}, wanted ${spell(wanted)}`);
    }
}

export function throws(words, call) {
    try {
        call();
    } catch (error) {
        if (error.message.includes(words)) {
            return;
        }
        throw new Error(`wanted an error with '${words}', found: ${error}`, { cause: error });
    }
    throw new Error(`wanted an error with '${words}', found none`);
}

/** Each suite exports this as its hook. After each test, only the scene's entities are left. */
export async function on_start() {
    const everything = world.query({ includeDisabled: true });
    const scene = new Set(everything());

    for (const { name, body } of tests) {
        let failure = null;
        try {
            await body();
        } catch (error) {
            failure = `${error}\n${error.stack}`;
        }

        print(JSON.stringify({ name, failure }));
        everything().filter((entity) => !scene.has(entity)).forEach((each) => world.destroy(each));
    }

    print("finished");
    troupe.quit();
}
