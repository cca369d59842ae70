// The bare function is Math.max, a plain C function of QuickJS.
const larger = Bench.is_bare() ? Math.max : Bench.larger;
const size = Bench.size();

export function on_update() {
    const call = larger;
    let sum = 0;
    for (let index = 0; index < size; index++) {
        sum += call(index, 0.5);
    }
    Bench.report(sum);
}
