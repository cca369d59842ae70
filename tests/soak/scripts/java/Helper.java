final class Helper {
    static final String EDITION = "edition 0.";

    private Helper() {
    }

    static String word() {
        return "word-" + Math.random();
    }
}
