package shared;

public class Tally {
    public static int count;

    public static void refuse() throws Exception {
        throw new Exception("from a helper"); // fails: from a helper
    }
}
