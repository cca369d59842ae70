namespace Shared;

static class Tally {
    public static int Count;

    public static int Twice(this int number) => 2 * number;

    public static void Refuse() {
        throw new InvalidOperationException("from a helper"); // fails: from a helper
    }
}
